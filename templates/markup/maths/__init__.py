"""LaTeX formulas: to MathML by math-core, and from that to Unicode, Typst and speech."""
