#import "style.typ": *
#show: paper.with([<< title >>])
#sheet([<< footer >>])[
<% include "pdf/header.typ" %>
<% for problem in sheet.problems %>
#problem([<< problem.number >>], [<< problem.title >>], [<< problem.points >>])
#stem[<< problem.stem >>]
<% for part in problem.parts %>
<% if part.choices %>
#part([<< part.letter >>])[<< part.ask >>
#choices(<< part.columns >>, square: << part.several | lower >>, <% for letter, text in part.choices %>([<< letter >>], [<< text >>]), <% endfor %>)
#result[<< part.answer >>]]
<% else %>
#part([<< part.letter >>], aside: result(strong[<< part.answer >>]))[<< part.ask >>]
<% endif %>
<% endfor %>

=== Solution

<< problem.solution >>

<% endfor %>
]
