// Every chart on a page of its own. pirc saves a page with a `<figure>` mark as an SVG of that name.

#import "charts.typ": *

#show: styled

#let (wide, narrow) = (170mm, 110mm)
#for (stem, width, chart) in (
  ("errors-by-move", wide, width => by-move(width, 60mm)),
  ("errors-by-system", wide, width => by-system(width, 15)),
  ("errors-by-family", narrow, width => by-family(width, 10)),
  ("errors-by-opponent", narrow, by-opponent),
  ("errors-by-depth", narrow, width => by-depth(width, 50mm)),
) {
  page(width: width + 12mm, height: auto, margin: 6mm, fill: paper, {
    [#metadata(stem) <figure>]
    context titled(stem, chart(width))
  })
}
