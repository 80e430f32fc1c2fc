#set document(title: "Brochures", date: none)
#set page(width: auto, height: auto, margin: 0pt)
#set text(font: ("Inter", "Libertinus Serif"), size: 8pt)

#for (whose, file, pages) in json("binder.json") {
  for number in range(1, pages + 1) {
    page(foreground: place(top + center, dy: 5mm, whose), image(file, page: number))
  }
  if calc.odd(pages) { page(hide(image(file))) }
}
