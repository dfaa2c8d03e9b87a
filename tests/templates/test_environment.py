import pytest

from problems.errors import UserError
from templates.environment import render, stream
from templates.markup.page import render_page


def folder_with(tmp_path, name, text):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.html", "{{ x }}", "&lt;&amp;"),
        ("a.xml.j2", "{{ x }}", "&lt;&amp;"),
        ("a.svg", "{{ x }}", "&lt;&amp;"),
        ("a.md", "{{ x }}", "<&"),
        ("a.tex", r"\def\a#1{{#1}}{%<< x >>", r"\def\a#1{{#1}}{%<&"),
        ("a.typ", "#{{ 1 }}<% if x %><< x >><% endif %>", "#{{ 1 }}<&"),
    ],
)
def test_the_extension_decides_escaping_and_delimiters(tmp_path, name, source, expected):
    folder = folder_with(tmp_path, name, source)
    assert render(name, folder, x="<&") == "".join(stream(name, folder, x="<&")) == expected


def test_an_override_wins_and_can_extend_the_original(tmp_path):
    source = '\ufeff{% extends "builtin/markup/page.html" %}{% block body %}Logo{% endblock %}'
    page = render_page("markup/page.html", folder_with(tmp_path, "markup/page.html", source))
    assert page.startswith("<!DOCTYPE html>")
    assert "Logo" in page


def test_an_included_template_can_be_overridden_alone(tmp_path):
    folder = folder_with(tmp_path, "markup/base.css", "body { color: teal }")
    assert "color: teal" in render_page("markup/page.html", folder)


def test_an_absent_override_folder_changes_nothing(tmp_path):
    assert render_page("markup/page.html", tmp_path / "none") == render_page("markup/page.html")


@pytest.mark.parametrize(
    "fault",
    [
        "{% if %}",
        "{{ nobody }}",
        "{{ 1 / 0 }}",
        "{{ 1 | nofilter }}",
        '{% include "gone.html" %}',
        "{{ ''.__class__.__mro__ }}",
        '{% include "markup/base.css" %}',
    ],
)
def test_a_fault_in_an_override_names_its_file_and_line(tmp_path, fault):
    folder = folder_with(tmp_path, "markup/base.css", f"fine\n{fault}\n")
    with pytest.raises(UserError, match=r"base\.css, line 2: "):
        render_page("markup/page.html", folder)
