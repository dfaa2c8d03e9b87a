"""The delimiters of Jinja2 tags, and of maths in Markdown."""

from typing import Any

# For languages in which braces have a meaning: problem files, Typst and TeX.
JINJA_DELIMITERS: dict[str, Any] = {
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "block_start_string": "<%",
    "block_end_string": "%>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}
# For `re.VERBOSE | re.DOTALL`. Pandoc's rule tells a formula from two prices: no space just inside
# the dollars, and no digit just outside.
MATHS = r"""
      \$\$ (?>(?: [^$\\\n]++ | \\. | \n(?![ \t]*\n) | \$(?!\$) )+) \$\$
    | \$ (?<![0-9]\$) (?!\s) (?>(?: [^$`\\\n]++ | \\. | \n(?![ \t]*\n) )+) (?<!\s) \$ (?![0-9])
"""
