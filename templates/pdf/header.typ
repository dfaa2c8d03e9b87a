<# The top of a sheet's first page. #>
<% set logo %><% include "pdf/logo.typ" ignore missing %><% endset %>
<% if logo %>
#stem[<< logo >>]
<% endif %>
#masthead([<< course >>], [<< date >>], [<< title >>])
<% if kind != "marking-key" %>
#details(
<% for field in sheet.fields %>
  ([<< field.label >>], << "%dfr" % field.stretch if field.stretch else "auto" >>, [<< field.value or "#blank" >>]),
<% endfor %>
)
<% endif %>
<% if instructions %>
#stem[<< instructions >>]
<% endif %>
