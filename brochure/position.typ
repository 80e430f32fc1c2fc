// A position's page. It tries layouts from the most generous to the densest, and takes the first
// that fits.

#import "board.typ": *

// Where each position's two lines end.
#let ends = json("pirc/lines.json")

#let half = (full-width - gutter) / 2
#let to-move(fen) = if fen.split(" ").at(1) == "w" { "White" } else { "Black" }
#let numbered(position, san) = {
  position.fen.split(" ").at(5, default: "1") + if position.color == "white" { "." } else { "..." } + san
}
#let moves(string, size) = par(leading: 0.5em, text(font: serif, size: size, prose(string)))

#let head(position, n, dense) = context {
  let kind = (
    error: "A recurring error",
    habit: "A habit",
    pattern: "A pattern",
    drift: "A slow drift",
  ).at(position.kind)
  let room = full-width - 14mm
  let fits(size) = measure(text(font: serif, size: size, prose(position.title))).width <= room
  let size = (26pt, 23pt, 20pt, ..if dense { (18pt, 16pt) }).find(fits)
  show heading: set text(size: if size != none { size } else if dense { 15pt } else { 20pt })
  let opening = clipped(position.family + " · " + position.system, room - 36mm, style: caption)
  column(3.2mm, grid(
    columns: (14mm, 1fr),
    badge(n + 1, position.family_index, size: 10.5mm),
    column(2.4mm, opening + h(1fr) + caption(kind), heading(prose(position.title))),
  ), rule(stroke: 0.8pt + ink))
}

// What goes under the large diagram.
#let diagram-notes(position, width) = {
  let url = "https://lichess.org/analysis/standard/" + position.fen.replace(" ", "_") + "?color=" + position.color
  let faded = position.shared_squares != () and men(position.fen).any(((square, _)) => square not in position.shared_squares)
  // A character of the monospaced font is 0.602 em wide.
  let fen-size = calc.min(7.5pt, width / position.fen.len() / 0.605)
  column(
    2.1mm,
    small(size: if width < 95mm { 6.5pt } else { 7pt }, legend((position,)).join(h(1fr) + " ")),
    if faded { small(size: 7pt)[The faded men stand elsewhere in some of your games; the rest never change.] },
    link(url, text(font: mono, size: fen-size, fill: secondary, position.fen)),
  )
}

#let route(position, dense) = section(
  to-move(position.fen) + " to move" + if position.moves_to_here != "" { ", after" },
  if position.moves_to_here != "" { moves(position.moves_to_here, if dense { 9pt } else { 11pt }) },
)

#let results-bar(record) = {
  let parts = ((record.wins, white), (record.draws, baseline), (record.losses, secondary))
  let total = parts.map(it => it.first()).sum()
  if total > 0 {
    box(stroke: 0.4pt + secondary, stack(dir: ltr, ..parts.map(((n, fill)) => rect(width: 13mm * n / total, height: 0.7em, fill: fill))))
  }
}

#let record(position, dense) = {
  let record = position.record
  let story = {
    [You reached this position #if record.reached == 1 [once] else [#whole(record.reached) times].]
    let games = count(position.games, "game")
    if position.kind == "drift" [ In #games of this kind your position slowly got worse.] else {
      if record.positions > 1 [ You went wrong in #games, across #record.positions similar positions,] else [ You went wrong in #games,]
      if record.punished == 0 [ and were never punished.] else [ and were punished in #whole(record.punished).]
    }
  }
  let rows = record.moves.map(it => {
    let finished = it.wins + it.draws + it.losses
    let emphasis = if it.san == position.habitual { strongly } else { body => body }
    (
      emphasis(prose(numbered(position, it.san))),
      whole(it.games),
      (it.wins, it.draws, it.losses).map(str).join(dash),
      results-bar(it),
      percent(if finished > 0 { (it.wins + it.draws / 2) / finished }),
    )
  })
  let table = text(size: 8pt, number-width: "tabular", grid(
    columns: (1fr, auto, auto, auto, auto),
    inset: (x, _) => (y: if dense { 0.9mm } else { 1.3mm }, left: if x > 0 { 2mm } else { 0mm }),
    align: (x, _) => if x == 0 { left } else { right },
    stroke: (_, y) => (bottom: if y == 0 { 0.5pt + baseline } else { 0.4pt + hairline }),
    small(size: 7pt)[Move], small(size: 7pt)[Games],
    grid.cell(colspan: 2, small(size: 7pt)[Won–drawn–lost]), small(size: 7pt)[Score],
    ..rows.flatten(),
  ))
  section(
    "In your games",
    text(size: if dense { 8pt } else { 8.5pt }, story),
    if rows != () { table },
    if record.notes != () { small(size: if dense { 7.5pt } else { 8pt }, prose(record.notes.join(" "))) },
  )
}

#let idea(position, size) = if position.idea != "" {
  section(if position.kind == "drift" { "The plan" } else { "The idea" }, text(size: size, prose(position.idea)))
}

#let pattern(position, dense) = if position.pattern != "" {
  panel(inset: if dense { 2.6mm } else { 3.2mm }, section("Pattern to recognise", text(size: if dense { 8pt } else { 9pt }, prose(position.pattern))))
}

// The recommended line and the player's own, each as its words and the position where it ends.
#let variations(position, n) = {
  let drift = position.kind == "drift"
  let graded = not drift and position.class in class-colors
  let mark = if graded { (inaccuracy: "?!", mistake: "?", blunder: "??").at(position.class) }
  let best = (
    kind: "recommended",
    title: if drift { "A better plan" } else { "Recommended" },
    move: numbered(position, position.recommended),
    remark: if position.also_good != none { prose("or " + numbered(position, position.also_good)) },
    line: position.line_text,
    verdict: position.line_verdict,
    score: position.eval_line_end,
    chances: position.wp_best,
    end: ends.at(n).line,
  )
  let played = (
    kind: "habitual",
    title: if position.usual { "Your usual move" } else { "You played" },
    move: numbered(position, position.habitual) + mark,
    remark: if graded { box(dot(class-colors.at(position.class)) + position.class) },
    line: position.refutation_text,
    verdict: position.refutation_verdict,
    score: position.eval_habitual,
    chances: position.wp_habitual,
    end: ends.at(n).refutation,
  )
  (best, played).filter(it => it.line != "")
}

#let variation-words(it, position, size) = {
  let color = arrow-colors.at(it.kind)
  let title = caption(it.title, fill: color.darken(20%))
  let move = text(font: serif, size: if size == none { 12pt } else { 15pt }, weight: "bold", prose(it.move))
  let remark = h(2mm) + small(size: 7.5pt, it.remark)
  let verdict = [#prose(capital(it.verdict)) #box[(#evaluation(it.score))].]
  let chances = [winning chances #strongly(percent(it.chances / 100))]
  if size == none {
    column(2mm, title + h(2.5mm) + move + remark, moves(it.line, 10pt), small(size: 7.5pt)[#verdict Your #chances.])
  } else {
    let meter = block(width: 100%, height: 1.2mm, fill: hairline, rect(width: it.chances * 1%, height: 100%, fill: color))
    (
      column(2.6mm, title, move + remark, moves(it.line, 10.5pt), small(size: 7.5pt)[#verdict Diagram after #prose(it.end.after).]),
      column(1.6mm, small(size: 7.5pt)[Your #chances], meter),
    )
  }
}

// A small board, with words that hang from its top and stand on its foot. It needs a context.
#let beside(diagram, size, above, below, width: half) = {
  let width = width - size - 4mm
  let height = calc.max(size, height-of(column(3mm, above, below), width: width))
  grid(columns: (size, width), column-gutter: 4mm, diagram, block(height: height, width: width, {
    above
    place(bottom, block(width: width, below))
  }))
}

#let example(game) = {
  let months = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
  let day = if game.date != none { game.date.match(regex("^(\d+)-(0[1-9]|1[0-2])-(\d+)$")) }
  let name = if day == none { "Game " + game.game } else {
    let (year, month, day) = day.captures
    str(int(day)) + " " + months.at(int(month) - 1) + " " + year
  }
  let result = (win: "won in", draw: "drawn in", loss: "lost in", unfinished: "unfinished after")
  let linked = game.link != none and game.link.starts-with(regex("https?://"))
  if linked { outside-link(game.link, text(fill: ink, name)) } else { name }
  [: #result.at(game.result) #count(game.moves, "move")]
  if game.opponent_rating != none [ against a #game.opponent_rating]
  if game.rating != none [ (you: #game.rating)]
}

// The drill, the lesson and the example games. It needs a context.
#let foot(position, size, dense, draw) = {
  let lesson = par(leading: 0.45em, text(font: serif, size: if dense { 11.5pt } else { 15pt }, {
    text(weight: "bold")[Lesson: ]
    prose(position.lesson)
  }))
  let lesson = if position.lesson != "" {
    block(stroke: (left: 2pt + family-color(position.family_index)), inset: (left: 3.5mm, y: 1mm), lesson)
  }
  let examples = if position.examples != () {
    section("See it in your games", small(size: 7.5pt, position.examples.map(example).join(linebreak())))
  }
  let drill = position.drill
  if drill == none { return grid(columns: (half, half), column-gutter: gutter, lesson, examples) }

  let exercise = beside(
    draw(drill.fen, position.color, size, last-move: drill.last_move),
    size,
    width: if dense { 0.58 * full-width } else { half },
    section("Test yourself", text(size: 8.5pt, strongly[#to-move(drill.fen) to move. ] + prose(drill.question))),
    par(leading: 0.5em, small(size: 7pt, fill: muted.darken(15%))[Answer: #prose(drill.answer_text)]),
  )
  let left-width = measure(exercise).width
  let width = full-width - left-width - gutter
  let height = calc.max(measure(exercise).height, height-of(column(4mm, lesson, examples), width: width))
  grid(columns: (left-width, width), column-gutter: gutter, exercise, block(width: width, height: height, {
    lesson
    place(bottom, block(width: width, examples))
  }))
}

// `size` is the large diagram's, and `small` that of the boards where the lines end. `below` is what
// moves from the side to under the large diagram.
#let layouts = (
  (size: 112mm, small: 45mm, below: none),
  (size: 106mm, small: 45mm, below: none),
  (size: 100mm, small: 45mm, below: none),
  (size: 100mm, small: 42mm, below: none),
  (size: 94mm, small: 42mm, below: none),
  (size: 94mm, small: 42mm, below: "pattern"),
  (size: 88mm, small: 40mm, below: none),
  (size: 100mm, small: none, below: "pattern"),
  (size: 100mm, small: none, below: "lines"),
  (size: 92mm, small: none, below: "lines"),
  (size: 92mm, small: none, below: "lines", dense: true),
  (size: 85mm, small: none, below: "lines", dense: true),
)

// The rows of a page. `draw` makes each board, so that a trial can leave them blank.
#let rows(position, n, plan, draw) = {
  let dense = plan.at("dense", default: false)
  let side-width = full-width - plan.size - gutter
  let lines = variations(position, n)
  let small-size = if lines.all(it => it.end != none) { plan.small }
  let lines = lines.map(it => if small-size == none { variation-words(it, position, none) } else {
    let diagram = draw(it.end.fen, position.color, small-size, last-move: it.end.last_move)
    beside(diagram, small-size, ..variation-words(it, position, small-size))
  })

  let diagram = draw(
    position.fen,
    position.color,
    plan.size,
    last-move: position.last_move,
    arrows: position.arrows,
    key-squares: position.key_squares,
    shared: position.shared_squares,
  )
  let main = (column(6mm, diagram, diagram-notes(position, plan.size)),)
  let side = (route(position, dense), record(position, dense), idea(position, if dense { 8.5pt } else { 9.5pt }))
  if plan.below == "pattern" { main.push(pattern(position, dense)) } else { side.push(pattern(position, dense)) }
  if plan.below == "lines" { main += lines }
  let gap = if dense { 3.5mm } else { 5mm }
  let heights = (height-of(column(gap, ..main), width: plan.size), height-of(column(gap, ..side), width: side-width))
  let height = calc.max(..heights)
  let body = grid(
    columns: (plan.size, side-width),
    column-gutter: gutter,
    spread(main, height, width: plan.size, least: gap),
    spread(side, height, width: side-width, least: gap),
  )

  let ruled(body) = column(if dense { 3mm } else { 4mm }, rule(), body)
  let drill-size = if small-size != none { small-size } else if dense { 42mm } else { 45mm }
  let rows = (
    column(gap, head(position, n, dense), body),
    if plan.below != "lines" and lines != () { ruled(grid(columns: (half, half), column-gutter: gutter, ..lines)) },
    ruled(foot(position, drill-size, dense, draw)),
  )
  (rows: rows, gap: gap, hole: heights.last() - heights.first())
}

#let position-page(position, n) = context {
  let blank(fen, side, size, ..marks) = block(width: size, height: size)
  let plan = layouts.find(plan => {
    let trial = rows(position, n, plan, blank)
    let balanced = trial.hole <= 8mm or plan.below == "lines"
    balanced and height-of(column(trial.gap, ..trial.rows)) <= full-height
  })
  let chosen = rows(position, n, if plan == none { layouts.last() } else { plan }, board)
  one-page(position.id, spread(chosen.rows, full-height, least: chosen.gap, most: 14mm))
}
