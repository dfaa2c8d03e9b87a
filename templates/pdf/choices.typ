<% if part.choices %>
#choices(<< part.columns >>, square: << part.several | lower >>,
<% for letter, text in part.choices %>
  ([<% if kind == "worksheet" and not grid %>#scan-area("<< part.label >>", letter: "<< letter >>")<% endif %><< letter >>], [<< text >>]),
<% endfor %>
)
<% endif %>
