<# A long formula as a run of terms that wraps like text. A term wider than the line is scaled down.
   It calls nothing of pdf/style.typ, which an instructor may have replaced. #>
#{
let fit(term) = layout(line => {
  let width = measure(term).width
  if width <= line.width { term } else {
    scale(line.width / width * 100%, reflow: true, box(width: width, term))
  }
})
let terms = {
<% for equation, wide in terms %>
  box(<< "fit(%s)" % equation if wide else equation >>)
<% endfor %>
}
<% if display %>
set text(top-edge: "bounds", bottom-edge: "bounds")
block(width: 100%, spacing: 0.95em, align(center, par(terms)))
<% else %>
terms
<% endif %>
}
