// Positions to solve on paper, six to a page. The answers begin on a page of their own.
#import "theme.typ": *
#import "board.typ": board

#let tasks = json("pirc/tasks.json")
#let title = prose(tasks.first().title)

#set document(title: "Worksheet", date: none)
#show: styled
#set page(..sheet, margin: margin)

#for six in tasks.enumerate().chunks(6) {
  pagebreak(weak: true)
  block(below: 5mm, subheading(title))
  grid(
    columns: (1fr, 1fr),
    row-gutter: 3mm,
    ..six.map(((n, task)) => pad(left: 6mm, stack(
      spacing: 2mm,
      block(width: 76mm, height: 9.5mm, align(bottom, par(leading: 0.5em, text(size: 8.5pt)[
        #strongly[#(n + 1).] #prose(task.question)
      ]))),
      board(task.fen, task.view, 54mm),
      v(9mm),
      line(length: 54mm, stroke: 0.5pt + baseline),
    ))),
  )
}

#pagebreak(weak: true)
#block(below: 5mm, subheading[Answers])
#for (n, task) in tasks.enumerate() {
  block(breakable: false, below: 4mm, grid(
    columns: (8mm, 28mm, 1fr),
    column-gutter: (0mm, 2mm),
    [#(n + 1).], strongly(prose(task.answer)), prose(task.text),
  ))
}
