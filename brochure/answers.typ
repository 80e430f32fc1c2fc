// The answers to the weaknesses' exercises, and to the positions' drills.

#import "theme.typ": *
#import "weakness.typ": letter, letter-badge

#let exercised = facts.weaknesses.enumerate().filter(((_, it)) => it.examples != ())
#let drilled = facts.positions.enumerate().filter(((_, it)) => it.drill != none)
#let has-answers = exercised != () or drilled != ()

#let subject(mark, title) = block(above: 7mm, sticky: true, grid(
  columns: (8mm, 1fr),
  align: horizon,
  mark,
  text(font: serif, size: 13pt, prose(title)),
))

#let answer(number, move, why) = block(above: 3.4mm, breakable: false, grid(
  columns: (8mm, 22mm, 1fr),
  small(size: 8.5pt, number),
  text(size: 8.5pt, strongly(prose(move))),
  par(leading: 0.52em, text(size: 8.5pt, prose(why))),
))

#let answers = {
  column(4mm, heading[Answers], rule(stroke: 0.8pt + ink))
  for (n, weakness) in exercised {
    subject(letter-badge(n, weakness, size: 5mm), weakness.title)
    for (nth, it) in weakness.examples.enumerate() {
      answer(letter(n) + str(nth + 1), it.answer, it.answer_text)
    }
  }
  if drilled != () { subject([], "Test yourself") }
  for (n, position) in drilled {
    answer(str(n + 1), position.drill.answer, position.drill.answer_text)
  }
}
