// A position's page. It tries layouts from the most generous to the densest, and takes the first
// that fits.

#import "sections.typ": *

// `size` is the large diagram's and `small` that of the boards where the lines end. `idea` is a type
// size, `below` is what moves to under the large diagram, and `hole` how much may stay blank there.
#let layouts = (
  (size: 110mm, small: 45mm, idea: 10.5pt, hole: 0mm),
  (size: 110mm, small: 45mm),
  (size: 104mm, small: 45mm),
  (size: 98mm, small: 45mm),
  (size: 98mm, small: 42mm),
  (size: 104mm, small: 42mm, below: "pattern"),
  (size: 98mm, small: 42mm, below: "pattern"),
  (size: 92mm, small: 42mm),
  (size: 92mm, small: 40mm, below: "pattern"),
  (size: 104mm, below: "pattern"),
  (size: 92mm, below: "pattern"),
  (size: 100mm, below: "lines"),
  (size: 92mm, below: "lines"),
  (size: 92mm, below: "lines", idea: 9pt, dense: true),
  (size: 85mm, below: "lines", idea: 8.5pt, dense: true),
  (size: 80mm, below: "lines", idea: 8pt, dense: true),
).map(it => (small: none, idea: 9.5pt, below: none, dense: false, hole: 12mm) + it)

// The rows of a page. `draw` makes each board, so that a trial can leave them blank, and `extra` is
// added to the height of the two main columns.
#let rows(position, n, plan, draw, extra: 0mm) = {
  let dense = plan.dense
  let side-width = full-width - plan.size - gutter
  let lines = variations(position, n)
  let small-size = if lines.all(it => it.end != none) { plan.small }
  let lines = lines.map(it => variation(it, position, small-size, draw))

  let diagram = draw(
    position.fen,
    view(position),
    plan.size,
    last-move: position.last_move,
    arrows: position.arrows,
    key-squares: position.key_squares,
    shared: position.shared_squares,
  )
  let main = (column(6.5mm, diagram, diagram-notes(position, plan.size)),)
  let side = (route(position, dense), record(position, dense), idea(position, plan.idea))
  if plan.below == "pattern" {
    main.push(pattern(position, dense))
  } else { side.push(pattern(position, dense)) }
  if plan.below == "lines" { main += lines }
  let gap = if dense { 4.5mm } else { 5.5mm }
  let main-height = height-of(column(gap, ..main), width: plan.size)
  let side-height = height-of(column(gap, ..side), width: side-width)
  let height = calc.max(main-height, side-height) + if plan.below == "lines" { extra } else { 0mm }
  let body = grid(
    columns: (plan.size, side-width),
    column-gutter: gutter,
    spread(main, height, width: plan.size, least: gap, most: 14mm),
    spread(side, height, width: side-width, least: gap, most: 14mm),
  )

  let rows = (column(gap, head(position, n, dense), body),)
  if plan.below != "lines" and lines != () {
    // The padding is for the coordinates that hang below the boards.
    let cells = grid(columns: (half, half), column-gutter: gutter, ..lines)
    rows += (rule(), pad(bottom: if small-size == none { 0mm } else { 2mm }, cells))
  }
  rows += (rule(), foot(position, if small-size == none { 45mm } else { small-size }, dense, draw))
  let spare = full-height - height-of(column(4.2mm, ..rows))
  (rows: rows, spare: spare, hole: side-height - main-height)
}

#let position-page(position, n) = context {
  let blank(fen, side, size, ..marks) = block(width: size, height: size)
  let plan = layouts.find(plan => {
    let trial = rows(position, n, plan, blank)
    trial.spare >= 0mm and (trial.hole <= plan.hole or plan.below == "lines")
  })
  if plan == none { plan = layouts.last() }
  let extra = calc.clamp(rows(position, n, plan, blank).spare.mm() / 2, 0, 14) * 1mm
  let chosen = rows(position, n, plan, board, extra: extra)
  one-page(position.id, spread(chosen.rows, full-height, least: 4.2mm, most: 10mm))
}
