"""What an instructor gets wrong, and what a hostile file tries. Each gets a line and a fix."""

from itertools import count

import pytest

from problems.errors import UserError
from problems.file.location import Location
from problems.runtime import time_limit
from riskdrill import generate, previewing
from tests.problems.starter import STARTER, edited, line_of

TITLE, RANGE = '"The better of two forecasts"', "40..200 step 5"
ANSWER, REQUIRE, LET = "R - sigma/sqrt(pi)", "sigma <= R/8", "sigma^2"
ASK, STEM, KEY = "Find the optimism", "The lower score is reported.", 'quantity = "optimism"'


@pytest.fixture
def drawn(tmp_path):
    def draw(content):
        path = tmp_path / "my.md"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return previewing.draw(str(path), "1", "number")

    return draw


SLIPS = [
    (TITLE, "Two forecasts", 'in "quotes"'),
    (TITLE, "“Two forecasts”", "straight quotes"),
    ("title =", "title\xa0=", "non-breaking"),
    ("title =", "titel =", "Did you mean 'title'"),
    ("the expected value", "the model's value", "triple quotes"),
    (", say =", ",\n say =", "on one line"),
    ("[parts.o]", "[parts.m]", "used twice"),
    ("[parts.o]", "[part.o]", "Did you mean 'parts'"),
    ("[parts.o]", "[parts.1b]", "start with a letter"),
    ("[parts.o]", "[parts.R]", "is taken"),
    ("[draw]", 'difficulty = "simple"\n[draw]', "easy, hard, medium"),
    ("variance =", 'require = "R > 50"\nvariance =', "above the first"),
    (KEY, "integer = True", "lower case"),
    (KEY, 'points = "2"', "expected a number"),
    (KEY, "tolerance = 0.1", "unknown key.*slack"),
    (KEY, 'quantity = "optimsm"', "Did you mean 'optimism'"),
    *((ASK, f"Find ${tex}$", "single quotes") for tex in (r"\sigma", r"\tau", r"\rho", r"a \ne b")),
    (ASK, "Find << m >>", "would show the answer"),
    (ASK, r"Find $\\frac{<< R >>}{2$", "cannot be shown"),
    ("The lower of two", r"$\\foo$", "unknown command"),
    *((RANGE, text, '"20..200 step 5"') for text in ("40-200", "0...5", "40..200 by 5", "1..R")),
    *((RANGE, text, "low end to its high end") for text in ("200..40", "1..9 step 0")),
    (RANGE, "1..1000000000", "larger step"),
    (f'"{RANGE}"', "[]", "at least one"),
    (ANSWER, "R - sgima", "Did you mean 'sigma'"),
    (ANSWER, "R - 2sigma", r"products with \*"),
    (ANSWER, "sigma(R + 1)", r"product needs \*"),
    (ANSWER, "R - (sigma", "close every bracket"),
    (ANSWER, "e^2", "exp"),
    (ANSWER, "R - o", "m needs o needs m"),
    (REQUIRE, "sigma = 2", "compare with =="),
    (REQUIRE, "sigma > R", "Loosen it"),
    *((STEM, text, "close << with >>") for text in ("<< R", "<< R >", "$a << b$", "<% if R")),
    (STEM, "<% if R > 1 %>", "close each"),
    (STEM, "{{ R }}", "write << R >>"),
    (STEM, "<< risk >>", "not in .draw."),
    (STEM, "<< R + 1 >>", "Name the formula in .let."),
    (STEM, "<< R | round(2) >>", "no such filter.*fixed"),
    *((STEM, f"<< {tag} >>", "wrong kind") for tag in ("R | fixed", "R | fixed(2.5)", "R[3]")),
    (STEM, r"$\sigmaa$", "unknown command"),
    (STEM, "$5%$", r"write \\%"),
    *((STEM, text, "outside maths") for text in (r"$ \tau $", r"\(x\)", r"\[ x^2 \]", r"$\tau")),
    (STEM, "![plot](plot.png)", "only its own figures"),
    (STEM, "![plot](figure:plot)", "Add it to the header"),
]
ATTACKS = [
    (LET, "__import__('os').getcwd()", "not something a formula can hold"),
    (LET, "open('my.md')", "no function 'open'"),
    (LET, "R.__class__", "not something"),
    (LET, "[x for x in [1]]", "not something"),
    (LET, "variance", "variance needs variance"),
    (LET, "9^9^9^9", "too large"),
    (LET, "item*10^10", "text or a list"),
    (LET, "prod([10^10, item])", "text or a list"),
    (LET, "prod(cycle([prod(cycle([7^1000], 1000))], 1000))", "too large"),
    (LET, "*".join(["(" + "*".join(["(3^600/7^99)^4"] * 15) + ")"] * 15), "too large"),
    (LET, "cycle(cycle([1], 1000), 1000)", "number of copies"),
    (LET, "1+" * 1900 + "1", "at most 60 deep"),
    ("variance =", "a." * 40_000 + "a =", "too many dots"),
    (STEM, "<< ''.__class__ >>", "names of their own"),
    (STEM, "<< R['__class__'] >>", "wrong kind"),
    (STEM, "<< R | attr('real') >>", "no such filter"),
    (STEM, "<< self >>", "not in .draw."),
    (STEM, "<< 'x' * 10**10 >>", "no arithmetic"),
    (STEM, "<% for x in [(R, R)] %><% endfor %>", "only constants"),
    (STEM, "<< [1] | zip([2]) | zip([3]) >>", "cannot hold lists"),
    (STEM, f"<% for x in '{'x' * 99}' %>" * 9 + "<% endfor %>" * 9, "more than 5,000 times"),
    (STEM, r"$\def\x{\x\x}\x$", "may not define commands"),
    (STEM, r"$\input{my.md}$", "unknown command"),
    *(
        (STEM, tag, "can only show values")
        for tag in (
            "<< lipsum() >>",
            "<% include 'my.md' %>",
            "<% set x = 1 %>",
            "<% macro f() %><% endmacro %>",
        )
    ),
]


@pytest.mark.parametrize(("old", "new", "fix"), SLIPS + ATTACKS, ids=lambda text: ascii(text[:20]))
def test_the_message_names_the_file_the_line_and_the_fix(drawn, old, new, fix):
    with pytest.raises(UserError, match=rf"^\S*my\.md, line {line_of(old)}\b.*{fix}"):
        drawn(edited(old, new))


@pytest.mark.parametrize(
    ("source", "fix"),
    [
        ("", "starts with a header"),
        (STARTER.replace("+++", "---"), r"a line \+\+\+"),
        (edited("+++\nTwo", "Two"), r"a second line \+\+\+"),
        (edited("## Solution", ""), "add a line `## Solution`"),
        (edited('answer = "R - m"', ""), "add the missing key: answer"),
        (edited(STEM, "<< R >>" * 501), "500 tags"),
        (edited(STEM, f"<< {'9' * 9000} >>"), "too long"),
        (edited(STEM, "<% if R %>" * 200 + "<% endif %>" * 200), "nested too deeply"),
        (edited(f'"{LET}"', "[" * 40_000), "not valid TOML"),
        (edited(LET, "cycle([item], 1000)"), "longer than 5,000"),
        (STARTER + "x" * 100_000, "limit of 100 kB"),
    ],
    ids=lambda text: ascii(text[-20:]),
)
def test_a_fault_of_a_whole_section_names_the_file_and_the_fix(drawn, source, fix):
    with pytest.raises(UserError, match=rf"my\.md.*{fix}"):
        drawn(source)


@pytest.fixture
def ticks(monkeypatch):
    """A clock that moves on by a millisecond whenever it is read."""
    ticks = count(step=0.001)
    for clock in ("thread_time", "monotonic"):
        monkeypatch.setattr(time_limit, clock, lambda: next(ticks))
    return ticks


def test_endless_work_is_stopped_at_the_formula_that_does_it(drawn, ticks):
    heavy = "+".join(["sum(cycle([R], 1000)*cycle([R], 1000)*cycle([R], 1000))"] * 40)
    with pytest.raises(UserError, match=rf"line {line_of(REQUIRE)} .*limit of 1.5 s"):
        drawn(edited(REQUIRE, f"{heavy} < 0"))


@pytest.mark.parametrize(("outer", "inner"), [(30, 2), (2, 30)])
def test_the_earlier_of_two_nested_limits_stops_the_work_and_is_named(ticks, outer, inner):
    location, limit = Location("my.md", ""), time_limit.time_limit
    with (
        pytest.raises(UserError, match="limit of 2 s"),
        limit(location, outer),
        limit(location, inner),
    ):
        while True:
            time_limit.check_time()
    assert next(ticks) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_draws_the_same_however_it_was_saved(drawn, encoding, newline):
    source = edited(STEM, "The café’s lower score – in € – is reported.")
    assert drawn(source.replace("\n", newline).encode(encoding)) == drawn(source)


@pytest.mark.parametrize(
    "edit", [('"[R, R]"', '["R", "R"]'), (ANSWER, "R – sigma/sqrt(pi)"), ("+++", "\n+++ ")]
)
def test_a_natural_other_spelling_means_the_same(drawn, edit):
    assert drawn(edited(*edit)) == drawn(STARTER)


def test_text_that_cannot_be_shown_is_refused_before_a_key_is_written(tmp_path):
    problem, exam, out = tmp_path / "my.md", tmp_path / "exam.toml", tmp_path / "out"
    problem.write_text(edited(STEM, r"<% if R > 150 %>$\oops$<% endif %>"), "utf-8")
    exam.write_text("title = 'Quiz'\ninstructions = '$\\oops$'", "utf-8")
    with pytest.raises(UserError, match=rf"my\.md, line {line_of(STEM)}: .*oops"):
        generate(out, problems=[problem], seed=1, formats="none")
    with pytest.raises(UserError, match=r"exam\.toml, line 2 .*oops"):
        generate(out, exam=exam, seed=1, formats="none")
    assert not (out / "instructor/key.jsonl").exists()


def test_quotations_nested_too_deeply_for_a_pdf_are_refused(drawn):
    with pytest.raises(UserError, match=r"my\.md.*at most 10 within one another"):
        drawn(edited(STEM, "\n\n" + "> " * 11 + "Deep."))


def test_latex_that_a_tag_puts_outside_maths_is_traced_to_that_tag(drawn):
    with pytest.raises(UserError, match=f"line {line_of('The optimism is')}: .*outside maths"):
        drawn(edited("$<< o | working >> << o | equals >>$", "<< m | working >>"))


def test_a_message_has_the_path_as_typed_and_a_key_has_none(tmp_path):
    path = tmp_path / "week 1" / "my.txt"
    path.parent.mkdir()
    path.write_text(STARTER, "utf-8")
    generate(tmp_path / "out", problems=[path], students=1, seed=1, formats="none")
    assert b"week 1" not in (tmp_path / "out/instructor/key.jsonl").read_bytes()
    path.write_text(edited(LET, "1/0"), "utf-8")
    with pytest.raises(UserError, match=r"week 1.my\.txt, line"):
        previewing.draw(str(path), "1", "number")


def test_time_spent_waiting_for_the_processor_does_not_count(monkeypatch):
    hours = count(step=3600)
    monkeypatch.setattr(time_limit, "monotonic", lambda: next(hours))
    with time_limit.time_limit(Location("my.md", "")):
        time_limit.check_time()
    assert next(hours) == 7200
