// Cards to solve on paper, six to a page. The answers begin on a page of their own.

#import "theme.typ": *
#import "board.typ": board

#let tasks = json("pirc/tasks.json")

#set document(title: "Worksheet", date: none)
#show: styled
#set page(..sheet, margin: margin)

#for (sheet-number, six) in tasks.enumerate().chunks(6).enumerate() {
  pagebreak(weak: true)
  block(below: 5mm, subheading[Find the best move])
  grid(
    columns: (1fr, 1fr),
    row-gutter: 4mm,
    ..six.map(((n, task)) => pad(left: 10mm, stack(
      spacing: 2mm,
      strongly[#(n + 1). #capital(task.color) to move],
      board(task.fen, task.color, 58mm),
      v(9mm),
      line(length: 58mm, stroke: 0.5pt + baseline),
    ))),
  )
}

#pagebreak(weak: true)
#block(below: 5mm, subheading[Answers])
#for (n, task) in tasks.enumerate() {
  block(breakable: false, below: 4mm, grid(
    columns: (8mm, 24mm, 1fr),
    [#(n + 1).], strongly(prose(task.answer)), prose(task.text),
  ))
}
