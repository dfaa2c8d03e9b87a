#import "style.typ": *
#show: paper.with([<< title >>: lessons])
#set page(numbering: "1")
#let picture(svg, alt) = align(center, image(bytes(svg), alt: alt, width: 92mm))

= << title >>

<% for lesson in lessons %>
<% if not loop.first %>
#pagebreak()
<% endif %>
#heading(level: 2, text(size: 1.3em)[<< lesson.number >>\. << lesson.title >>])

#emph[<< lesson.summary >>]

<< lesson.idea >>

<% if lesson.example %>
#block(fill: shade, inset: 0.9em, radius: 0.3em, width: 100%)[
=== Worked example

<< lesson.example >>
]
<% endif %>

<% if lesson.problems %>
#note[*Now practise:* << lesson.problems | join("; ") >>.]
<% endif %>

<% endfor %>
<% if lessons | selectattr("formulas") | first is defined %>
#pagebreak()
#heading(level: 2, text(size: 1.3em)[Formula sheet])
#set text(size: 10.5pt)
#set list(spacing: 0.75em)
<% for lesson in lessons if lesson.formulas %>
#block(above: 1.1em, grid(
  columns: (9em, 1fr),
  column-gutter: 1em,
  strong[<< lesson.number >>\. << lesson.title >>],
  list(<% for formula in lesson.formulas %>[<< formula >>], <% endfor %>),
))
<% endfor %>

#reference(
  [<< inline(table.title) >>],
  [<< inline(table.note) >>],
  2,
  (<% for cell in table.head %>[<< inline(cell) >>], <% endfor %>),
  <% for row in table.rows %><% for cell in row %>[<< cell >>], <% endfor %><% endfor %>
)
<% endif %>
