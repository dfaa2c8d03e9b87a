"""Data as a table or a file, printed tables of critical values, and quantile conventions."""

import csv
import io
import re
from itertools import islice

import pytest

from grader.marking.variant_marks import mark_variant
from problems.errors import UserError
from problems.exam.settings import Credits
from problems.formula.tables import printed_table
from tests.problems.written import variant, variants

PART = '[parts.m]\nask = "?"\nanswer = "{}"'


def with_data(columns, stem):
    draws = "[draw]\nxs = [[1.5, -2, 30, 4]]\nwho = [['a, \"b\"', 'c|d', 'e', 'f']]"
    return variant(f"{draws}\n[data.d]\n{columns}\n{PART.format('sum(xs)')}", stem)


def marks(one, *typed):
    label = one.parts[0].label
    return [mark_variant(one, {label: text}, Credits())[0] for text in typed]


def verdicts(answer, *typed, top="", more=""):
    one = variant(f"{top}\n{PART.format(answer)}\n{more}")
    return [mark.verdict for mark in marks(one, *typed)]


def test_a_file_holds_every_digit_and_the_question_names_it():
    one = with_data('x = "xs"\n"Who, then" = "who"', "<< d | file >>")
    (file,) = one.files
    assert one.stem == file.name
    assert re.fullmatch(r"d-[0-9a-f]{6}\.csv", file.name)
    rows = list(csv.reader(io.StringIO(file.text)))
    assert rows[:3] == [["x", "Who, then"], ["1.5", 'a, "b"'], ["-2.0", "c|d"]]


def test_a_list_is_cut_into_numbered_columns():
    one = with_data('m = { values = "xs", columns = 2 }', "<< d | file >>")
    assert one.files[0].text == "m1,m2\n1.5,30\n-2.0,4\n"


def test_a_table_runs_down_or_across_and_needs_no_file():
    down = with_data('x = "xs"\nw = "who"', "<< d | table >>")
    assert down.stem.splitlines()[3] == r"| −2.0 | c\|d |"
    across = with_data('x = "xs"', "<< d | across >>")
    assert across.stem.splitlines()[0] == "| x | 1.5 | −2.0 | 30.0 | 4.0 |"
    assert down.files == across.files == ()


def test_a_long_row_is_cut_into_tables_that_lose_no_value():
    one = with_data('x = "seq(100, 140)"', "<< d | across >>")
    assert re.findall(r"\d+", one.stem) == [str(each) for each in range(100, 141)]
    assert one.stem.count("| x |") > 1


@pytest.mark.parametrize(
    ("columns", "stem", "message"),
    [
        ('x = "xs/7"', "<< d | file >>", r"line 7 \(data.d.x\): .*digits that cannot be shown"),
        ('x = "xs"\ny = "[1]"', "<< d | table >>", "differ in length: 1 and 4"),
        ('x = "xs - m"', "", "answer to part 'm'"),
        ("x = \"['=1+1']\"", "<< d | file >>", "for a formula"),
        ('x = { values = "xs", columns = 3 }', "<< d | file >>", "do not fill 3 columns"),
        ('x = "xs"', "<< d >>", r"<< d \| table >>"),
        ('x = "xs"', "<< xs | table >>", r"after the name of a \[data.NAME\]"),
    ],
)
def test_data_that_cannot_be_shown_truly_are_refused(columns, stem, message):
    with pytest.raises(UserError, match=message):
        with_data(columns, stem)


@pytest.mark.parametrize(
    "stem", ["<< xs | fixed(1) >>", "<% for x in xs %><< x | fixed(1) >> <% endfor %>"]
)
def test_a_sample_cannot_be_shown_with_digits_hidden(stem):
    with pytest.raises(UserError, match="hides digits"):
        variant(f'[sample]\nxs = "rnorm(5)"\n{PART.format("mean(xs)")}', stem)


@pytest.mark.parametrize(
    ("name", "row", "column", "entry"),
    [
        ("t", "7", "0.975", "2.365"),
        ("t", "∞", "0.995", "2.576"),
        ("chisq", "10", "0.05", "3.940"),
        ("chisq", "2", "0.99", "9.210"),
        ("F", "12, 0.95", "3", "3.49"),
        ("F", "∞, 0.99", "1", "6.63"),
    ],
)
def test_a_printed_table_has_the_textbooks_entries(name, row, column, entry):
    table = printed_table(name)
    assert {each[0]: each for each in table.rows}[row][table.head.index(column)] == entry


def test_either_row_of_the_t_table_earns_full_credit_and_z_does_not():
    # With 45 degrees of freedom, the rows for 40 and 50 have 2.021 and 2.009.
    found = verdicts("100*qt(0.975, 45)", "201.41", "202.10", "200.90", "196")
    assert found[:3] == ["correct"] * 3 != found[1:]
    assert verdicts("100*qt(0.975, 45)", "202.10", top="tables = []") != ["correct"]


def test_a_conclusion_brings_its_table():
    part = """[parts.c]\nask = "?"\nchoices = [
        { text = "Reject", right = "9 > qchisq(0.95, 2)" }, { text = "Keep" }]"""
    assert variant(part).tables == ("chisq",)


def test_a_level_that_no_table_has_is_refused_with_the_way_out():
    with pytest.raises(UserError, match=r"no p = 0.97\. .*tables = \[\]"):
        variant(PART.format("qt(0.97, 5)"))


def test_each_quartile_convention_is_right_unless_the_type_is_stated():
    # R gives 22.5, the medians of the halves 25, and (n + 1)p interpolation 27.5.
    top, typed = "[let]\nxs = '[1, 4, 10, 12, 20, 30, 34, 60]'\nq = 'IQR(xs)'", "22.5 25 27.5 59"
    assert verdicts("q", *typed.split(), top=top) == ["correct"] * 3 + ["wrong"]
    assert verdicts("IQR(xs, type = 2)", *typed.split(), top=top)[:3] == [
        *("wrong", "correct", "wrong")
    ]


def test_no_sample_makes_a_comparison_turn_on_the_quartile_convention():
    header = f'[sample]\nxs = "sample(40, 6)"\n{PART.format("quantile(xs, 0.25) > 10")}'
    for one in islice(variants(header, "<< xs >>"), 30):
        ordered = sorted(map(int, one.stem.split(", ")))
        by_r, by_halves = ordered[1] + (ordered[2] - ordered[1]) / 4, ordered[1]
        assert (by_r > 10) == (by_halves > 10)


def test_a_named_mistake_earns_its_own_credit():
    mistakes = """mistakes.z-for-t = { answer = "ANSWER*2", say = "No.", credit = 0.5 }
        mistakes.other = { answer = "ANSWER*3", say = "No." }"""
    number = variant(PART.format("7") + "\n" + mistakes.replace("ANSWER", "7"))
    assert [mark.points for mark in marks(number, "14", "21")] == [0.5, 0]
    formula = (
        PART.format("x") + '\nsymbols = { x = "positive" }\n' + mistakes.replace("ANSWER", "x")
    )
    assert [mark.points for mark in marks(variant(formula), "2x", "3x")] == [0.5, 0]


def test_a_part_that_rests_on_a_long_sample_and_an_earlier_part_can_be_marked():
    later = '[parts.v]\nask = "?"\nanswer = "sum((xs - m)^2)/2999"'
    one = variant(f'[sample]\nxs = "rpois(3000, 9)"\n{PART.format("mean(xs)")}\n{later}')
    typed = {"1a": "8", "1b": f"{one.parts[1].answer:.2f}"}
    assert [mark.verdict for mark in mark_variant(one, typed, Credits())] == ["wrong", "correct"]
