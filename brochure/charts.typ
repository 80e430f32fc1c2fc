// The charts. Each takes its size, so that it serves both the brochure and `figures.typ`.

#import "theme.typ": *

#let statistics = facts.statistics

// Columns from pairs of a label and a value. Those that `stands-out` picks by their label are in ink,
// or else the first of the tallest. It needs a context.
#let columns-chart(bars, width, height, written: whole, stands-out: none) = {
  let top-value = calc.max(0, ..bars.map(it => it.at(1)))
  let peak = if top-value > 0 { bars.position(it => it.at(1) == top-value) }
  let slot = width / calc.max(1, bars.len())
  let (above, below) = (4mm, 5mm)
  let plot = height - above - below
  let thick = calc.min(slot * 0.5, 7mm)
  let every = calc.ceil(4.5mm / slot)
  set text(size: 7pt, fill: secondary)
  block(width: width, height: height, {
    for n in range(4) {
      place(dy: above + plot * n / 4, line(length: width, stroke: 0.4pt + hairline))
    }
    for (n, (label, value)) in bars.enumerate() {
      let tall = if top-value > 0 { plot * value / top-value } else { 0pt }
      let centred(y, body) = place(top + center, dx: slot * (n + 0.5) - width / 2, dy: y, body)
      let is-inked = if stands-out == none { n == peak } else { stands-out(label) }
      let emphasis = if is-inked { strongly } else { it => it }
      let fill = if is-inked { ink.lighten(12%) } else { baseline }
      centred(above + plot - tall, rect(width: thick, height: tall, fill: fill, radius: (top: 0.5mm)))
      // Narrow columns have room for whole numbers only.
      let figure = if slot >= 6mm { written(value) } else { whole(int(calc.round(value))) }
      if value > 0 and (slot >= 3.5mm or n == peak) {
        centred(above + plot - tall - 3mm, box(fill: paper, outset: 0.5mm, emphasis(figure)))
      }
      if calc.rem(n, every) == 0 {
        centred(above + plot + 2mm, clipped(label, slot * every, style: emphasis))
      }
    }
    place(dy: above + plot, line(length: width, stroke: 0.6pt + muted))
  })
}

#let by-move(width, height) = columns-chart(
  statistics.by_move.map(it => (
    str(it.number),
    if it.errors_per_100_games == none { 0 } else { it.errors_per_100_games },
  )),
  width,
  height,
  written: value => decimal(value, 1),
  stands-out: label => statistics.worst_moves != none and {
    let (first, last) = statistics.worst_moves
    first <= int(label) and int(label) <= last
  },
)

#let by-depth(width, height) = columns-chart(
  statistics.by_depth.map(it => (it.label, it.count)),
  width,
  height,
)

// A table with hairlines between its rows, and its figures to the right.
#let figures-table(columns, header, rows, left-columns: (0,), pad: 1.7mm) = {
  set text(size: 8pt, number-width: "tabular")
  grid(
    columns: columns,
    inset: (y: pad),
    align: (x, y) => (if x in left-columns { left } else { right }) + if y == 0 { bottom } else { horizon },
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + muted } else { 0.4pt + hairline }),
    ..header.map(it => par(leading: 0.45em, small(size: 7pt, it))),
    ..rows.flatten(),
  )
}

// What a table leaves out, in a line.
#let remainder(groups, one, many) = if groups != () {
  let games = count(groups.map(it => it.games).sum(), "game")
  small(size: 7.5pt)[And #groups.len() more #if groups.len() == 1 { one } else { many }, with #games.]
}

#let proportional = text.with(number-width: "proportional")

// Errors per game against the `most` commonest systems. It needs a context.
#let by-system(width, most) = {
  let shown = statistics.systems.slice(0, calc.min(most, statistics.systems.len()))
  let rate(row) = if row.group.errors_per_game == none { 0 } else { row.group.errors_per_game }
  let top-rate = calc.max(0.01, ..shown.map(rate))
  let (names, families, figure) = (0.27 * width, 0.26 * width, 13mm)
  let bars = width - names - families - 2 * figure
  let rows = shown.map(row => (
    context clipped(row.group.name, names - 3mm, style: proportional),
    dot(family-color(row.family_index)) + context clipped(
      row.family,
      families - 6mm,
      style: it => proportional(small(it)),
    ),
    {
      box(
        width: (bars - 9mm) * rate(row) / top-rate,
        height: 0.73em,
        fill: family-color(row.family_index),
        radius: (right: 0.5mm),
      )
      h(1.5mm)
      decimal(rate(row), 2)
    },
    whole(row.group.games),
    percent(row.group.score),
  ))
  let header = ("System", "Opening", "Errors per game", "Games", "Score")
  column(
    2.4mm,
    figures-table((names, families, bars, figure, figure), header, rows, left-columns: (0, 1, 2)),
    remainder(statistics.systems.slice(shown.len()).map(it => it.group), "system", "systems"),
  )
}

#let groups-table(groups, width, marked: false) = {
  let figures = (11mm, 11mm, 14mm, 15mm)
  let names = width - figures.sum()
  let rows = groups.enumerate().map(((n, group)) => (
    if marked { dot(family-color(n)) } + context clipped(
      capital(group.name),
      names - 4mm,
      style: proportional,
    ),
    whole(group.games),
    percent(group.score),
    decimal(group.errors_per_game, 2),
    percent(group.already_worse),
  ))
  let header = (
    "",
    "Games",
    "Score",
    [Errors \ per game],
    [Worse by \ move #facts.method.worse_by_move],
  )
  figures-table((names, ..figures), header, rows)
}

#let by-family(width, most) = {
  let shown = statistics.families.slice(0, calc.min(most, statistics.families.len()))
  column(
    2.4mm,
    groups-table(shown, width, marked: true),
    remainder(statistics.families.slice(shown.len()), "opening", "openings"),
  )
}

#let by-opponent(width) = groups-table(statistics.opponents, width)

// Every chart by its file stem, with its title and what it shows.
#let titles = (
  errors-by-move: ("When the errors come", "Errors per 100 games, by move number."),
  errors-by-system: ("Against which system", none),
  errors-by-family: ("By opening", none),
  errors-by-opponent: ("By opponent", none),
  errors-by-depth: (
    "How hard they are to see",
    "Errors by how many half-moves ahead the engine must look to see them. The further left, the easier.",
  ),
)

#let titled(stem, chart) = {
  let (title, explanation) = titles.at(stem)
  column(3mm, subheading(title), if explanation != none { small(explanation) }, chart)
}
