import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from problems.errors import UserError
from templates.markup.checking import check_markup
from templates.markup.html import MATHJAX, MATHML, MATHML2
from templates.markup.latex import LATEX
from templates.markup.parse import extract_values, tree
from templates.markup.plain import PLAIN
from templates.markup.typst import TYPST
from tests.support import ROOT

WRITERS = [MATHML, MATHML2, MATHJAX, PLAIN, TYPST, LATEX]
PROSE = [
    *("1", "20", "3.5", "0", "1.", "7)", "a", "é", " ", " ", "  ", "\n", "\n\n", "\n   "),
    *("*", "**", "_", "`", "``", "```", "~~~", "- ", "+ ", "> ", "# ", "---", "|", "\\", "\t"),
    *("{", "}", "[", "]", "](", ")", "<", ">", "&", "&#", "&#x", ";", ".", "http://a/", "@b.c"),
    "\n|1|a|\n|-|-:|\n",
]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map("".join)


def words(xhtml):
    return "".join(fromstring(f"<div>{xhtml}</div>").itertext())


@settings(max_examples=400)
@given(texts(PROSE))
def test_the_cached_route_equals_parsing_the_text_itself(text):
    for writer in (MATHML, PLAIN, TYPST, LATEX):
        cached, direct = writer.block(text), writer._document(tree(text), False, str)
        assert cached.replace("\\.", ".") == direct.replace("\\.", ".")  # the same to Typst


@settings(max_examples=400)
@given(texts(["$", "$", "$x$", "x", "5", " ", "\\$", "+", "\n", "(", "."]))
def test_formulas_are_found_where_dollarmath_finds_them(text):
    text = "a" + text.replace("$$", "$ $").replace("$$", "$ $").replace("\n", "\na")
    parser = MarkdownIt().use(dollarmath_plugin, allow_space=False, allow_digits=False)
    tokens = parser.parseInline(text)[0].children
    expected = [f"${token.content}$" for token in tokens if token.type == "math_inline"]
    assert [value for value in extract_values(text)[1] if value[0] == "$"] == expected


@given(texts([*PROSE, "$", "$$", "$x$", "![a](figure:f)", "\ufdd0", "\ufdd2", "\x0c", "&#12;"]))
def test_any_text_gives_well_formed_xhtml_or_a_message(text):
    try:
        written = [writer.block(text) for writer in WRITERS]
    except UserError as error:
        assert "cannot be shown" in str(error)
    else:
        assert not set("".join(written)) & set("\ufdd0\ufdd1\ufdd2")
        for xhtml in written[:3]:
            words(xhtml)


def test_variants_that_differ_in_numbers_and_formulas_share_a_skeleton():
    text = "Risk {0}, so $x = {0}$.\n\n| a |\n|-|\n| {0} |\n\n![At {0}](figure:f)"
    assert extract_values(text.format(20))[0] == extract_values(text.format("137.25"))[0]


@pytest.mark.parametrize(
    "text", ["It costs $5 and $10.", "From $5-$10 each", "A $ sign and $ another", "5$ or 6$"]
)
def test_prices_stay_text(text):
    assert MATHML.inline(text) == text


def test_a_bar_in_a_formula_keeps_the_cells_of_its_row():
    table = "| $E|D|$ | n |\n|:-|-:|\n| $P(A|B)$ | 5 |\n| $\\bar x$ | 1000 |"
    assert PLAIN.block(table).splitlines() == [
        "E|D|        n",
        "──────   ────",
        "P(A|B)      5",
        "x̄        1000",
    ]


def test_raw_html_stays_text():
    text = '<script>alert(1)</script> <img src="x"> [a](javascript:alert(1))'
    assert words(MATHML.block(text)) == text


def test_a_links_address_arrives_whole_in_well_formed_xhtml():
    link = fromstring(MATHML.inline("[data](https://example.org/get?set=a&copy=b)"))
    assert link.attrib == {"href": "https://example.org/get?set=a&copy=b"}


def test_dollars_in_code_stay_text():
    assert MATHML.inline("`d$x + d$y` and $z$").startswith("<code>d$x + d$y</code> and <math")
    assert PLAIN.block("~~~\n$x_1$ 2\n~~~") == "    $x_1$ 2"


@pytest.mark.parametrize("source", ["http://example.org/a.png", "../key.png", "/etc/hosts"])
def test_no_picture_comes_from_outside_the_problem(source):
    for writer in WRITERS:
        with pytest.raises(UserError, match="figure:NAME"):
            writer.block(f"![a]({source})")


def test_the_caller_shows_a_figure_as_a_block_of_its_own():
    text = r"See ![$E[T_1]$ at 2.5](figure:f2) here"
    shown = MATHML.block(text, lambda name, alt: f"<div>{name}: {alt}</div>")
    assert shown == "<p>See </p><div>f2: E[T₁] at 2.5</div><p> here</p>"
    assert check_markup(text) == {"f2"}


def test_a_display_may_span_lines_that_look_like_markdown():
    text = "So\n$$\na\n- b\n+ c * d * e\n$$\nholds."
    assert MATHJAX.block(text) == r"<p>So \[a - b + c * d * e\] holds.</p>"
    assert PLAIN.block(text) == "So\n    a − b + c ∗ d ∗ e\nholds."


def test_a_display_in_a_quotation_loses_the_quotation_marks():
    shown = MATHJAX.block("> $$\n> a\n> + b\n> $$")
    assert shown == r"<blockquote><p>\[a + b\]</p></blockquote>"


def test_mathjax_gets_escaped_tex():
    assert MATHJAX.inline(r"$a<b \&c$") == r"\(a&lt;b \&amp;c\)"


def test_lists_keep_their_numbers_and_nesting_as_text():
    assert PLAIN.block("3. a 1\n4. b\n   - *c*") == "3. a 1\n4. b\n\n   • c"


def test_latex_text_has_no_live_character():
    assert LATEX.text(r"\x{#1} 5% a_b & $ ~^") == (
        r"\textbackslash{}x\{\#1\} 5\% a\_b \& \$ \textasciitilde{}\textasciicircum{}"
    )


def test_plain_text_needs_no_template_engine():
    code = "import sys; from templates.markup.plain import PLAIN; PLAIN.block('$x$')\n"
    code += "assert not {'jinja2', 'typst', 'numpy'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
