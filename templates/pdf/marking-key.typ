#import "style.typ": *
#show: paper.with([<< title >>], narrow: true)
#sheet([<< footer >>])[
<% include "pdf/header.typ" %>
<% for sheet in sheets %>
#marking([#box[<< sheet.whose | join("] #h(1em) #box[") >>]], ([<< sheet.marking[0] | join("], [") >>]),
long: << (sheet.marking | length > 25) | lower >>,
<% for row in sheet.marking[1:] %>
[<< row | join("],[") >>],
<% endfor %>
)
<% endfor %>
]
