// Colours, fonts and the small components that every page shares.

#import "pages.typ": page-of, to-position

// pirc supplies the files under `pirc/`. Their strings are data, and never read as markup.
#let facts = json("pirc/facts.json")

// A scout reads about an opponent, from the other side of the board.
#let say(own, scouted) = if facts.scout { scouted } else { own }
#let view(position) = say(position.color, if position.color == "white" { "black" } else { "white" })

// Colours

#let paper = rgb("#fbfaf7")
#let ink = rgb("#0b0b0b")
#let secondary = rgb("#52514e")
#let muted = rgb("#898781")
#let hairline = rgb("#e1e0d9")
#let baseline = rgb("#c3c2b7")
#let tint = rgb("#f1efe8")

// Families beyond these are neutral.
#let family-colors = (rgb("#2a78d6"), rgb("#eb6834"), rgb("#1baf7a"))
#let family-color(index) = family-colors.at(index, default: muted)
#let class-colors = (inaccuracy: rgb("#fab219"), mistake: rgb("#ec835a"), blunder: rgb("#d03b3b"))
#let arrow-colors = (habitual: rgb("#d03b3b"), recommended: rgb("#2a78d6"), threat: rgb("#ffd83d"))
#let key-square = rgb("#eda10066")
// The outline that keeps yellow marks clear on every square.
#let mark-outline = rgb("#4a3200")
#let squares = (
  brown: (light: rgb("#ffce9e"), dark: rgb("#d18b47"), moved: (rgb("#cdd16a"), rgb("#aaa23b"))),
  green: (light: rgb("#eeeed2"), dark: rgb("#769656"), moved: (rgb("#f6f682"), rgb("#baca44"))),
).at(facts.look.board)

// Fonts and measures

#let serif = ("Libertinus Serif", "Inter V", "DejaVu Sans Mono")
#let sans = ("Inter V", "Libertinus Serif", "DejaVu Sans Mono")
#let mono = "DejaVu Sans Mono"

#let margin = 14mm
#let sheet = (
  a4: (width: 210mm, height: 297mm),
  letter: (width: 8.5in, height: 11in),
).at(facts.look.paper)
#let full-width = sheet.width - 2 * margin
#let full-height = sheet.height - 2 * margin
#let gutter = 8mm

#let styled(body) = {
  // Inter's contextual forms would turn `->` into an arrow and the x of `2x4` into a cross.
  set text(font: sans, size: 9.5pt, fill: ink, hyphenate: false, features: (calt: 0))
  set text(top-edge: 0.73em, overhang: false)
  set par(leading: 0.62em, spacing: 0.9em, linebreaks: "simple")
  set block(spacing: 0pt)
  show heading: it => it.body
  show heading: set text(font: serif, size: 28pt, weight: "regular")
  show heading: set par(leading: 0.36em)
  body
}

// Numbers

#let dash = "–"
#let whole(n) = {
  let digits = str(n)
  if digits.len() <= 3 { digits } else { whole(calc.quo(n, 1000)) + "," + digits.slice(-3) }
}
#let count(n, noun) = whole(n) + " " + noun + if n != 1 { "s" }
#let percent(share) = if share == none { dash } else { str(int(calc.round(share * 100))) + "%" }
#let decimal(x, places) = if x == none { dash } else {
  let unit = calc.pow(10, places)
  let n = int(calc.round(x * unit))
  str(calc.quo(n, unit)) + "." + str(unit + calc.rem(n, unit)).slice(1)
}
#let capital(words) = if words == "" { "" } else {
  upper(words.first()) + words.slice(words.first().len())
}
#let evaluation(score) = if score.type == "mate" {
  if score.value == 0 { "checkmate" } else { "mate in " + str(score.value) }
} else {
  let sign = if score.value > 0 { "+" } else if score.value < 0 { "−" }
  sign + decimal(calc.abs(score.value) / 100, 2)
}

// Text

#let piece(name, size) = image("pirc/pieces/" + name + ".svg", width: size, height: size)

// Applies `found` to every match of `pattern` in a string, and keeps the rest.
#let rewrite(string, pattern, found) = {
  let at = 0
  for hit in string.matches(pattern) {
    string.slice(at, hit.start)
    found(hit.text)
    at = hit.end
  }
  string.slice(at)
}

#let piece-move = regex("\b[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|=[QRBN]\b")
#let figurines(word) = rewrite(word, piece-move, san => rewrite(san, regex("[KQRBN]"), letter => {
  box(width: 1.02em, height: 0.7em, place(center + bottom, dy: 0.16em, piece("w" + letter, 1.15em)))
}))

// A word too long for any column, or a word with a move in it.
#let special = regex("\S{25,}|(\d+\.+ )?\S*(O-O|0-0|[a-h][1-8])\S*")

// A function within `prose` that named `facts` would have all of them hashed at each call.
#let move-text = if facts.look.figurines { figurines } else { word => word }

// A string as typed. A move never breaks across lines, and an endless word breaks anywhere.
#let prose(string) = rewrite(string.split().join(" ", default: ""), special, word => {
  if word.clusters().len() >= 25 { word.clusters().join(h(0.001pt)) } else { box(move-text(word)) }
})

// A name on one line of at most `width`, cut short if it must be. It needs a context.
#let clipped(name, width, style: it => it) = {
  let letters = name.split().join(" ", default: "").clusters()
  let shown = style(letters.join(default: ""))
  let keep = letters.len()
  while keep > 1 and measure(shown).width > width {
    keep = calc.max(1, calc.min(keep - 1, int(keep * (width / measure(shown).width))))
    shown = style(letters.slice(0, keep).join().trim() + "…")
  }
  box(shown)
}

// Components

#let small(body, size: 8pt, fill: secondary) = text(size: size, fill: fill, body)
#let strongly(body) = text(weight: 600, fill: ink, body)
#let caption(body, fill: secondary) = text(
  size: 7pt,
  weight: 600,
  tracking: 0.07em,
  fill: fill,
  upper(body),
)
#let subheading(body) = text(font: serif, size: 16pt, body)
#let rule(stroke: 0.5pt + baseline) = block(line(length: 100%, stroke: stroke))
#let dot(color) = box(circle(radius: 0.36em, fill: color)) + h(0.45em)
#let panel(body, ..options) = block(
  width: 100%,
  fill: tint,
  inset: 3.5mm,
  radius: 0.8mm,
  ..options,
  body,
)
#let outside-link(url, body) = link(url, underline(offset: 1.6pt, stroke: 0.4pt + baseline, body))

// Blocks one below the other. `none` takes no room.
#let column(gap, ..blocks) = {
  stack(spacing: gap, ..blocks.pos().filter(it => it != none).map(block.with(width: 100%)))
}
#let section(title, ..blocks) = column(2.9mm, caption(title), ..blocks)

// A position's number on its family's colour.
#let badge(number, family, size: 4.2mm) = box(
  width: size,
  height: size,
  radius: size / 7,
  fill: family-color(family).darken(12%),
  align(center + horizon, text(font: sans, size: size * 0.58, weight: 700, fill: white, str(number))),
)

// Fitting. These need a context.

#let height-of(body, width: full-width) = measure(block(width: width, body)).height

// The height of a `column` of these blocks. Typst remembers each block's, so a trial that shares
// blocks with an earlier one costs little.
#let stacked-height(gap, blocks, width: full-width) = {
  let heights = blocks.filter(it => it != none).map(height-of.with(width: width))
  heights.intersperse(gap).sum(default: 0pt)
}

// A block of `height`, with `above` hanging from its top and `below` standing on its foot.
#let between(height, above, below) = block(width: 100%, height: height, {
  above
  place(bottom, block(width: 100%, below))
})

// Tells pirc that a page is too full, which stops the build with an error.
#let overflow(id) = [#metadata(id) <overflow>]

// A column whose gaps grow from `least` towards `most` to take up the `spare` room.
#let loosened(blocks, spare, least, most) = {
  let gaps = calc.max(1, blocks.filter(it => it != none).len() - 1)
  column(calc.min(most, least + calc.max(0mm, spare) / gaps), ..blocks)
}

// Blocks spread over `height`, as far as their gaps may grow.
#let spread(blocks, height, least: 4mm, most: 12mm) = {
  loosened(blocks, height - stacked-height(least, blocks), least, most)
}

// Exactly one page, whatever is in it. It is measured, unless the room to `spare` is known.
#let one-page(id, body, spare: auto) = {
  if spare == auto { spare = full-height - height-of(body) }
  if spare < -0.5pt { overflow(id) }
  block(width: full-width, height: full-height, breakable: false, body)
}
