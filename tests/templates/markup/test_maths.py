import io
import math
import re
import shutil
import subprocess
from xml.etree.ElementTree import fromstring

import pytest
import typst
from hypothesis import assume, given
from hypothesis import strategies as st
from lxml import etree
from pypdf import PdfReader

from problems.errors import UserError
from templates.markup.checking import check_markup
from templates.markup.html import MATHJAX, MATHML, MATHML2
from templates.markup.latex import LATEX
from templates.markup.maths.layout import layout
from templates.markup.maths.speech import spoken
from templates.markup.maths.typst import typst_maths
from templates.markup.maths.unicode import unicode
from templates.markup.plain import PLAIN
from templates.markup.typst import TYPST
from tests.support import SHARED, require

NUMERIC = [*"12349.-", "x^", "x_", r"\frac", r"\sqrt", "{,}", r"\{", r"\text{12}", "{25}"]
UNICODE = {
    r"E[\min_j T_j] = 100 - \frac{10}{\sqrt{\pi}}": "E[minⱼ Tⱼ] = 100 − 10/√π",
    r"\frac{a+b}{2\sqrt\pi}": "(a + b)/(2√π)",
    r"\tfrac12 x + 2\dfrac{a}{b}": "(1/2)x + 2(a/b)",
    r"\frac{\frac ab}{\frac cd}": "(a/b)/(c/d)",
    r"\frac{\log M}{t}": "(log M)/t",
    r"\sqrt2\,\tau \ne \sqrt{2\tau}": "√2·τ ≠ √(2τ)",
    r"\sqrt[3]{x} - \sqrt[n]{x+1}": "∛x − ⁿ√(x + 1)",
    r"e^{-x^2/2} (1-p)^{M-1} 10^{-3}": "e^(−x²/2)(1 − p)^(M−1)·10⁻³",
    r"\left(\frac23\right)^M": "(2/3)^M",
    r"x^12": "x¹·2",
    r"\bar x, \hat R_J, \tilde\theta, f'(x)": "x̄, R̂_J, θ̃, f′(x)",
    r"J = \arg\min_j T_j": "J = arg minⱼ Tⱼ",
    r"\operatorname{Var}(X) \le \mathbb{E}[X^2]": "Var(X) ≤ 𝔼[X²]",
    r"\sum_{j=1}^n x_j": "∑ⱼ₌₁ⁿ xⱼ",
    r"\int_{-\infty}^\infty x\,\varphi(x)\,dx": "∫_(−∞)^∞ x φ(x) dx",
    r"\prod_{\substack{j \\ k}} p": "∏_(j; k) p",
    r"\binom{n}{k}": "(n choose k)",
    r"\begin{cases} 1 & x > 0 \\ 0 & \text{otherwise} \end{cases}": "{1, x > 0; 0, otherwise}",
    r"\begin{pmatrix} 1 & \rho \\ \rho & 1 \end{pmatrix}": "(1, ρ; ρ, 1)",
    r"\begin{aligned} a &= b \\[2pt] &+ c \end{aligned}": "a = b; + c",
    r"\begin{split} a &= b \end{split}": "a = b",
    r"\begin{align*} \argmin_j \bm x &\lt y \in \R \end{align*}": "arg minⱼ 𝒙 < y ∈ ℝ",
    r"1{,}000{,}000 \times 5\%": "1,000,000 × 5%",
    r"3 - (-2) \cdot -1": "3 − (−2)·−1",
    r"P(A \mid B), \quad x \in \{1, \dots, M\}": "P(A ∣ B),  x ∈ {1, …, M}",
    r"\varepsilon_j \overset{\text{iid}}{\sim} N(0, \sigma^2)": "εⱼ ∼(iid) N(0, σ²)",
    r"\text{gap to best} = \left| -a \right|": "gap to best = |−a|",
    r"|-a| - b": "|−a| − b",
    r"\underbrace{a+b}_{c} + \boxed{\textbf{d}}": "(a + b) [c] + d",
    r"\displaystyle\max_k \color{red} x\!y": "maxₖ xy",
    r"\text{5\% of \#b \$ \& <c>} \# \_": "5% of #b $ & <c>#_",
}
EVERYTHING = "\n\n".join(
    [
        *(f"${tex}$ and $${tex}$$" for tex in UNICODE),
        "# Head\n\n| a | $b$ |\n|-|-|\n| [1] | |\n\n---",
        "1. `c`\\\n   *d*\n   - [e](http://e.org/?a=1&b#c)\n\n> f\n\n```\n{g}\n\n  h\n```",
    ]
)


@pytest.mark.parametrize(("tex", "expected"), UNICODE.items())
def test_a_formula_reads_as_unicode(tex, expected):
    assert unicode(tex) == expected


def test_displayed_working_is_aligned_at_its_relations():
    tex = r"\begin{aligned} E[T] &= a + b \\ &= 3 \end{aligned}"
    assert unicode(tex, display=True) == "E[T] = a + b\n     = 3"


def compound(inner):
    def two(form, operation):
        return st.tuples(inner, inner).map(
            lambda pair: (form % (pair[0][0], pair[1][0]), operation(pair[0][1], pair[1][1]))
        )

    def one(form, operation):
        return inner.map(lambda each: (form % each[0], operation(each[1])))

    return st.one_of(
        two(r"\frac{%s}{%s}", lambda a, b: a / b),
        two(r"\frac{%s + 1}{2 + %s}", lambda a, b: (a + 1) / (2 + b)),
        two(r"\frac{2}{3\left(%s\right)}\left(%s\right)", lambda a, b: 2 / (3 * a) * b),
        two(r"\left(%s + %s\right)", lambda a, b: a + b),
        two(r"\sqrt{%s}\sqrt{%s}", lambda a, b: math.sqrt(a * b)),
        two(r"\sqrt{%s}\,\frac{1}{%s}", lambda a, b: math.sqrt(a) / b),
        one(r"\sqrt{%s}\,\pi", lambda a: math.sqrt(a) * math.pi),
        one(r"\sqrt{%s}^2", lambda a: a),
        one(r"{%s}^{-1}", lambda a: 1 / a),
        one(r"2^{\frac{1}{1 + %s}}", lambda a: 2 ** (1 / (1 + a))),
    )


def evaluated(text):
    """Read as a person would: a root takes the next number or bracket, and the rest is Python."""
    while "√" in text:
        start = text.rindex("√") + 1
        end = start + len(re.match(r"[0-9.]*π?" if text[start] != "π" else "π", text[start:])[0])
        while end == start or text[start:end].count("(") > text[start:end].count(")"):
            end += 1
        text = f"{text[: start - 1]}(({text[start:end]})**.5){text[end:]}"
    for old, new in {"⁻¹": "**-1", "²": "**2", "^": "**", "·": "*", "−": "-"}.items():
        text = text.replace(old, new)
    text = re.sub(r"(?<=[0-9)π]) ?(?=[(π])", "*", text)
    return eval(text, {"π": math.pi})


@given(st.recursive(st.sampled_from([("2", 2), ("0.5", 0.5), (r"\pi ", math.pi)]), compound))
def test_unicode_keeps_a_formulas_value(case):
    tex, value = case
    assume(len(tex) < 300)
    assert evaluated(unicode(tex)) == pytest.approx(value)


@given(st.lists(st.sampled_from(NUMERIC), min_size=1, max_size=6).map("".join), st.booleans())
def test_formulas_that_differ_in_digits_are_each_typeset_and_spoken_as_themselves(tex, display):
    try:
        row = layout(tex, display)
    except UserError:
        return
    written = TYPST.formula(tex, display)
    assert f'alt: "{spoken(row)}", ${typst_maths(row, display)}$' in written


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{\sigma}{2} \le \bar x^2", "sigma over 2 is at most x bar squared"),
        (r"\frac{a+b}{c}", "the fraction a plus b over c end fraction"),
        (r"\sqrt{2\log M}", "the square root of 2 log of M end root"),
        (r"\sum_{j=1}^M T_j", "the sum from j equals 1 to M of T sub j"),
        (r"\Phi(-z)", "capital phi open paren minus z close paren"),
        (r"|D|", "the absolute value of D end absolute value"),
        (r"\lim_{n\to\infty} a", "lim as n tends to infinity of a"),
    ],
)
def test_a_formula_is_spoken_in_english(tex, expected):
    assert spoken(layout(tex, False)) == expected


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\input{/etc/hosts}", "unknown command"),
        (r"\href{http://example.org}{x}", "unknown command"),
        (r"\frac{1}{", "cannot be shown"),
        (r"5% + 1", r"write \\%"),
        (r"a = 1 \\ b = 2", "aligned"),
        (r"\begin{align} a \tag{1} \end{align}", "not numbered"),
        (r"\newcommand{\x}{y}\x", "define"),
        ("x+" * 2000 + "x", "limit of 3,000"),
    ],
)
def test_every_format_refuses_an_unsound_formula(tex, reason):
    for writer in (MATHML, MATHML2, MATHJAX, PLAIN, TYPST, LATEX):
        with pytest.raises(UserError, match=reason):
            writer.block(f"${tex}$")


@pytest.mark.parametrize("tex", [r"\breve x", r"\sqrt" * 500 + " x", "x^{" * 700 + "}" * 700])
def test_checking_refuses_what_paper_cannot_show(tex):
    with pytest.raises(UserError, match="cannot be shown"):
        check_markup(f"${tex}$")


def test_a_long_formula_may_wrap_only_outside_brackets():
    tex = r"P(T = 1) = \frac{a = b}{c} \approx \left(x < y\right) \qquad z"
    steps = fromstring(MATHML.formula(tex))
    assert ["".join(step.itertext()) for step in steps] == ["P(T=1)", "=a=bc", "≈(x<y)", "z"]


def test_the_older_mathml_is_valid_mathml_2():
    path = SHARED / "lms/schemas/web/www.w3.org/Math/XMLSchema/mathml2/mathml2.xsd"
    require(path.exists(), "the MathML 2 schema is not here")
    schema = etree.XMLSchema(etree.parse(path))
    for tex in [*UNICODE, r"\bigl(x\bigr)\hspace{1cm}\cancel{x}\phantom{y}\xrightarrow{p}"]:
        for display in (False, True):
            written = MATHML2.formula(tex, display)
            schema.assertValid(etree.fromstring(written))
            assert " style=" not in written


def pdf_of(markup):
    source = f'#set document(title: "t")\n#set page(width: auto)\n{markup}'
    pdf = typst.compile(source.encode(), pdf_standards="ua-1", ignore_system_fonts=True)
    return PdfReader(io.BytesIO(pdf))


def test_everything_compiles_with_latex(tmp_path):
    require(shutil.which("pdflatex"), "needs pdflatex")
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,booktabs,color,hyperref}"
    source = rf"{preamble}\begin{{document}}{LATEX.block(EVERYTHING)}\end{{document}}"
    (tmp_path / "a.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-500:]


def test_everything_compiles_as_accessible_pdf():
    pages = "".join(page.extract_text() for page in pdf_of(TYPST.block(EVERYTHING)).pages)
    assert "1,000,000" in pages.replace(" ", "")
    assert "otherwise" in pages


def test_text_stays_text_in_typst():
    text = r"#read(x) @a <b> $ // c /* d */ = e ~ f -- g ... [h] \ _i_ `j` http://k.org + 1."
    assert pdf_of(f"#emph[a]{TYPST.text('(' + text)}").pages[0].extract_text() == f"a({text}"
