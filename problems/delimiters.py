"""Where a tag, and a formula, begins and ends."""

from typing import Any

# Jinja2's, where braces are taken: in problem files, Typst and TeX.
ANGLES: dict[str, Any] = {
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
