<# What Typst is run on. `source` is a rendered template, as a string. #>
#import "scanning.typ": scan-area, scan-box, scan-margins
<% if document.kind == "worksheet" %>
#set page(foreground: scan-margins(owner: << document.exam.versions | lower >>))
<% endif %>
#eval(<< source >>, mode: "markup", scope: (scan-area: scan-area, scan-box: scan-box))
