// The last page: the main lines, the preparation, a practice record where there is room, and the
// method notes.

#import "tree.typ": *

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
  let gap = 7mm
  let table(room, pad) = if facts.tree.lines != () { lines-table(room, pad: pad) }
  let record(pad) = if facts.positions != () { practice(pad) }
  let (whole-table, prepared) = (table.with(10 * full-height), preparation(4))
  let fits(blocks) = stacked-height(gap, blocks) <= height
  let blocks = (
    (whole-table(3.4mm), prepared, record(2.2mm), method-notes(8.5pt)),
    (whole-table(2mm), prepared, record(1.2mm), method-notes(7.5pt)),
    (whole-table(3mm), prepared, method-notes(8pt)),
    (whole-table(2mm), prepared, method-notes(7.5pt)),
    (whole-table(1.2mm), preparation(3), method-notes(7pt)),
    (whole-table(1mm), preparation(2), method-notes(6.5pt)),
  ).find(fits)
  if blocks == none {
    let rest = (preparation(1), method-notes(6.5pt))
    blocks = (table(height - stacked-height(gap, rest) - gap, 1mm), ..rest)
  }
  spread(blocks, height, least: gap, most: 18mm)
}

#let repertoire-page = context {
  let head = column(4mm, heading[#say[Your][Their] repertoire at a glance], rule(stroke: 0.8pt + ink))
  one-page("repertoire", column(2mm, head, repertoire(full-height - height-of(head) - 2mm)))
}
