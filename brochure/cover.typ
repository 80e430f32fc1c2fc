// The one-pager: the title, four figures and every position with its rule.

#import "board.typ": *
#import "repertoire.typ": repertoire

#let cover = facts.cover
#let positions = facts.positions

#let title-band = context {
  let title(size) = text(font: serif, size: size, prose(cover.title))
  let size = (36pt, 32pt, 28pt, 24pt).find(it => measure(title(it)).width <= full-width)
  show heading: set text(size: if size == none { 22pt } else { size })
  column(
    3.8mm,
    heading(prose(cover.title)),
    if cover.subtitle != "" {
      let size = if cover.subtitle.clusters().len() > 80 { 11pt } else { 14pt }
      text(font: serif, size: size, style: "italic", fill: secondary, prose(cover.subtitle))
    },
    small(size: 8.5pt, prose(cover.scope)),
  )
}

#let notice = if cover.notice != none {
  let size = if positions == () { 10.5pt } else { 8.5pt }
  panel(inset: 2.6mm, radius: 0mm, stroke: (left: 2pt + ink), text(size: size, prose(cover.notice)))
}

#let tiles = {
  let overall = facts.statistics.overall
  let tile(figure, meaning) = column(2mm, text(font: serif, size: 24pt, top-edge: "cap-height", figure), small(size: 7.5pt, meaning))
  block(stroke: (top: 0.8pt + ink, bottom: 0.5pt + baseline), inset: (y: 3.2mm), grid(
    columns: (1fr, 1fr, 1.25fr, 1fr),
    inset: (x, _) => (left: if x > 0 { 5mm } else { 0mm }),
    stroke: (x, _) => if x > 0 { (left: 0.5pt + hairline) },
    tile(whole(overall.games), if overall.games == 1 [game analysed] else [games analysed]),
    tile(percent(overall.score))[your score],
    tile(percent(overall.already_worse))[already worse by move #facts.method.worse_by_move],
    tile(decimal(overall.errors_per_game, 2))[errors per game],
  ))
}

#let diagram(position, size) = board(
  position.fen,
  position.color,
  size,
  last-move: position.last_move,
  arrows: position.arrows,
  key-squares: position.key_squares,
  coordinates: false,
)

#let tag(n, width) = context grid(
  columns: (5.6mm, 1fr, auto),
  align: horizon + left,
  badge(n + 1, positions.at(n).family_index),
  clipped(positions.at(n).family, width - 14mm, style: it => small(size: 7.5pt, text(weight: 600, it))),
  small(size: 7.5pt)[p.~#page-of(n)],
)

#let rule-of(n, size) = par(leading: 0.42em, text(font: serif, size: size, prose(positions.at(n).rule)))

// The words beside a board of `size`. A larger board has room for more of them.
#let words-beside(n, width, size) = {
  let position = positions.at(n)
  let large = size > 48mm
  column(
    if large { 4mm } else { 2.6mm },
    tag(n, width),
    rule-of(n, if size > 70mm { 20pt } else if large { 17pt } else { 12pt }),
    if large { small(size: 9.5pt, prose(position.lesson)) },
    small(size: 7.5pt, context {
      clipped(position.system, width)
      linebreak()
      [Seen in #count(position.games, "game")]
    }),
  )
}

#let key = {
  let signs = legend(positions)
  (
    line: small(size: 7.5pt, [Every board is seen from your side, with you to move.] + h(1fr) + signs.join(h(3.5mm))),
    cell: section("Reading the boards", small[Every board is seen from your side, with you to move.], ..signs.map(small)),
  )
}

// Every position within `height`. The key to the arrows takes the place of missing boards, or else
// runs along the foot. It needs a context.
#let gallery(height) = {
  let total = positions.len()
  let (columns, beside) = if total <= 3 { (1, total > 1) } else if total == 4 { (2, false) }
    else if total in (7, 8) { (2, true) } else if total <= 9 { (3, false) }
    else { (calc.max(4, calc.ceil(calc.sqrt(total))), false) }
  let rows = calc.ceil(total / columns)
  let missing = rows * columns - total
  let (gap, row-gap) = (if columns > 3 { 4.5mm } else { 7mm }, 4mm)
  let width = (full-width - gap * (columns - 1)) / columns
  let foot = if missing == 0 { key.line }
  let room = height - if foot == none { 0mm } else { height-of(foot) + 5mm }
  let cell = (room - row-gap * (rows - 1)) / rows
  let all = range(total)
  let too-full = false

  let cards = if beside {
    let size = calc.min(cell, 0.54 * width)
    let space = size / 11
    let words(n) = words-beside(n, width - size - space, size)
    too-full = all.any(n => height-of(words(n), width: width - size - space) > cell)
    all.map(n => grid(columns: (size, 1fr), column-gutter: space, diagram(positions.at(n), size), words(n)))
  } else {
    let type-size = if total == 1 { 20pt } else if rows == 2 { 13pt } else { 10pt }
    let words(n, width) = column(1.8mm, tag(n, width), rule-of(n, type-size))
    // The words are as wide as their board, and the board is as large as the words allow.
    let fits(size) = all.all(n => size + 1.8mm + height-of(words(n, size), width: size) <= cell)
    let size = calc.min(width, cell - 10mm)
    while size > 28mm and not fits(size) { size -= 2mm }
    too-full = size <= 26mm or not fits(size)
    size = calc.max(size, 26mm)
    width = size
    all.map(n => block(width: size, column(1.8mm, diagram(positions.at(n), size), words(n, size))))
  }

  let cells = cards.enumerate().map(((n, card)) => to-position(n, card))
  let tall = calc.max(..cards.map(height-of.with(width: width)))
  if missing > 0 {
    cells.push(grid.cell(colspan: missing, panel(height: if beside { tall } else { calc.max(width, 36mm) }, key.cell)))
  }
  // Narrow boards stay together in the middle rather than fly to the margins.
  let gap = calc.min(24mm, (full-width - columns * width) / calc.max(1, columns - 1))
  let row-gap = calc.max(0mm, calc.min(14mm, (room - rows * tall) / calc.max(1, rows - 1)))
  let boards = grid(columns: (width,) * columns, column-gutter: gap, row-gutter: row-gap, align: left + top, ..cells)
  if too-full { overflow("cover") }
  block(width: 100%, height: calc.max(0mm, height), {
    block(width: 100%, height: calc.max(0mm, room), align(center + horizon, boards))
    place(bottom, block(width: 100%, foot))
  })
}

#let cover-page = context {
  let head = column(4.5mm, title-band, notice, tiles)
  let room = full-height - height-of(head) - 5mm
  one-page("cover", column(5mm, head, if positions == () { repertoire(room) } else { gallery(room) }))
}
