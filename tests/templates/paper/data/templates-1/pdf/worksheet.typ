#import "style.typ": *
#show: paper.with([<< title >>])
<% for sheet in sheets %>
#sheet([Sheet << sheet.code >>], first: << loop.first | lower >>)[
<% include "pdf/header.typ" %>
<% if grid %>
<% set columns = 2 if layout.large_print else 3 %>
#answer-grid(<< columns >>,
<% for row in sheet.grid(columns) %>
<% for part in row %>
  strong[<< part.label >>], <% if part.choices %>[<% for letter, _ in part.choices %>#bubble([<< letter >>], square: << part.several | lower >>) <% endfor %>]<% else %>answer(90%, none)<% endif %>,
<% endfor %>
  << "[], [], " * (columns - row | length) >>
<% endfor %>
)
<% endif %>
<% for problem in sheet.problems %>
<% set whole = 1 < problem.parts | length <= 8 and not layout.compact %>
#opening(kept: << whole | lower >>)[
#problem([<< problem.number >>], [<< problem.title >>], [<< problem.points >>])
#stem[<< problem.stem >>]
<% for part in problem.parts %>
<% set boxed = not (grid or part.choices) %>
<% set captioned = boxed and not (layout.compact or layout.large_print) %>
#part([<< part.letter >>], long: << part.long | lower >>,
  kept: << (whole and not loop.first and not loop.last) | lower >>,
<% if boxed %>
  aside: answer(<< 36 if part.kind == "number" else 54 >>mm, << "[%s]" % part.instruction if captioned else "none" >>),
<% endif %>
)[<< part.ask >>
<% if not captioned %>
#box(note[<< part.instruction >>])
<% endif %>
#box(note[\[<< part.points >>\]])
<% include "pdf/choices.typ" %>
]<< "]" if loop.first >>
#room(<< 0.7 if boxed else 1.6 >>em)
<% endfor %>
#v(0.6em)
<% endfor %>
<% for table in sheet.tables %>
#reference([<< table.title >>], [<< table.note >>], << table.group >>, ([<< table.head | join("], [") >>]),
<% for row in table.rows %>
[<< row | join("],[") >>],
<% endfor %>
)
<% endfor %>
]
<% endfor %>
