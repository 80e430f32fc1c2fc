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

// The blocks of a page. `draw` makes each board, so that a trial can leave them blank.
#let parts(position, n, plan, draw) = {
  let dense = plan.dense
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
  let below = ()
  if plan.below == "lines" { main += lines } else if lines != () {
    // The padding is for the coordinates that hang below the boards.
    let cells = grid(columns: (half, half), column-gutter: gutter, ..lines)
    below += (rule(), pad(bottom: if small-size == none { 0mm } else { 2mm }, cells))
  }
  below += (rule(), foot(position, if small-size == none { 45mm } else { small-size }, dense, draw))
  (head: head(position, n, dense), main: main, side: side, below: below)
}

#let side-width(plan) = full-width - plan.size - gutter
#let gap(plan) = if plan.dense { 4.5mm } else { 5.5mm }
#let row-gap = 4.2mm

// The heights of the two main columns, and the room that the page has to spare.
#let trial(position, n, plan) = {
  let blank(fen, side, size, ..marks) = block(width: size, height: size)
  let (head, main, side, below) = parts(position, n, plan, blank)
  let main = stacked-height(gap(plan), main, width: plan.size)
  let side = stacked-height(gap(plan), side, width: side-width(plan))
  let rest = height-of(head) + gap(plan) + row-gap + stacked-height(row-gap, below)
  (main: main, side: side, spare: full-height - calc.max(main, side) - rest)
}

#let position-page(position, n) = context {
  let plan = layouts.find(plan => {
    let (main, side, spare) = trial(position, n, plan)
    spare >= 0mm and (side - main <= plan.hole or plan.below == "lines")
  })
  if plan == none { plan = layouts.last() }
  let found = trial(position, n, plan)
  let extra = if plan.below == "lines" { calc.clamp(found.spare.mm() / 2, 0, 14) * 1mm } else { 0mm }
  let height = calc.max(found.main, found.side) + extra
  let (head, main, side, below) = parts(position, n, plan, board)
  let body = grid(
    columns: (plan.size, side-width(plan)),
    column-gutter: gutter,
    loosened(main, height - found.main, gap(plan), 14mm),
    loosened(side, height - found.side, gap(plan), 14mm),
  )
  let rows = (column(gap(plan), head, body), ..below)
  one-page(position.id, loosened(rows, found.spare - extra, row-gap, 10mm), spare: found.spare)
}
