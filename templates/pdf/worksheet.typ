#import "style.typ": *
#show: paper.with([<< title >>])
<% for sheet in sheets %>
#sheet([Sheet << sheet.code >>], number: << loop.index >>)[
<% include "pdf/header.typ" %>
<% if grid %>
<% set columns = 2 if layout.large_print else 3 %>
#answer-grid(<< columns >>,
<% for row in sheet.grid(columns) %>
<% for part in row %>
  strong[<< part.label >>], <% if part.choices %>[<% for letter, _ in part.choices %>#bubble([<< letter >>], square: << part.several | lower >>) <% endfor %>]<% else %>answer-box(90%)<% endif %>,
<% endfor %>
  << "[], [], " * (columns - row | length) >>
<% endfor %>
)
<% endif %>
<% for problem in sheet.problems %>
#problem([<< problem.number >>], [<< problem.title >>], [<< problem.points >>])
#stem[<< problem.stem >>]
<% for part in problem.parts %>
#part([<< part.letter >>], kept: << (not loop.last and (loop.first or not layout.compact)) | lower >>,
<% if not grid and not part.choices %>
  aside: answer-box(<< "8em" if part.kind == "number" else "13em" >>),
<% endif %>
)[<< part.ask >>
#note[<< part.instruction >> \[<< part.points | replace(" ", "~") >>\]]
<% if part.choices %>
#choices(<< part.columns >>, square: << part.several | lower >>, <% for letter, text in part.choices %>([<< letter >>], [<< text >>]), <% endfor %>)
<% endif %>
]
#room
<% endfor %>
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
