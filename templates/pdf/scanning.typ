// What makes a worksheet readable from a scan: QR codes, and markers whose positions are looked up
// after typesetting. It is separate from style.typ so that it also serves an instructor's own style.

// Put inside a container, such as a choice's bubble, this records where the container is.
#let scan-area(label, letter: "") = {
  place(top + left, [#metadata((label, letter))<scan-corner>])
  place(bottom + right, [#metadata((label, letter))<scan-corner>])
}

// The rectangle that `body` draws holds the answer to the part with this label.
#let scan-box(label, body) = {
  show rect: it => block(width: it.width, { scan-area(label); it })
  body
}

#let owner-box = place(top + center, dy: 5mm, {
  set text(size: 9pt, fill: luma(30%))
  grid(
    columns: 2,
    column-gutter: 2mm,
    align: horizon + right,
    [Your ID, \ on every page],
    box(width: 56mm, height: 9mm, stroke: 0.6pt, scan-area("id")),
  )
})

// codes.json has an SVG picture for each page, and is empty while positions are being looked up.
#let scan-margins(owner: false) = context {
  let margin = if type(page.margin) == dictionary { page.margin } else { (rest: page.margin) }
  let sides = ("top", "bottom").map(side => margin.at(side, default: margin.at("rest", default: auto)))
  let lengths = sides.map(side => if side == auto { 25mm } else {
    (side + 0%).length.to-absolute() + (side + 0%).ratio * page.height
  })
  if page.height == auto or page.width == auto or page.flipped or calc.min(..lengths) < 15.9mm { return }
  let number = counter(page).get().first()
  [#metadata((page.width.mm(), page.height.mm(), number))<scan-page>]
  let codes = json("codes.json")
  let svg = codes.at(here().page() - 1, default: none)
  if svg != none { place(top + left, image(bytes(svg), width: page.width, alt: "Codes for scanning")) }
  if owner and (codes == () or svg != none) { owner-box }
}
