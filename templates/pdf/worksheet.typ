#import "style.typ": *
#show: paper.with([<< title >>])
<% set line = "8mm" if layout.large_print else "6mm" %>
<% for sheet in sheets %>
#sheet([Sheet << sheet.code >>], first: << loop.first | lower >>)[
<% include "pdf/header.typ" %>
<% if grid %>
<% set columns = 2 if layout.large_print else 3 %>
#answer-grid(<< columns >>,
<% for row in sheet.grid(columns) %>
<% for part in row %>
  strong[<< part.label >>], <% if part.choices %>[<% for letter, _ in part.choices %>#bubble([#scan-area("<< part.label >>", letter: "<< letter >>")<< letter >>], square: << part.several | lower >>) <% endfor %>]<% else %>scan-box("<< part.label >>", answer(90%, none))<% endif %>,
<% endfor %>
  << "[], [], " * (columns - row | length) >>
<% endfor %>
)
<% if sheet.grid_parts != sheet.parts %>
#note[Written answers go in their ruled spaces, and are marked too.]
<% endif %>
<% endif %>
<% for problem in sheet.problems %>
<% set lines = problem.parts | sum("room") + 2 * problem.parts | length %>
<% set whole = 1 < problem.parts | length and lines <= (12 if layout.large_print else 26) and not layout.compact %>
#opening(kept: << whole | lower >>)[
#problem([<< problem.number >>], [<< problem.title >>], [<< problem.points >>])
#stem[<< problem.stem >>]
<% for part in problem.parts %>
<% set written = part.kind == "rubric" %>
<% set boxed = not (grid or part.choices or written) %>
<% set brief = part.kind != "number" or part.instruction | length <= 40 %>
<% set captioned = boxed and brief and not (layout.compact or layout.large_print) %>
#part([<< part.letter >>], long: << part.long | lower >>,
  kept: << (whole and not loop.first and not loop.last) | lower >>,
<% if boxed %>
  aside: scan-box("<< part.label >>", answer(<< 36 if part.kind == "number" else 54 >>mm, << "[%s]" % part.instruction if captioned else "none" >>)),
<% endif %>
)[<< part.ask >>
<% if not captioned %>
<< ("#box(note[%s])" if brief else "#note[%s]") % part.instruction >>
<% endif %>
#box(note[\[<< part.points >>\]])
<% include "pdf/choices.typ" %>
<% if written %>
#scan-box("<< part.label >>", rect(width: 100%, height: << part.room >> * 7.5mm, stroke: 0.6pt, inset: (x: 2mm, y: 0pt), {
  for n in range(1, << part.room >>) { place(dy: n * 7.5mm, line(length: 100%, stroke: 0.3pt + luma(80%))) }
}))
<% elif part.room %>
#v(<< part.room >> * << line >>)
<% endif %>
]<< "]" if loop.first >>
<% if part.room and not written %>
#room(0em)
<% endif %>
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
