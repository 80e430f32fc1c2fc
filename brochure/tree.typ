// The main lines as a tree, and how the games keep to the preparation.

#import "charts.typ": *
#import "pages.typ": *

#let widths = (1fr, 11mm, 11mm, 12mm, 0.29 * full-width, 8mm)

#let tree-row(cells, stroke: 0.4pt + hairline, pad: 2mm) = {
  set text(size: 8pt, number-width: "tabular")
  set par(leading: 0.5em)
  block(stroke: (bottom: stroke), grid(
    columns: widths,
    inset: (x, _) => (y: pad, left: if x == 4 { 5mm } else { 0mm }),
    align: (x, _) => if x in (0, 4) { left } else { right },
    ..cells,
  ))
}

#let goes-wrong(line) = proportional(if line.first_slip != none {
  let (played, better, games) = line.first_slip
  [#strongly(prose(played)) in #count(games, "game")\; better #prose(better)]
} else if line.first_error_move != none {
  small[By move #line.first_error_move, in half of the games]
} else { small(fill: muted, dash) })

#let line-row(line, pad) = tree-row(pad: pad, {
  let indent = calc.min(line.level, 4) * 4mm
  let moves = block(inset: (left: indent), proportional({
    text(font: serif, size: 9.5pt, prose(line.branch))
    if line.name != none {
      linebreak()
      context clipped(line.name, 0.71 * full-width - 44mm - indent, style: small.with(size: 7pt))
    }
  }))
  let score = percent(line.results.score)
  (
    moves,
    whole(line.results.games),
    if line.poor { text(weight: 700, fill: class-colors.blunder)[#score!] } else { score },
    evaluation(line.eval),
    goes-wrong(line),
    if line.position != none { to-position(line.position, context strongly(str(page-of(line.position)))) },
  )
})

// As many lines as fit in `height`, the commonest first. It needs a context.
#let lines-table(height, pad: 2mm) = {
  let header(color) = {
    let titles = ("Games", "Score", "Engine", say("Where you first go wrong", "Where they first go wrong"), "Page")
    let cells = (strongly("As " + capital(color)), ..titles.map(small.with(size: 7pt)))
    tree-row(cells, stroke: 0.6pt + muted)
  }
  let all = facts.tree.lines
  let colors = all.map(it => it.color).dedup()
  let room = height - colors.len() * (height-of(header("white")) + 3mm) - 7mm
  let shown = ()
  for line in all.sorted(key: it => -it.results.games) {
    room -= height-of(line-row(line, pad))
    if room < 0mm { break }
    shown.push(line)
  }
  let tables = colors.map(color => {
    let own = all.filter(it => it.color == color and it in shown)
    if own != () { column(0mm, header(color), ..own.map(it => line-row(it, pad))) }
  })
  column(3mm, ..tables, small(size: 7.5pt, {
    if shown.len() == all.len() [#whole(facts.tree.covered) of #count(statistics.overall.games, "game") reach one of these lines. ]
    [An indented line goes on from the one above it. Other orders of moves may reach it too.]
    if shown.any(it => it.poor) [ A “!” marks a score far below what the ratings promised.]
  }))
}

// With the `most` commonest gaps of each kind.
#let preparation(most) = if facts.preparation != none {
  let it = facts.preparation
  let entry(gap) = small(size: 7.5pt, {
    if gap.moves_to_here != "" { prose(gap.moves_to_here) + " " }
    strongly(prose(gap.played))
    [ (as #capital(gap.color), #whole(gap.games)~of~#count(gap.reached, "game"))]
    if gap.prepared != () [; prepared: #prose(gap.prepared.join(" or "))]
  })
  let gaps(title, all) = if all != () and most > 0 {
    section(title, ..all.slice(0, calc.min(most, all.len())).map(entry))
  }
  let both = (gaps("What you forget", it.forgotten), gaps("What it has no answer to", it.missing))
  column(
    3mm,
    subheading[Your preparation],
    small[You left it in #count(it.left_by_you, "game"), and your opponents in #whole(it.left_by_opponent). It was followed to its end in #whole(it.followed).],
    grid(columns: (1fr, 1fr), column-gutter: gutter, ..both.filter(it => it != none)),
  )
}
