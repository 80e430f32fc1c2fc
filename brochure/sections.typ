// The parts of a position's page. `dense` asks for the smaller type that long text needs.

#import "board.typ": *
#import "pages.typ": page-link
#import "record.typ": numbered, record

// Where each position's two lines end.
#let ends = json("pirc/lines.json")

#let half = (full-width - gutter) / 2
#let to-move(fen) = if fen.split(" ").at(1) == "w" { "White" } else { "Black" }
#let moves(string, size) = par(leading: 0.5em, text(font: serif, size: size, prose(string)))

#let head(position, n, dense) = context {
  let kinds = (
    error: "A recurring error",
    habit: "A habit",
    pattern: (played: "An automatic move", missed: "A move that is missed").at(position.thread, default: "A pattern"),
    drift: "A slow drift",
    line: "A line that scores poorly",
    position: "A chosen position",
  )
  let kind = if position.confident { kinds.at(position.kind, default: "A recurring mistake") } else { "Not yet a habit" }
  let room = full-width - 14mm
  let fits(size) = measure(text(font: serif, size: size, prose(position.title))).width <= room
  let size = (26pt, 23pt, 20pt, ..if dense { (18pt, 16pt) }).find(fits)
  show heading: set text(size: if size != none { size } else if dense { 15pt } else { 20pt })
  let opening = clipped(position.family + " · " + position.system, room - 42mm, style: caption)
  column(3.8mm, grid(
    columns: (14mm, 1fr),
    badge(n + 1, position.family_index, size: 10.5mm),
    column(2.4mm, opening + h(1fr) + caption(kind), heading(prose(position.title))),
  ), rule(stroke: 0.8pt + ink))
}

// What goes under the large diagram.
#let diagram-notes(position, width) = {
  let url = "https://lichess.org/analysis/standard/" + position.fen.replace(" ", "_") + "?color=" + view(position)
  let shared = position.shared_squares
  let faded = shared != () and men(position.fen).any(((square, _)) => square not in shared)
  let signs = legend((position,))
  // A character of the monospaced font is 0.602 em wide.
  let fen-size = calc.min(7.5pt, width / position.fen.len() / 0.605)
  column(
    2.6mm,
    small(
      size: calc.min(7pt, width / 41),
      if signs.len() > 3 { signs.join(h(1fr)) } else { signs.join(h(4mm)) },
    ),
    if faded {
      small(size: 7pt)[Faded pieces stand differently in some of these games; the rest never change.]
    },
    link(url, text(font: mono, size: fen-size, fill: secondary, position.fen)),
  )
}

#let route(position, dense) = section(
  say(
    to-move(position.fen) + " to move" + if position.moves_to_here != "" { ", after" },
    "Steer for",
  ),
  if position.moves_to_here != "" { moves(position.moves_to_here, if dense { 9.5pt } else { 11pt }) },
)

#let idea(position, size) = if position.idea != "" {
  section(
    if position.kind == "drift" { "The plan" } else { "The idea" },
    text(size: size, prose(position.idea)),
  )
}

#let pattern(position, dense) = if position.pattern != "" {
  panel(
    inset: if dense { 2.6mm } else { 3.2mm },
    section(
      "Pattern to recognise",
      text(size: if dense { 8pt } else { 9pt }, prose(position.pattern)),
    ),
  )
}

// The recommended line and the player's own, each with the position where it ends.
#let variations(position, n) = {
  let drift = position.kind == "drift"
  let graded = not drift and position.class in class-colors
  let best = (
    kind: "recommended",
    title: say(if drift { "A better plan" } else { "Recommended" }, "If they know better"),
    line: position.line_text,
    mark: none,
    verdict: position.line_verdict,
    score: position.eval_line_end,
    remark: if position.also_good != none [#prose(numbered(position, position.also_good)) is as good.],
    chances: say(position.wp_best, 100 - position.wp_best),
    end: ends.at(n).line,
  )
  let played = (
    kind: "habitual",
    title: say(if position.usual { "Your usual move" } else if position.games == 0 { "A mistake" } else { "You played" }, "How to punish it"),
    line: position.refutation_text,
    mark: if graded { (inaccuracy: "?!", mistake: "?", blunder: "??").at(position.class) },
    verdict: position.refutation_verdict,
    score: position.eval_habitual,
    remark: if graded { box(dot(class-colors.at(position.class)) + capital(position.class) + ".") },
    chances: say(position.wp_habitual, 100 - position.wp_habitual),
    end: ends.at(n).refutation,
  )
  say((best, played), (played, best)).filter(it => it.line.trim() != "")
}

// A small board with words beside it, from its top and at its foot. It needs a context.
#let beside(diagram, size, above, below, width: half) = {
  let width = width - size - 4mm
  let height = calc.max(size, stacked-height(3.5mm, (above, below), width: width))
  grid(columns: (size, width), column-gutter: 4mm, diagram, between(height, above, below))
}

// A line with its verdict and, given a `size`, a board that shows its end. It needs a context.
#let variation(it, position, size, draw) = {
  let color = arrow-colors.at(it.kind)
  let title = caption(it.title, fill: color.darken(20%))
  let (first, ..rest) = it.line.split()
  let line = par(leading: 0.52em, text(font: serif, size: 10.5pt, {
    text(size: 14pt, weight: "bold", prose(first + it.mark))
    " "
    prose(rest.join(" ", default: ""))
  }))
  let verdict = [#prose(capital(it.verdict)) #box[(#evaluation(it.score))].]
  let verdict = if it.kind == "habitual" [#it.remark #verdict] else [#verdict #it.remark]
  let chances = [Your winning chances: #strongly(percent(it.chances / 100))]
  if size == none { return section(title, line, small(size: 7.5pt)[#verdict #box[#chances.]]) }

  let meter = rect(width: it.chances * 1%, height: 1.2mm, fill: color)
  beside(
    draw(it.end.fen, view(position), size, last-move: it.end.last_move),
    size,
    section(title, line, small(size: 7.5pt)[#verdict #box[Diagram after #prose(it.end.after).]]),
    column(1.8mm, small(size: 7.5pt, chances), block(width: 100%, fill: hairline, meter)),
  )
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
  outside-link(if linked { game.link } else { game.viewer }, text(fill: ink, name))
  [: #result.at(game.result) #count(game.moves, "move")]
  let ratings = (
    (say("you", "they"), game.rating),
    ("opponent", game.opponent_rating),
  ).filter(it => it.last() != none)
  if ratings != () [ #box[(#ratings.map(((who, rating)) => [#who #rating]).join(", "))]]
}

// The drill, the lesson and the example games. It needs a context.
#let foot(position, size, dense, draw) = {
  let drill = position.drill
  let brief = position.lesson.clusters().len() <= 90
  let type-size = if drill == none {
    if brief { 18pt } else { 16pt }
  } else if dense { 11.5pt } else if brief { 17pt } else { 13.5pt }
  let lesson = if position.lesson != "" {
    par(
      leading: 0.5em,
      text(font: serif, size: type-size, text(weight: "bold")[Lesson: ] + prose(position.lesson)),
    )
  }
  let examples = if position.examples != () {
    section(
      say("See it in your games", "See it in their games")
        + if position.examples.any(it => it.link == none) { ", with pirc serve" },
      small(size: 7.5pt, position.examples.map(example).join(linebreak())),
    )
  }
  let inset = if drill == none { 6mm } else { 4mm }
  let framed = panel.with(
    inset: inset,
    radius: 0mm,
    stroke: (left: 2pt + family-color(position.family_index)),
  )
  if drill == none { return framed(column(6mm, lesson, examples)) }

  let width = if dense { half - 4mm } else { half }
  let told = drill.question.contains(regex("(White|Black) to (move|play)"))
  let turn = if not told { strongly[#to-move(drill.fen) to move. ] }
  let answer = page-link("answers")
  if answer == none { answer = prose(drill.answer_text) }
  let exercise = beside(
    draw(drill.fen, view(position), size, last-move: drill.last_move),
    size,
    section(
      "Test yourself",
      text(size: 8.5pt, turn + prose(drill.question)),
    ),
    par(leading: 0.5em, small(size: 7pt, fill: muted.darken(15%))[Answer: #answer]),
    width: full-width - gutter - width,
  )
  let needed = stacked-height(4.5mm, (lesson, examples), width: width - 2 * inset)
  let height = calc.max(measure(exercise).height - 2 * inset, needed)
  grid(
    columns: (1fr, width),
    column-gutter: gutter,
    exercise,
    framed(between(height, lesson, examples)),
  )
}
