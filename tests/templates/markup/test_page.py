from xml.etree.ElementTree import fromstring

from templates.markup.html import MATHML
from templates.markup.page import maths_font, render_page, with_figures


def test_a_page_carries_the_whole_font_only_for_rare_symbols():
    common = maths_font(MATHML.block(r"王 ✓ $\mathbb{E}\sum \sqrt{\bar x} \le \varphi \to \infty$"))
    whole = maths_font(MATHML.block(r"$\mathbf{x} \subseteq y$"))
    assert len(common) < 45_000 < len(whole) < 120_000


def test_a_page_with_no_maths_carries_no_font():
    assert "@font-face" not in render_page("markup/page.html")


def test_a_formula_keeps_its_full_stop_on_its_own_line():
    page = fromstring(with_figures("So $x$ is $y$. Then $$z$$.", ()))
    assert ["".join(span.itertext()) for span in page.iter("span")] == ["y."]
