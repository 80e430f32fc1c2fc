// The one-pager: the thing to work on, the title, the weaknesses or else four figures, and every
// position with its rule.

#import "board.typ": *
#import "pages.typ": *
#import "repertoire.typ": repertoire
#import "weakness.typ": letter-badge

#let cover = facts.cover
#let positions = facts.positions

#let title-band = context {
  let title(size) = text(font: serif, size: size, prose(cover.title))
  let size = (36pt, 32pt, 28pt, 24pt).find(it => measure(title(it)).width <= full-width)
  show heading: set text(size: if size == none { 22pt } else { size })
  column(
    4.2mm,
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
  let tile(figure, meaning) = column(
    2mm,
    text(font: serif, size: 24pt, top-edge: "cap-height", figure),
    small(size: 7.5pt, meaning),
  )
  block(stroke: (top: 0.8pt + ink, bottom: 0.5pt + baseline), inset: (y: 3.2mm), grid(
    columns: (1fr, 1fr, 1.25fr, 1fr),
    inset: (x, _) => (left: if x > 0 { 5mm } else { 0mm }),
    stroke: (x, _) => if x > 0 { (left: 0.5pt + hairline) },
    tile(whole(overall.games), if overall.games == 1 [game analysed] else [games analysed]),
    tile(percent(overall.score), say[your score][their score]),
    tile(percent(overall.already_worse))[already worse by move #facts.method.worse_by_move],
    tile(decimal(overall.errors_per_game, 2))[errors per game],
  ))
}

#let focus = if cover.focus != none {
  text(font: serif, size: 13.5pt, weight: "bold", prose(cover.focus))
}

#let weaknesses = {
  let shown = facts.weaknesses.slice(0, calc.min(4, facts.weaknesses.len()))
  let tile((n, it)) = column(
    1.8mm,
    grid(
      columns: (1fr, auto),
      align: horizon,
      letter-badge(n, it),
      small(size: 7.5pt, context page-link(it.id)),
    ),
    par(leading: 0.42em, text(font: serif, size: 10.5pt, prose(it.title))),
    par(leading: 0.45em, small(size: 7pt, prose(it.rule))),
  )
  block(stroke: (top: 0.8pt + ink, bottom: 0.5pt + baseline), inset: (y: 2.6mm), grid(
    columns: (1fr,) * calc.max(2, shown.len()),
    column-gutter: 7mm,
    ..shown.enumerate().map(tile),
  ))
}

#let diagram(position, size) = board(
  position.fen,
  view(position),
  size,
  last-move: position.last_move,
  arrows: position.arrows,
  key-squares: position.key_squares,
  coordinates: false,
)

// How a family's name ends in a repertoire of both colours.
#let as-side = regex(" as (White|Black)$")

#let tag(n, width) = context grid(
  columns: (5.6mm, 1fr, auto),
  align: horizon + left,
  badge(n + 1, positions.at(n).family_index),
  clipped(
    positions.at(n).family.replace(as-side, ""),
    width - 14mm,
    style: it => small(size: 7.5pt, text(weight: 600, it)),
  ),
  small(size: 7.5pt)[p.~#page-of(n)],
)

#let rule-of(n, size) = par(
  leading: 0.42em,
  text(font: serif, size: size, prose(positions.at(n).rule)),
)

#let lesson-of(n, size) = small(size: size, prose(positions.at(n).lesson))

#let source-of(n, width) = small(size: 7.5pt, context {
  let (family, system, games, kind, record) = positions.at(n)
  if system != "Other lines" { clipped(system, width) + linebreak() }
  let side = family.find(as-side)
  if kind in ("line", "position") {
    if record.reached > 0 [Reached in #count(record.reached, "game")#side]
  } else if games > record.here and kind != "drift" [
    #count(record.here, "game") here, #whole(games - record.here) like it
  ] else if side == none [Seen in #count(games, "game")] else [#count(games, "game")#side]
})

#let all = range(positions.len())

// Cards with the words beside the board, to fit `width` by `height`. It needs a context.
#let wide-cards(width, height) = {
  let size = calc.max(26mm, calc.min(height, 0.54 * width))
  let space = size / 11
  let room = width - size - space
  let large = room > 60mm
  let above(n, type-size, more) = column(
    size / 14,
    tag(n, room),
    rule-of(n, type-size),
    if more { lesson-of(n, if large { 9.5pt } else { 7.5pt }) },
    if more and large {
      let line = say(positions.at(n).line_text, positions.at(n).refutation_text)
      section(say("Recommended", "The punishment"), text(font: serif, size: 11pt, prose(line)))
    },
  )
  let fits(style) = all.all(n => height-of(
    column(2.5mm, above(n, ..style), source-of(n, room)),
    width: room,
  ) <= size)
  let styles = if large { ((21pt, true), (17pt, true), (17pt, false)) } else {
    ((13pt, true), (13pt, false), (11pt, false))
  }
  let style = styles.find(fits)
  if style == none { style = (9.5pt, false) }
  let cards = all.map(n => grid(
    columns: (size, room),
    column-gutter: space,
    diagram(positions.at(n), size),
    between(size, above(n, ..style), source-of(n, room)),
  ))
  (cards: cards, width: width, board: size, fits: size <= height and fits(style))
}

// Cards with the words below the board, and the lessons too if the boards are then no smaller. It
// needs a context.
#let tall-cards(width, height, shrink: 0) = {
  let type-size = if width > 100mm { 22pt } else if height > 75mm { 14pt } else { 10.5pt }
  type-size *= 1 - shrink / 10
  let words(n, size, lesson) = column(
    0.45 * type-size + 0.4mm,
    tag(n, size),
    rule-of(n, type-size),
    if lesson { lesson-of(n, 4.5pt + type-size / 3.5) },
  )
  let fits(size, lesson) = all.all(n => size + 2.2mm + height-of(
    words(n, size, lesson),
    width: size,
  ) <= height)
  let size = calc.max(26mm, calc.min(width, height - 10mm, 156mm))
  let lesson = fits(size, true)
  while size > 28mm and not fits(size, lesson) { size -= 2mm }
  if size < 35mm and shrink < 3 { return tall-cards(width, height, shrink: shrink + 1) }
  let cards = all.map(n => block(
    width: size,
    column(2.2mm, diagram(positions.at(n), size), words(n, size, lesson)),
  ))
  (cards: cards, width: size, board: size, fits: fits(size, lesson))
}

#let key = {
  let signs = legend(positions)
  let seating = say[Your side is at the bottom, and to move.][You are at the bottom; they move.]
  (
    line: small(
      size: 7.5pt,
      signs.join(h(4mm)) + h(1fr) + seating,
    ),
    cell: column(
      3.4mm,
      caption[Reading the boards],
      ..signs.map(small),
      small(seating),
    ),
  )
}

// How many columns there are for one position, for two, and so on, and the cards that suit them.
#let arrangements = (
  (1, tall-cards),
  (1, wide-cards),
  (1, wide-cards),
  (2, tall-cards),
  (3, tall-cards),
  (3, tall-cards),
  (2, wide-cards),
  (2, wide-cards),
  (3, tall-cards),
)

// Every position within `height`. The key to the arrows takes the place of missing boards, or else
// runs along the foot. It needs a context.
#let gallery(height) = {
  let (columns, deal) = arrangements.at(positions.len() - 1, default: (4, tall-cards))
  let rows = calc.ceil(positions.len() / columns)
  let missing = rows * columns - positions.len()
  let (gap, row-gap) = if columns == 4 { (4.5mm, 4mm) } else {
    (7mm, if columns == 1 { 7mm } else { 5mm })
  }
  let foot = if missing == 0 { key.line }
  let room = calc.max(0mm, height - if foot == none { 0mm } else { height-of(foot) + 6mm })
  let (cards, width, board, fits) = deal(
    (full-width - gap * (columns - 1)) / columns,
    (room - row-gap * (rows - 1)) / rows,
  )
  if not fits { overflow("cover") }

  let cells = cards.enumerate().map(((n, card)) => to-position(n, card))
  if missing > 0 {
    cells.push(grid.cell(colspan: missing, panel(height: board, align(horizon, key.cell))))
  }
  // Small boards stay together in the middle rather than fly to the margins.
  let tall = calc.max(..cards.map(height-of.with(width: width)))
  let boards = grid(
    columns: (width,) * columns,
    column-gutter: calc.min(24mm, (full-width - columns * width) / calc.max(1, columns - 1)),
    row-gutter: calc.max(0mm, calc.min(18mm, (room - rows * tall) / calc.max(1, rows - 1))),
    align: left + top,
    ..cells,
  )
  between(
    calc.max(0mm, height),
    block(width: 100%, height: room, align(center + horizon, boards)),
    foot,
  )
}

#let cover-page = context {
  let head = column(4.5mm, focus, title-band, notice, if facts.weaknesses == () { tiles } else { weaknesses })
  let room = full-height - height-of(head) - 5mm
  one-page("cover", column(5mm, head, if positions == () { repertoire(room) } else { gallery(room) }))
}
