#import "style.typ": *
#show: paper.with([<< title >>])
#sheet([<< footer >>])[
<% include "pdf/header.typ" %>
<% for problem in sheet.problems %>
#problem([<< problem.number >>], [<< problem.title >>], [<< problem.points >>])
#stem[<< problem.stem >>]
<% for part in problem.parts %>
<% if part.kind == "rubric" %>
#part([<< part.letter >>], long: true)[<< part.ask >>
#block(width: 100%, fill: shade, inset: 0.5em)[<< part.answer >>]
]
<% else %>
#part([<< part.letter >>], long: << part.long | lower >>, aside: result[<< part.answer >>])[<< part.ask >>
<% include "pdf/choices.typ" %>
]
<% endif %>
<% endfor %>

=== Solution

<< problem.solution >>

<% endfor %>
]
