#import "style.typ": *
#show: paper.with([<< title >>])
#sheet([<< footer >>])[
<% include "pdf/header.typ" %>
<% for problem in sheet.problems %>
#problem([<< problem.number >>], [<< problem.title >>], [<< problem.points >>])
#stem[<< problem.stem >>]
<% for part in problem.parts %>
#part([<< part.letter >>], long: << part.long | lower >>, aside: result[<< part.answer >>])[<< part.ask >>
<% include "pdf/choices.typ" %>
]
<% endfor %>

=== Solution

<< problem.solution >>

<% endfor %>
]
