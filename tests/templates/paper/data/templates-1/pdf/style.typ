// The look of every PDF. The other templates say what goes on the page, and this one says how.

#let (paper: leaf, compact, large_print: large, ..) = json("layout.json")
#let size = if large { 18pt } else if compact { 10pt } else { 11pt }
#let faint = if large { black } else { luma(30%) }
#let shade = luma(93%)
#let hairline = 0.5pt + luma(45%)
#let indent = 1.9em

#let note(body) = text(size: if large { size } else { 0.86 * size }, fill: faint, body)

// What is wider than the page is scaled down to it.
#let fit(body) = layout(page => {
  let width = measure(body).width
  if width <= page.width { return body }
  align(center, scale(page.width / width * 100%, reflow: true, block(width: width, body)))
})

// Measuring is slow, so a formula's spoken length says whether it may be too wide. A one-line
// formula is then set as text is, which breaks it at a sign.
#let display(formula) = {
  let pieces = formula.body.fields().at("children", default: ())
  if formula.alt.len() < 900pt / size { return formula }
  if linebreak() in pieces { return fit(formula) }
  set text(top-edge: "bounds", bottom-edge: "bounds")
  block(width: 100%, spacing: 0.95em, align(center, par(
    math.equation(alt: formula.alt, math.display(formula.body)),
  )))
}

#let paper(title, narrow: large or compact, body) = {
  set document(title: title, date: none)
  set page(
    paper: if leaf == "letter" { "us-letter" } else { "a4" },
    margin: (x: if narrow { 15mm } else { 20mm }, top: 16mm, bottom: 20mm),
  )
  // Families that are not installed are passed over, and Typst then tries any that is.
  set text(size: size, lang: "en", font: (
    "Libertinus Serif", "New Computer Modern Math", "Noto Naskh Arabic", "Noto Sans Arabic",
    "Geeza Pro", "Noto Serif CJK SC", "Noto Sans CJK SC", "Times New Roman", "DejaVu Sans",
  ))
  set par(leading: 0.6em, spacing: 0.9em)
  show heading.where(level: 1): set text(size: if large { 1.3 * size } else { 1.7 * size })
  show heading.where(level: 2): set text(size: 1.1 * size)
  show heading.where(level: 3): set text(size: size)
  show math.equation.where(block: true): set block(spacing: 0.95em)
  show math.equation.where(block: true): display
  show table: it => if it.columns.len() > 70pt / size and 1fr not in it.columns { fit(it) } else { it }
  body
}

// The footer looks its text up. As part of the page's style, that text would make every sheet's
// layout differ from the last one's, and Typst could reuse none of it.
#let footer = context {
  let end = query(<end>).find(end => end.location().page() >= here().page())
  let (page, pages) = (counter(page).get(), counter(page).at(end.location()))
  note[#end.value #h(1fr) Page #page.first() of #pages.first()]
}

// A sheet numbers its own pages, and one that follows another starts on a fresh leaf.
#let sheet(name, first: true, body) = {
  if not first { pagebreak(to: "odd") }
  set page(footer: footer)
  counter(page).update(1)
  body
  [#metadata(name)<end>]
}

#let masthead(course, date, title) = block(sticky: true, below: 0.9em, {
  if course != [] or date != [] {
    grid(columns: (1fr, auto), column-gutter: 2em, text(fill: faint, course), text(fill: faint, date))
  }
  block(above: 0.8em, heading(level: 1, title))
})

#let blank = box(width: 100%, height: 1.3em, stroke: (bottom: hairline))

// A name or an ID keeps its own quotation marks, and breaks anywhere if it is very long.
#let verbatim(body) = {
  set smartquote(enabled: false)
  show regex("[!-~]{31,}"): word => word.text.clusters().map(box).join()
  body
}

// Each field is a label, a width and a value.
#let details(..fields) = block(sticky: true, width: 100%, stroke: (y: 0.6pt), inset: (y: 0.65em), {
  let rows = if large { (fields.pos().slice(0, 1), fields.pos().slice(1)) } else { (fields.pos(),) }
  for row in rows {
    grid(
      columns: row.map(field => field.at(1)),
      column-gutter: 1.8em,
      row-gutter: 0.5em,
      align: bottom,
      ..row.map(field => note(field.first())),
      ..row.map(field => text(size: 1.1em, verbatim(field.last()))),
    )
  }
})

// A problem's heading, stem and first part. As a block of their own they still move together when
// the whole problem is too long to.
#let opening(kept: false, body) = block(sticky: kept, width: 100%, above: 1.7em, body)

#let problem(number, title, points) = block(sticky: true, above: 1.7em, below: 0.8em, grid(
  columns: (1fr, auto),
  column-gutter: 1em,
  align: bottom,
  heading(level: 2)[#box(width: indent / 1.1)[#number.]#title],
  note(points),
))

// Sticky, so that it shares a page with what follows.
#let stem(body) = block(sticky: true, width: 100%, below: 1.1em, body)

// A plot that students read values from is larger.
#let plot(svg, alt, read: false) = align(center, image(
  bytes(svg), alt: alt, width: if large { 100% } else if read { 125mm } else { 105mm },
))

#let bubble(letter, square: false) = box(
  width: 1.25em,
  height: 1.25em,
  baseline: 0.3em,
  radius: if square { 0.1em } else { 50% },
  stroke: hairline,
  align(center + horizon, text(size: 0.8em, letter)),
)

#let choices(columns, square: false, ..items) = block(above: 0.7em, grid(
  columns: (auto, 1fr) * columns,
  column-gutter: 0.5em,
  row-gutter: 0.5em,
  align: horizon,
  ..items.pos().map(((letter, body)) => (bubble(letter, square: square), body)).flatten(),
))

#let answer(width, instruction) = block(width: width, {
  rect(width: 100%, height: if compact { 1.7em } else { 2.1em }, stroke: 0.6pt)
  if instruction != none { block(above: 0.35em, note(instruction)) }
})

// `aside` stands to the right of the question. A part that is `kept` shares a page with the next,
// and only a `long` one may be split.
#let part(letter, aside: none, kept: false, long: false, body) = block(breakable: long, sticky: kept, grid(
  columns: (indent, 1fr, auto),
  column-gutter: (0em, if aside == none { 0em } else { 1.2em }),
  [(#letter)], body, aside,
))

// Room to work: the least that a part gets, and its share of what is left of the page.
#let room(least) = if not compact { v(1fr); v(least) }

#let answer-grid(columns, ..cells) = {
  block(sticky: true, above: 1.2em)[
    == Answers
    #note[Only the answers in this grid are marked.]
  ]
  grid(
    columns: (2em, 1fr) * columns,
    align: (right + horizon, left + horizon),
    column-gutter: 0.6em,
    row-gutter: 0.5em,
    ..cells,
  )
}

// `keys` is every how many columns one holds the values to look up.
#let reference(title, remark, keys, head, ..cells) = block(breakable: false, above: 1.3em, {
  heading(level: 2, title)
  block(spacing: 0.6em, note(remark))
  set text(size: if large { 15pt } else { 8.5pt }, top-edge: 0.64em)
  table(
    columns: (1fr,) * head.len(),
    align: center,
    inset: (x: 0pt, y: if leaf == "letter" { 0.16em } else { 0.2em }),
    stroke: (x, y) => if keys == head.len() and x == 1 or x > 0 and calc.rem(x, keys) == 0 {
      (left: hairline)
    },
    fill: (x, y) => if y > 0 and calc.rem(y, 2) == 0 { shade },
    table.hline(stroke: 0.7pt),
    table.header(..head.map(cell => table.cell(inset: (y: 0.4em), strong(cell)))),
    table.hline(stroke: hairline),
    ..cells,
    table.hline(stroke: 0.7pt),
  )
})

// A formula among figures: its fractions at full size, and not in bold.
#let legible(body) = {
  show math.equation: set text(weight: "thin", top-edge: "bounds", bottom-edge: "bounds")
  show math.frac: math.display
  body
}

#let result(body) = block(fill: shade, inset: (x: 0.5em), outset: (y: 0.3em), legible(strong(body)))

#let marking(whose, head, long: false, ..cells) = block(breakable: large or long, above: 1.3em, {
  heading(level: 2, verbatim(whose))
  set text(size: if large { 14pt } else { 8pt })
  set par(leading: 0.4em)
  show: legible
  table(
    columns: (auto,) * (head.len() - 1) + (1fr,),
    inset: (x: 0.4em, y: 0.28em),
    stroke: none,
    fill: (x, y) => if calc.odd(y) { shade },
    table.header(..head.map(strong)),
    table.hline(stroke: hairline),
    ..cells,
  )
})
