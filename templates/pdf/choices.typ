<% if part.choices %>
#choices(<< part.columns >>, square: << part.several | lower >>,
<% for letter, text in part.choices %>
  ([<< letter >>], [<< text >>]),
<% endfor %>
)
<% endif %>
