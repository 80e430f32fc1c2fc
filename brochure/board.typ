// Diagrams: a board from a FEN, with its marks and arrows.

#import "theme.typ": *

#let files = "abcdefgh"

// The column and row of a square such as "e4", counted from the top left.
#let locate-square(name, side) = {
  let (file, rank) = (files.position(name.at(0)), int(name.at(1)) - 1)
  if side == "white" { (file, 7 - rank) } else { (7 - file, rank) }
}

// The men of a FEN, as pairs such as ("e1", "wK").
#let men(fen) = for (row, rank) in fen.split(" ").first().split("/").enumerate() {
  let file = 0
  for letter in rank {
    if letter in "12345678" { file += int(letter) } else {
      (
        (
          files.at(file) + str(8 - row),
          if letter == upper(letter) { "w" } else { "b" } + upper(letter),
        ),
      )
      file += 1
    }
  }
}

// An arrow between two points, measured in squares of size `unit`. The three kinds differ in shape,
// so that they read without colour: solid, barred with a hollow head, and dotted.
#let arrow(kind, from, to, unit) = {
  let (dx, dy) = (to.at(0) - from.at(0), to.at(1) - from.at(1))
  let length = calc.sqrt(dx * dx + dy * dy)
  let point(along, across) = (
    (from.at(0) + (dx * along - dy * across) / length) * unit,
    (from.at(1) + (dy * along + dx * across) / length) * unit,
  )
  let shape(fill, stroke, ..points) = place(top + left, curve(
    fill: fill,
    stroke: stroke + (join: "round"),
    curve.move(point(..points.pos().first())),
    ..points.pos().slice(1).map(it => curve.line(point(..it))),
    curve.close(mode: "straight"),
  ))
  let color = arrow-colors.at(kind)
  let edge = (paint: white, thickness: 0.028 * unit)
  if kind == "recommended" {
    let (neck, w) = (length - 0.4, 0.1)
    shape(
      color.darken(22%),
      edge,
      (0, w),
      (neck, w),
      (neck, 0.27),
      (length, 0),
      (neck, -0.27),
      (neck, -w),
      (0, -w),
    )
  } else if kind == "habitual" {
    let (neck, w) = (length - 0.36, 0.1)
    let bars = calc.max(1, int(calc.round(neck / 0.22)))
    for bar in range(bars) {
      let (start, end) = (neck * bar / bars, neck * (bar + 0.66) / bars)
      shape(color, edge, (start, w), (end, w), (end, -w), (start, -w))
    }
    let head = ((neck + 0.02, 0.2), (length - 0.04, 0), (neck + 0.02, -0.2))
    shape(none, (paint: white, thickness: 0.12 * unit), ..head)
    shape(white, (paint: color, thickness: 0.08 * unit), ..head)
  } else {
    let (neck, radius) = (length - 0.26, 0.068 * unit)
    let edge = (paint: mark-outline, thickness: 0.12pt + 0.022 * unit)
    let dots = calc.max(1, int(calc.round(neck / 0.21)))
    for n in range(dots) {
      let (x, y) = point(neck * (n + 0.2) / dots, 0)
      place(
        top + left,
        dx: x - radius,
        dy: y - radius,
        circle(radius: radius, fill: color, stroke: edge),
      )
    }
    shape(color, edge, (neck - 0.1, 0.21), (length, 0), (neck - 0.1, -0.21), (neck, 0))
  }
}

// Arrows that share a path run side by side, and those that share a target stop short of it.
#let draw-arrows(arrows, side, unit) = {
  let paths = arrows.filter(it => it.from != it.to).dedup().map(it => {
    let ((x, y), (x2, y2)) = (locate-square(it.from, side), locate-square(it.to, side))
    let steps = calc.gcd(x2 - x, y2 - y)
    let (sx, sy) = (calc.quo(x2 - x, steps), calc.quo(y2 - y, steps))
    let visited = range(steps + 1).map(n => (x + n * sx, y + n * sy))
    (kind: it.kind, visited: visited, step: (sx, sy))
  })
  let order = (threat: 0, habitual: 1, recommended: 2)
  for path in paths.sorted(key: it => order.at(it.kind)) {
    let lanes = paths.filter(it => it.visited.filter(square => square in path.visited).len() > 1)
    let crowded = paths.any(it => it not in lanes and path.visited.last() in it.visited.slice(1))
    let (sx, sy) = path.step
    let norm = calc.sqrt(sx * sx + sy * sy)
    // Opposite arrows must agree on which side is the first lane.
    let sense = if sx > 0 or (sx == 0 and sy > 0) { 1 } else { -1 }
    let aside = sense * 0.42 * (lanes.position(it => it == path) - (lanes.len() - 1) / 2)
    let shifted((x, y), along) = (
      x + 0.5 + (sx * along - sy * aside) / norm,
      y + 0.5 + (sy * along + sx * aside) / norm,
    )
    let tip = if crowded { -0.14 } else { 0.1 }
    arrow(path.kind, shifted(path.visited.first(), 0.27), shifted(path.visited.last(), tip), unit)
  }
}

#let key-mark(unit) = box(width: unit, height: unit, fill: key-square, inset: 0.05 * unit, {
  rect(width: 100%, height: 100%, radius: 0.14 * unit, stroke: 0.04 * unit + mark-outline)
})

// A board of `size`, seen from `side`. The coordinates hang outside it. With `shared` squares, the
// men on all the others are faded.
#let board(
  fen,
  side,
  size,
  last-move: none,
  arrows: (),
  key-squares: (),
  shared: (),
  coordinates: true,
) = {
  let unit = size / 8
  let on(square, body) = {
    let (x, y) = locate-square(square, side)
    place(top + left, dx: x * unit, dy: y * unit, body)
  }
  let moved = if last-move == none { () } else { last-move }
  let ground(square) = {
    let shade = calc.rem(locate-square(square, side).sum(), 2)
    (if square in moved { squares.moved } else { (squares.light, squares.dark) }).at(shade)
  }
  let tile(fill) = rect(width: unit, height: unit, fill: fill)
  // A screen reader has no use for the parts of a board; it reads the FEN.
  pdf.artifact(block(width: size, height: size, fill: squares.light, breakable: false, {
    place(top + left, curve(fill: squares.dark, ..for n in range(32) {
      let y = calc.quo(n, 4)
      let x = 2 * calc.rem(n, 4) + 1 - calc.rem(y, 2)
      let corner(right, down) = ((x + right) * unit, (y + down) * unit)
      (
        curve.move(corner(0, 0)),
        curve.line(corner(1, 0)),
        curve.line(corner(1, 1)),
        curve.line(corner(0, 1)),
        curve.close(mode: "straight"),
      )
    }))
    for square in moved { on(square, tile(ground(square))) }
    for square in key-squares { on(square, key-mark(unit)) }
    for (square, name) in men(fen) {
      on(square, piece(name, unit))
      if shared != () and square not in shared {
        on(square, tile(ground(square).transparentize(58%)))
      }
    }
    place(top + left, rect(width: size, height: size, stroke: 0.3pt + size / 450 + ink))
    draw-arrows(arrows, side, unit)
    if coordinates {
      set text(font: sans, size: 3.8pt + size / 85, fill: secondary)
      for n in range(8) {
        let (file, rank) = if side == "white" { (n, 8 - n) } else { (7 - n, n + 1) }
        place(top + center, dx: (n - 3.5) * unit, dy: size + 0.5em, files.at(file))
        place(horizon + left, dx: -1.15em, dy: (n - 3.5) * unit, str(rank))
      }
    }
  }))
}

// The signs of a diagram, each with its meaning, for those that `positions` use.
#let legend(positions) = {
  let entry(width, sign, meaning) = box({
    box(width: width, height: 0.73em, place(horizon, box(width: width, height: 3mm, sign)))
    h(1.2mm)
    meaning
  })
  let meanings = (
    recommended: say("Recommended", "Their best move"),
    habitual: say("What you play", "What they play"),
    threat: say("Their threat or plan", "Your threat or plan"),
  )
  for (kind, meaning) in meanings {
    if positions.any(it => it.arrows.any(arrow => arrow.kind == kind)) {
      (entry(5.5mm, arrow(kind, (0, 0.3), (1.1, 0.3), 5mm), meaning),)
    }
  }
  if positions.any(it => it.key_squares != ()) { (entry(3mm, key-mark(3mm), "Key square"),) }
  ()
}
