// "How you lose": the weaknesses, what the lost games turned on, and the two sides compared.

#import "charts.typ": *
#import "pages.typ": *
#import "weakness.typ": bar, half, in-hundred, letter-badge, own-color

#let losses = facts.losses

#let weaknesses(dense) = column(
  if dense { 2.4mm } else { 3.6mm },
  subheading(say[What to work on][What to play for]),
  small(size: 8.5pt, prose(losses.verdict)),
  ..facts.weaknesses.enumerate().map(((n, it)) => grid(
    columns: (8mm, 1fr, 12mm),
    letter-badge(n, it, size: 5mm),
    column(
      1.8mm,
      text(font: serif, size: if dense { 11pt } else { 13pt }, prose(it.title))
        + if it.personal { h(2.5mm) + box(caption(fill: own-color.darken(10%), say[Yours][Theirs])) },
      if not dense { par(leading: 0.5em, small(prose(it.cost))) },
    ),
    align(right, small(context page-link(it.id))),
  )),
)

#let turned-on(pad) = if losses.turned_on != () {
  let most = losses.turned_on.first().count
  let rows = losses.turned_on.map(it => (
    proportional(it.label),
    bar(26mm * it.count / most, if it.count == most { ink } else { baseline }, whole(it.count)),
  ))
  column(
    3mm,
    subheading[What the lost games turned on],
    figures-table((1fr, 36mm), ("", "Games"), rows, left-columns: (0, 1), pad: pad),
    small(prose(losses.notes.join(" ", default: ""))),
  )
}

#let compared(pad) = if losses.situations != () {
  let rows = losses.situations.map(it => {
    let sign = if it.personal { text(fill: own-color)[▲ ] } else if it.strength [▼ ]
    let figure = if sign == none { it => it } else { strongly }
    (proportional(it.label), sign + figure(in-hundred(it.rate)), in-hundred(it.opponents_rate))
  })
  column(
    3mm,
    subheading[#say[You][They] and #say[your][their] opponents],
    figures-table((1fr, 13mm, 16mm), ("Mistakes in 100 moves", say("You", "They"), "Opponents"), rows, pad: pad),
    small[▲ and ▼ mark the differences that are too large to be luck. Read nothing into the others.],
  )
}

#let losses-page = context {
  let head = column(
    4mm,
    heading(say[How you lose][How they lose]),
    text(font: serif, size: 13pt, style: "italic", fill: secondary, prose(losses.summary)),
    rule(stroke: 0.8pt + ink),
  )
  let strength = if losses.strength != none {
    panel(radius: 0mm, stroke: (left: 2pt + family-colors.at(2, default: ink)), section(
      say[A strength][Beware],
      text(font: serif, size: 13pt, prose(losses.strength.title)),
      small(prose(losses.strength.text)),
    ))
  }
  let blocks((dense, pad)) = (
    head,
    weaknesses(dense),
    strength,
    grid(columns: (half, half), column-gutter: gutter, ..(turned-on(pad), compared(pad)).filter(it => it != none)),
  )
  let styles = ((false, 2mm), (false, 1.5mm), (true, 1.5mm), (true, 1.1mm))
  let style = styles.find(it => stacked-height(6mm, blocks(it)) <= full-height)
  one-page("losses", spread(blocks(if style == none { styles.last() } else { style }), full-height, least: 6mm))
}
