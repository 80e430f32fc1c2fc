// "Where you go wrong": the charts and the method in brief.

#import "charts.typ": *

#let half = (full-width - gutter) / 2
#let halves(..cells) = grid(columns: (half, half), column-gutter: gutter, ..cells)

#let summary = {
  let overall = statistics.overall
  [#count(overall.errors, "error") in #count(overall.games, "game").]
  if statistics.worst_moves != none {
    let (first, last) = statistics.worst_moves
    if first == last [ They are most frequent at move #first.] else [
      They are about equally frequent from move #first to move #last.]
  }
}

#let categories = {
  let meanings = (
    plan: "of planning",
    tactic: "tactical",
    mixed: "a bit of both",
    engine-only: "that only an engine would see",
  )
  let found = statistics.by_category.filter(it => it.count > 0)
  let parts = found.map(it => [#strongly(whole(it.count))~#meanings.at(it.label, default: it.label)])
  if found != () { small[By kind: #parts.join(", ").] }
}

#let method-box(height: auto, gap: 2.6mm) = panel(height: height, section("How this was found", {
  set text(size: 8pt)
  set par(leading: 0.55em)
  let lines = facts.method.summary.enumerate().map(((n, line)) => (strongly(str(n + 1)), prose(line)))
  grid(columns: (4mm, 1fr), row-gutter: gap, ..lines.flatten())
}))

#let statistics-page = context {
  let head = column(
    4mm,
    heading(say[Where you go wrong][Where they go wrong] + if facts.losses != none [ in the opening]),
    text(font: serif, size: 13pt, style: "italic", fill: secondary, summary),
    rule(stroke: 0.8pt + ink),
  )
  let depth(height) = column(3mm, titled("errors-by-depth", by-depth(half, height)), categories)
  let around-depth = height-of(depth(20mm), width: half) - 20mm
  let method-height = height-of(method-box(), width: half)
  let last-row(height) = halves(depth(height - around-depth), method-box(
    height: height,
    gap: 2.6mm + (height - method-height) / calc.max(4, facts.method.summary.len()),
  ))
  let blocks(systems, families, extra) = (
    head,
    titled("errors-by-move", by-move(full-width, 30mm + extra * 0.7)),
    titled("errors-by-system", by-system(full-width, systems)),
    if statistics.opponents.any(it => it.games > 0) {
      halves(
        titled("errors-by-family", by-family(half, families)),
        titled("errors-by-opponent", by-opponent(half)),
      )
    } else {
      titled("errors-by-family", by-family(full-width, families))
    },
    last-row(calc.max(method-height, around-depth + 30mm + extra * 0.3)),
  )
  let spare(rows) = full-height - stacked-height(7mm, blocks(..rows, 0mm))
  let choices = ((10, 4), (8, 4), (6, 4), (5, 3), (4, 3), (3, 3))
  let rows = choices.find(it => spare(it) >= 0mm)
  if rows == none { rows = choices.last() }
  let extra = calc.max(0mm, calc.min(spare(rows), 45mm))
  one-page("statistics", spread(blocks(..rows, extra), full-height, most: 16mm))
}
