// The last page: the repertoire table, a practice record where there is room, and the method notes.

#import "charts.typ": *
#import "pages.typ": *

// Each verdict has a sign of its own, so that it reads without colour.
#let verdict(word) = {
  let size = 0.75em
  let sign = (
    sound: circle(radius: size / 2, fill: family-colors.at(2)),
    shaky: polygon(fill: class-colors.inaccuracy, (0em, size), (size / 2, 0em), (size, size)),
    trouble: square(size: size, fill: class-colors.blunder),
  ).at(word, default: circle(radius: size / 2, stroke: 0.6pt + muted))
  box(box(sign) + h(0.45em) + word)
}

// With no positions, there are no rules or pages to point to.
#let widths = (
  0.23 * full-width,
  10mm,
  12mm,
  1fr,
  25mm,
  ..if facts.positions != () { (0.19 * full-width, 7mm) },
)
#let table-row(cells, stroke: 0.4pt + hairline, pad: 2mm) = {
  set text(size: 8pt)
  set par(leading: 0.5em)
  block(stroke: (bottom: stroke), grid(
    columns: widths,
    inset: (x, _) => (y: pad, left: if x in (3, 4) { 4mm } else { 0mm }),
    align: (x, _) => if x in (1, 2, 6) { right } else { left },
    ..cells.slice(0, widths.len()),
  ))
}

#let system-row(row, pad: 2mm) = table-row(pad: pad, {
  let tabular = text.with(number-width: "tabular")
  let name = context {
    strongly(prose(row.group.name))
    linebreak()
    small(size: 7pt, dot(family-color(row.family_index)))
    clipped(row.family, widths.first() - 4mm, style: small.with(size: 7pt))
  }
  let line = text(font: serif, size: 9pt, prose(row.usual_line))
  (
    name,
    tabular(whole(row.group.games)),
    tabular(percent(row.group.score)),
    line,
    verdict(row.verdict),
  )
  if row.position == none { (small(fill: muted, dash), none) } else {
    let rule = prose(facts.positions.at(row.position).rule)
    (rule, strongly(str(page-of(row.position)))).map(to-position.with(row.position))
  }
})

// As many systems as fit in `height`: those with a page first, then the commonest. It needs a context.
#let systems-table(height, pad: 2mm) = {
  let titles = ("System", "Games", "Score", "Usual line", "Verdict", "Key rule", "Page")
  let header = table-row(titles.map(small.with(size: 7pt)), stroke: 0.6pt + muted)
  let room = height - height-of(header) - 5mm
  let shown = ()
  for (n, row) in statistics.systems.enumerate().sorted(key: ((_, row)) => int(row.position == none)) {
    room -= height-of(system-row(row, pad: pad))
    if room < 0mm { break }
    shown.push(n)
  }
  let rest = statistics.systems.enumerate().filter(((n, _)) => n not in shown)
  column(
    2.5mm,
    column(0mm, header, ..shown.sorted().map(n => system-row(statistics.systems.at(n), pad: pad))),
    remainder(rest.map(((_, row)) => row.group), "system", "systems"),
  )
}

#let practice(pad) = {
  let days = ("Today", "Day 2", "Day 7", "Day 21", "Day 60")
  let tick = square(size: 3mm, radius: 0.4mm, stroke: 0.5pt + muted)
  let rows = facts.positions.enumerate().map(((n, position)) => (
    badge(n + 1, position.family_index, size: 3.6mm),
    to-position(n, proportional(prose(position.title))),
    ..days.map(_ => tick),
  ))
  column(
    3mm,
    subheading[Practice record],
    small[Set each position up on a board. Tick it when you find the move and can say why.],
    figures-table(
      (6mm, 1fr, ..days.map(_ => 13mm)),
      ("", "", ..days),
      rows,
      left-columns: (0, 1),
      pad: pad,
    ),
  )
}

#let method-notes(size) = {
  let credits = (
    heading: "About",
    text: "Made with pirc; pieces by Colin M. L. Burnett.",
  )
  let note(it) = par(
    leading: 0.56em,
    small(size: size, strongly(prose(it.heading)) + linebreak() + prose(it.text)),
  )
  let notes = facts.method.notes
  // The credits take a free cell, or else a line below.
  let last = if calc.rem(notes.len(), 3) == 0 {
    grid.cell(colspan: 3, small(size: 7pt, credits.text))
  } else { note(credits) }
  column(
    4mm,
    subheading[Method],
    grid(columns: (1fr,) * 3, column-gutter: 6mm, row-gutter: 4.4mm, ..notes.map(note), last),
  )
}

// The table and the notes within `height`, set more openly when they are short. It needs a context.
#let repertoire(height) = {
  let gap = 9mm
  let table(room, pad) = if statistics.systems != () { systems-table(room, pad: pad) }
  let record(pad) = if facts.positions != () { practice(pad) }
  let complete = if statistics.systems.len() <= 20 {
    let whole-table = table.with(10 * full-height)
    (
      (whole-table(3.4mm), record(2.2mm), method-notes(8.5pt)),
      (whole-table(2.6mm), record(1.6mm), method-notes(8pt)),
      (whole-table(2mm), record(1.2mm), method-notes(7.5pt)),
      (whole-table(3.4mm), method-notes(8pt)),
      (whole-table(2.6mm), method-notes(8pt)),
    ).find(blocks => stacked-height(gap, blocks) <= height)
  }
  let notes = method-notes(7.5pt)
  let blocks = if complete != none { complete } else {
    (table(height - height-of(notes) - gap, 2mm), notes)
  }
  spread(blocks, height, least: gap, most: 18mm)
}

#let repertoire-page = context {
  let head = column(4mm, heading[#say[Your][Their] repertoire at a glance], rule(stroke: 0.8pt + ink))
  one-page("repertoire", column(2mm, head, repertoire(full-height - height-of(head) - 2mm)))
}
