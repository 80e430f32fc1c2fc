// "In your games": what the player did in a position, and whether the mistake is going away.

#import "theme.typ": *

#let numbered(position, san) = {
  let dots = if position.color == "white" { "." } else { "..." }
  position.fen.split(" ").at(5, default: "1") + dots + san
}

#let results-bar(record) = {
  let parts = ((record.wins, white), (record.draws, baseline), (record.losses, secondary))
  let total = parts.map(it => it.first()).sum()
  if total > 0 {
    box(
      stroke: 0.4pt + secondary,
      stack(
        dir: ltr,
        ..parts.map(((n, fill)) => rect(width: 11mm * n / total, height: 0.7em, fill: fill)),
      ),
    )
  }
}

// The last chances to go wrong, oldest first, with a line before the recent ones.
#let trend-marks(trend, most: 26) = {
  let size = 1.7mm
  let mark(chance) = box(if chance.wrong {
    square(size: size, fill: arrow-colors.habitual)
  } else { circle(radius: size / 2, stroke: 0.6pt + arrow-colors.recommended) })
  let (older, recent) = (trend.older.chances, trend.recent.chances)
  let shown-recent = calc.min(recent, most - calc.min(older, calc.quo(most, 2)))
  let shown-older = calc.min(older, most - shown-recent)
  let chances = trend.chances
  stack(
    dir: ltr,
    spacing: 0.55mm,
    ..chances.slice(older - shown-older, older).map(mark),
    box(width: 1mm, height: size, place(center + horizon, rect(width: 0.5pt, height: 3mm, fill: ink))),
    ..chances.slice(older + recent - shown-recent).map(mark),
  )
}

#let trend(it, size) = if it.chances != () {
  let undated = it.chances.all(chance => chance.date == none)
  let verdict = if undated { "No dates, so no trend" } else { (
    fixed: "Fixed",
    improving: "Improving",
    still-there: "Still there",
    too-few: "Too soon to tell",
    not-met-since: "Not met lately",
  ).at(it.status) }
  let of(tally) = [#whole(tally.wrong)~of~#whole(tally.chances)]
  let sign = box(square(size: 0.7em, fill: arrow-colors.habitual))
  let counts = if undated [#of(it.older) chances] else if it.recent.chances == 0 [#of(it.older) earlier chances] else if it.older.chances == 0 [
    #of(it.recent) recent chances] else [#of(it.older) chances before, #of(it.recent) lately]
  column(2mm, trend-marks(it), small(size: size)[#strongly(verdict + "."); Wrong~(#sign) in #counts.])
}

#let record(position, dense) = {
  let record = position.record
  let story = {
    let times = ("once", "twice").at(record.reached - 1, default: whole(record.reached) + " times")
    if record.reached == 0 [This position is in none of #say[your][their] games.] else {
      [#say[You][They] reached this position #times]
      if position.kind == "drift" [. In #count(position.games, "game") of this kind #say[your][their] position slowly got worse.] else {
        if record.here == 0 [.] else if record.reached == 1 [, and went wrong.] else [, and went wrong #if record.here == record.reached [every time] else [like this in~#whole(record.here)].]
        let more = position.games - record.here
        if more > 0 [ It happened in #count(more, "more game"), in #count(record.positions - 1, "similar position").]
        if position.kind not in ("line", "position") [
          #if record.punished == 0 [It was never punished.] else [It was punished in #whole(record.punished)~of~#whole(position.games).]]
      }
    }
    if record.harmless > 0 [
      In #count(record.harmless, "look-alike game") #prose(if position.color == "black" { "..." } + position.habitual) was fine.]
  }
  let others(moves) = ("games", "wins", "draws", "losses")
    .map(key => (key, record.results.at(key) - moves.map(it => it.at(key)).sum(default: 0)))
    .to-dict()
  // Only four rows fit, so with more moves the last stands for all the rest.
  let moves = record.moves
  if moves.len() == 4 and others(moves).games > 0 {
    let _ = moves.remove(if moves.last().san == position.habitual { 2 } else { 3 })
    moves.push((san: none, ..others(moves)))
  }
  let rows = moves.map(it => {
    let finished = it.wins + it.draws + it.losses
    let emphasis = if it.san == position.habitual { strongly } else { body => body }
    (
      if it.san == none [Others] else { emphasis(prose(numbered(position, it.san))) },
      whole(it.games),
      (it.wins, it.draws, it.losses).map(str).join(dash),
      results-bar(it),
      percent(if finished > 0 { (it.wins + it.draws / 2) / finished }),
    )
  })
  let table = text(size: 8pt, number-width: "tabular", grid(
    columns: (1fr, auto, auto, auto, auto),
    inset: (x, _) => (y: if dense { 1.1mm } else { 1.4mm }, left: if x > 0 { 2.4mm } else { 0mm }),
    align: (x, _) => if x == 0 { left } else { right },
    stroke: (_, y) => (bottom: if y == 0 { 0.5pt + baseline } else { 0.4pt + hairline }),
    small(size: 7pt)[Move], small(size: 7pt)[Games],
    grid.cell(colspan: 2, small(size: 7pt)[Won–drawn–lost]), small(size: 7pt)[Score],
    ..rows.flatten(),
  ))
  section(
    say("In your games", "In their games"),
    text(size: if dense { 8pt } else { 8.5pt }, story),
    if rows != () { table },
    trend(position.trend, if dense { 7.5pt } else { 8pt }),
    if record.notes != () {
      small(size: if dense { 7.5pt } else { 8pt }, prose(record.notes.join(" ")))
    },
  )
}
