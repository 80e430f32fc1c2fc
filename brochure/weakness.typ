// A weakness's page.

#import "board.typ": *
#import "pages.typ": *

#let half = (full-width - gutter) / 2
#let own-color = arrow-colors.habitual
#let letter(n) = numbering("A", n + 1)
#let in-hundred(rate) = decimal(100 * rate, if rate < 0.01 { 2 } else { 1 })
#let month-names = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

// What is the player's in particular is red.
#let letter-badge(n, weakness, size: 4.2mm) = box(
  width: size,
  height: size,
  radius: size / 2,
  fill: if weakness.personal { own-color.darken(10%) } else { secondary },
  align(center + horizon, text(font: sans, size: size * 0.58, weight: 700, fill: white, letter(n))),
)

#let bar(width, fill, figure) = {
  box(width: width, height: 0.73em, fill: fill, radius: (right: 0.5mm))
  h(1.5mm)
  figure
}

#let two-rates(weakness) = {
  let top = calc.max(1e-6, weakness.rate, weakness.opponents_rate)
  let row(who, rate, fill) = (small(who), bar((half - 32mm) * rate / top, fill, strongly(in-hundred(rate))))
  grid(
    columns: (20mm, 1fr),
    row-gutter: 2mm,
    align: horizon,
    ..row(say[You][They], weakness.rate, if weakness.personal { own-color } else { ink }),
    ..row([Opponents], weakness.opponents_rate, baseline),
  )
}

// Each of the last months as a dot on the line of its likely range.
#let months-chart(weakness, width, height) = {
  let months = weakness.trend.months
  // Where there is no room for all, those of too few games give way first.
  if months.len() > 15 { months = months.slice(0, -1).filter(it => it.period.rate != none) + (months.last(),) }
  months = months.slice(calc.max(0, months.len() - 15))
  let most = calc.max(1e-4, weakness.opponents_rate, ..months.map(it => it.period.high).filter(it => it != none))
  let step = calc.pow(10.0, calc.floor(calc.log(most / 2)))
  most = step * calc.ceil(most / step)
  let (left-room, below) = (7mm, 7mm)
  let (plot, slot) = (height - below, (width - left-room) / months.len())
  let y(rate) = plot * (1 - rate / most)
  set text(size: 6.5pt, fill: secondary)
  block(width: width, height: height, {
    for rate in (0, most / 2, most) {
      place(dx: left-room, dy: y(rate), line(length: width - left-room, stroke: 0.4pt + hairline))
      place(dy: y(rate) - 0.8mm, str(calc.round(100 * rate, digits: 3)))
    }
    let dashed = (paint: secondary, thickness: 0.6pt, dash: "dashed")
    place(dx: left-room, dy: y(weakness.opponents_rate), line(length: width - left-room, stroke: dashed))
    for (n, (month, period)) in months.enumerate() {
      let x = left-room + slot * (n + 0.5)
      let centred(y, body) = place(top + center, dx: x - width / 2, dy: y, body)
      if period.rate == none { centred(plot - 3mm, dash) } else {
        let range = line(start: (x, y(period.high)), end: (x, y(period.low)), stroke: 1.4pt + baseline)
        place(top + left, range)
        centred(y(period.rate) - 0.9mm, circle(radius: 0.9mm, fill: ink))
      }
      let (year, number) = month.split("-")
      centred(plot + 1.6mm, month-names.at(int(number) - 1))
      if n == 0 or not months.at(n - 1).month.starts-with(year) {
        centred(plot + 4.4mm, strongly(if slot > 7mm { year } else { "’" + year.slice(-2) }))
      }
    }
  })
}

#let trend(weakness) = section(
  say[Are you improving?][Is it changing?],
  text(size: 9pt, prose(weakness.trend_text)),
  if weakness.trend.months.any(it => it.period.rate != none) {
    column(
      2mm,
      pad(top: 2mm, months-chart(weakness, half, 32mm)),
      par(leading: 0.5em, small(size: 7pt)[
        In 100 #weakness.unit, by month, with the likely range. A month of too few games has no dot.
        The dashed line is #say[your][their] opponents’ rate.
      ]),
    )
  },
)

#let day(date) = if date != none {
  let (year, month, day) = date.split("-")
  str(int(day)) + " " + month-names.at(int(month) - 1) + " " + year
}

// The exercises within `height`. It needs a context.
#let exercises(weakness, n, height) = {
  let all = weakness.examples
  let (columns, gap) = (if all.len() > 4 { 3 } else { 2 }, 7mm)
  let rows = calc.ceil(all.len() / columns)
  let (width, tall) = ((full-width - (columns - 1) * gutter) / columns, (height - rows * gap + 3mm) / rows)
  let words(nth, it) = column(
    2mm,
    strongly[#letter(n)#(nth + 1)],
    par(leading: 0.5em, text(size: 8.5pt)[#capital(it.color) to move. #prose(it.question)]),
    if it.date != none { small(size: 7pt, outside-link(it.viewer, day(it.date))) },
  )
  let diagram(it, size) = board(it.fen, view(it), size, last-move: it.last_move, arrows: it.arrows)
  let cell((nth, it)) = if columns == 2 {
    let size = calc.max(30mm, calc.min(tall, 58mm))
    grid(columns: (size, 1fr), column-gutter: 3mm, diagram(it, size), words(nth, it))
  } else {
    let size = calc.max(30mm, calc.min(width, tall - 22mm))
    column(5mm, diagram(it, size), words(nth, it))
  }
  grid(columns: (width,) * columns, column-gutter: gutter, row-gutter: gap, ..all.enumerate().map(cell))
}

#let weakness-page(weakness, n) = context {
  let room = full-width - 14mm
  let fits(size) = measure(text(font: serif, size: size, prose(weakness.title))).width <= room
  let size = (26pt, 23pt, 20pt, 18pt).find(fits)
  let kind = if weakness.personal { say[Yours in particular][Theirs in particular] } else [Over whole games]
  let head = column(3.8mm, grid(
    columns: (14mm, 1fr),
    letter-badge(n, weakness, size: 10.5mm),
    column(2.4mm, caption(kind), {
      show heading: set text(size: if size == none { 16pt } else { size })
      heading(prose(weakness.title))
    }),
  ), rule(stroke: 0.8pt + ink))
  let figures = grid(
    columns: (half, half),
    column-gutter: gutter,
    column(
      3.6mm,
      par(leading: 0.5em, text(font: serif, size: 12pt, prose(weakness.claim))),
      two-rates(weakness),
      text(size: 8.5pt, prose((weakness.cost, ..weakness.pattern).join(" "))),
    ),
    trend(weakness),
  )
  let advice = panel(radius: 0mm, stroke: (left: 2pt + ink), section(
    say[Ask at the board][Your plan],
    text(font: serif, size: 16pt, weight: "bold", prose(weakness.rule)),
    if weakness.lesson != "" { text(size: 9pt, prose(weakness.lesson)) },
  ))
  let blocks = (head, figures, advice)
  if weakness.examples != () {
    blocks.push(caption(say[From your games][From their games]) + h(1fr) + small(size: 7.5pt)[
      Answers: #page-link("answers")
    ])
    blocks.push(exercises(weakness, n, full-height - stacked-height(5mm, blocks) - 5mm))
  }
  one-page(weakness.id, spread(blocks, full-height - 4mm, least: 4.5mm, most: 7mm))
}
