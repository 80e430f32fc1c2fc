// Where the pages are. These need a context.

// `brochure.typ` marks each position's page twice. Until the first layout there are no marks.
#let page-of(index) = {
  let mark = query(<position>).at(2 * index, default: none)
  if mark == none { index + 3 } else { mark.location().page() }
}
#let to-position(index, body) = link((page: page-of(index), x: 0pt, y: 0pt), body)

// "p. 3", as a link, for the page that has a `<part>` mark with this name.
#let page-link(name) = {
  let mark = query(<part>).find(it => it.value == name)
  if mark != none { link(mark.location())[p.~#mark.location().page()] }
}
#let part(name) = place[#metadata(name) <part>]
