import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from problems.exam.codes import file_names, new_code, normal_code
from problems.seeded_random import Stream

CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
codes = st.builds(lambda seed: new_code(Stream(str(seed))), st.integers())


@given(codes)
def test_a_code_is_read_in_any_case_and_spacing(code):
    assert normal_code(f" {code[:3].lower()}-{code[3:]} ") == code


@given(codes)
def test_any_one_wrong_or_two_swapped_characters_are_caught(code):
    typos = {code[:i] + char + code[i + 1 :] for i in range(6) for char in CHARACTERS}
    typos |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(5)}
    assert [typo for typo in typos if normal_code(typo)] == [code]


@given(st.sets(st.text(max_size=80) | st.text("aA./_ß", max_size=3), max_size=20))
def test_file_names_are_safe_and_differ_whatever_the_case(ids):
    names = file_names(ids, taken=["a"]).values()
    folded = {unicodedata.normalize("NFC", name).casefold() for name in names}
    assert len(folded - {"a"}) == len(ids)
    for name in names:
        assert not set(name) & set('/\\:*?"<>|\0 \n') and name[0] not in ".-"
        assert len(name.encode()) < 230


def test_a_plain_id_keeps_its_name():
    assert file_names(["a/b", "a_b", "NUL", "../x"]) == {
        "a_b": "a_b",
        "a/b": "a_b~2",
        "NUL": "_NUL",
        "../x": "__x",
    }


def test_a_name_keeps_its_combining_vowels():
    assert {*file_names(["अनिल कुमार", "สมศักดิ์"]).values()} == {"अनिल_कुमार", "สมศักดิ์"}
