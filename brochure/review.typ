// One game's review, on one page.

#import "board.typ": *

#let review = json("pirc/review.json")
#let turns = review.turning_points
#let side = view(review)
#let half = (full-width - gutter) / 2
#let color-of(turn) = if turn.own { arrow-colors.habitual.darken(10%) } else { secondary }
#let mark(n, turn) = box(circle(
  radius: 2.1mm,
  inset: 0mm,
  fill: color-of(turn),
  align(center + horizon, text(size: 7pt, weight: 700, fill: white, str(n + 1))),
))

#set document(title: "Review", date: none)
#show: styled
#set page(..sheet, margin: margin, fill: paper)

// The player's winning chances through the game, with the turning points on them.
#let course(height) = {
  let (room, plies) = (8mm, review.course.len() - 1)
  let point(ply, chances) = (room + (full-width - room) * ply / calc.max(1, plies), height * (1 - chances / 100))
  let points = review.course.enumerate().map(it => point(..it))
  set text(size: 7pt, fill: secondary)
  block(width: full-width, height: height + 4mm, {
    place(polygon(fill: tint, point(0, 0), ..points, point(plies, 0)))
    for chances in (0, 50, 100) {
      place(line(start: point(0, chances), end: point(calc.max(1, plies), chances), stroke: 0.4pt + baseline))
      place(dy: point(0, chances).last() - 0.9mm)[#chances%]
    }
    place(curve(stroke: 1pt + ink, curve.move(points.first()), ..points.slice(1).map(curve.line)))
    let every = if plies > 160 { 20 } else if plies > 60 { 10 } else { 5 }
    for move in range(every, calc.quo(plies, 2) + 1, step: every) {
      place(top + center, dx: point(2 * move - 1, 0).first() - full-width / 2, dy: height + 1.8mm, str(move))
    }
    for (n, turn) in turns.enumerate() {
      let (x, y) = points.at(turn.ply + 1)
      place(dx: x - 2.1mm, dy: y - 2.1mm, mark(n, turn))
    }
  })
}

#let card((n, turn), size, type-size) = column(
  2mm,
  grid(
    columns: (size, 1fr),
    column-gutter: 3.5mm,
    board(turn.fen, side, size, last-move: turn.last_move, arrows: turn.arrows, coordinates: size >= 40mm),
    column(
      2.2mm,
      grid(
        columns: (6mm, 1fr),
        align: horizon,
        mark(n, turn),
        text(font: serif, size: 13pt, weight: "bold", prose(turn.title)),
      ),
      if turn.decisive { caption(fill: color-of(turn))[The turning point] },
      par(leading: 0.5em, small(size: type-size, prose(turn.verdict))),
      ..turn.habits.map(it => par(leading: 0.5em, text(size: type-size, weight: 600, prose(it.text)))),
    ),
  ),
  pad(top: if size >= 40mm { 2.5mm } else { 0mm }, par(leading: 0.5em, text(size: type-size, prose(turn.text)))),
)

#context {
  let head = column(
    3.6mm,
    heading(prose(review.title)),
    small(size: 8.5pt, prose((review.scope, "game " + review.game).filter(it => it != "").join(" · "))),
    text(font: serif, size: 12pt, style: "italic", prose(review.summary)),
    rule(stroke: 0.8pt + ink),
  )
  let blocks((chart, size, type-size)) = (
    head,
    section(say[Your winning chances, by move][Their winning chances, by move], course(chart)),
    grid(
      columns: (half, half),
      column-gutter: gutter,
      row-gutter: 5mm,
      ..turns.enumerate().map(it => card(it, size, type-size)),
    ),
    if turns != () {
      small(size: 7pt)[The barred red arrow is the move that was played, and the solid blue one is better.]
    },
  )
  let styles = ((34mm, 52mm, 9pt), (26mm, 46mm, 8.5pt), (20mm, 40mm, 8pt), (18mm, 36mm, 7.5pt), (14mm, 30mm, 7pt), (10mm, 26mm, 6.5pt))
  let style = styles.find(it => stacked-height(4.5mm, blocks(it)) <= full-height)
  spread(blocks(if style == none { styles.last() } else { style }), full-height, least: 4.5mm, most: 8mm)
}
