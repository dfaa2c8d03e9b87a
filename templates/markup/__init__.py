r"""The key's Markdown and figures, in each format's own language.

A writer has `block(text, figure)`, `inline(text, figure)` for a phrase with no paragraph round it,
`formula(tex, display)`, and `text(plain)`, which escapes. Each returns a plain `str`, and raises
`UserError` for what it cannot show. `figure(name, alt)` returns whatever shows that figure, as a
block; by default the alt text stands in for it.

    html.MATHML    XHTML with MathML Core, for browsers
    html.MATHML2   the same in the older MathML that QTI's schemas take, with no `style`
                   (MATHML2_RULED gives table cells their own borders, for a page with no styles)
    html.MATHJAX   XHTML with \(…\) and \[…\]
    plain.PLAIN    Unicode text, which imports no Jinja2
    typst.TYPST    Typst markup, with alt text on each formula; `typst.string` makes a literal
    latex.LATEX    LaTeX, given amsmath, amssymb, booktabs, color and hyperref

    checking.check_markup(text)   raises what any writer would, and returns the figures' names
    figures.svg(figure, alt)      an SVG element, for a page or a file of its own
    figures.png(figure)           the same on white, `plot.WIDTH` by `HEIGHT` CSS pixels
    page.render_page(name, …)     fills a template that extends "markup/page.html": a page that
                                  needs no other file, with the maths font and base styles
"""
