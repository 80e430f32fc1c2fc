// The brochure's pages, in order. `theme.typ` has the colours and fonts.

#import "theme.typ": *
#import "cover.typ": cover-page
#import "losses.typ": losses-page
#import "weakness.typ": weakness-page
#import "answers.typ": answers, has-answers
#import "pages.typ": part
#import "statistics.typ": statistics-page
#import "position.typ": position-page
#import "repertoire.typ": repertoire-page

// The metadata has no date, and not the cover's title, which may hold the player's name.
#set document(title: "Key positions", date: none)
#show: styled
#set page(..sheet, margin: margin, fill: paper, footer-descent: 6mm, footer: context {
  let number = here().page()
  if number > 1 {
    clipped(facts.cover.title, full-width - 20mm, style: small.with(size: 7pt, fill: muted))
    h(1fr)
    small(size: 7.5pt, strongly(str(number)))
  }
})

// With no positions, the cover carries the repertoire table and the method notes itself.
#page(cover-page)

#if facts.losses != none { page(losses-page) }
#for (n, weakness) in facts.weaknesses.enumerate() {
  page(part(weakness.id) + weakness-page(weakness, n))
}

#if facts.positions != () or facts.statistics.overall.errors > 0 { page(statistics-page) }

// pirc checks that both of a position's marks are on the same page.
#for (n, position) in facts.positions.enumerate() {
  let mark = place[#metadata(position.id) <position>]
  page(mark + position-page(position, n) + mark)
}

#if facts.positions != () { page(repertoire-page) }

#if has-answers { page(part("answers") + answers) }
