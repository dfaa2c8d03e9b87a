import pytest

from problems.errors import UserError
from tests.problems.written import variant

HEADER = """
[draw]
n = [12]
d = [-3]
q = ["1/3"]
rho = [0.1]
xs = [[1, -2]]
word = ["claims"]
[let]
root = "sqrt(n)"
[parts.m]
ask = "How much?"
answer = "n - d*q^2"
"""


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("$x^<< n >>$ and $x_<< n >>$", "$x^{12}$ and $x_{12}$"),
        (r"$\frac{1}{3} = << q >> \approx 0.3$", r"$\frac{1}{3} \approx 0.3$"),
        (r"$$\$2^<< n >> + << d >>^2$$", r"$$\$2^{12} + (-3)^2$$"),
        (r"\$5, a_<< n >> and $x^<< n >>$", r"\$5, a_12 and $x^{12}$"),
        ("_<< word >>_", "_claims_"),
        ("$<< n >> - << d >>$", "$12 - (-3)$"),
        ("$<< d >>^2 = << d >>$", "$(-3)^2 = -3$"),
        ("It is << d >>, or << n >> - << d >>.", "It is −3, or 12 - (−3)."),
        ("$<< q >>^2$ or << q >>", r"$\left(\frac{1}{3}\right)^2$ or 1/3"),
        ("$0<% for x in xs %> + << x >><% endfor %>$", "$0 + 1 + (-2)$"),
        ("<< 'yes' if rho == 0.1 else 'no' >>", "yes"),
        ("<< root >>, << root | fixed(1) >>, << rho | percent >>%", "3.4641, 3.5, 10%"),
        ("It wraps before\n<< n >>. Then more.", "It wraps before 12. Then more."),
        (r"$n << '\times' if n > 1 else '\;' >> 2$", r"$n \times 2$"),
        (r"""$<% for x in ['\nu', "\\rho"] %><< x >><% endfor %>$""", r"$\nu\rho$"),
        (r"<< 'the model\'s' >> $\tau$", r"the model's $\tau$"),
        ("a\n<% if n > 1 %>\nb\n<% endif %>\nc", "a\nb\nc"),
    ],
)
def test_a_number_reads_right_wherever_it_lands(text, filled):
    assert variant(HEADER, text).stem == filled


def test_a_solution_prints_the_answers_own_formula():
    assert variant(HEADER, solution="$<< m | steps >>$").solution == (
        r"$n - d\,q^{2} = 12 - (-3) \times \left(\frac{1}{3}\right)^{2}"
        r" = \frac{37}{3} \approx 12.33$"
    )


def test_the_question_cannot_show_an_answer():
    with pytest.raises(UserError, match="would show the answer"):
        variant(HEADER, "It is << m >>.")


def test_given_numbers_are_those_that_the_question_shows():
    assert variant(HEADER, "<< n >> <% if d < 0 %><< xs >><% endif %>").given == (-2, 1, 12)
