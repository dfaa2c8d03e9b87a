"""Rendering this package's Jinja2 templates, or an instructor's own in place of them.

A template's name is its path from this folder, such as "moodle/quiz.xml", and an override has the
same path in the instructor's folder. An override can include the original as
"builtin/moodle/quiz.xml".

The suffix, less any final ".j2", sets the syntax. Values in HTML, XML and SVG are escaped. Typst
and TeX, which use braces themselves, write `<< value >>`, `<% statement %>` and `<# comment #>`.
"""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    TemplateNotFound,
)
from jinja2.loaders import split_template_path
from jinja2.sandbox import SandboxedEnvironment

from problems.delimiters import JINJA_DELIMITERS
from problems.errors import UserError
from problems.runtime.text_files import read_text

MAX_TEMPLATE_SIZE = 10_000_000  # of any file in their folder, such as a logo
_BUILT_IN = FileSystemLoader(Path(__file__).parent)


def render(name: str, overrides: Path | None = None, /, **values: object) -> str:
    with _reporting_override_errors(overrides):
        return _template(name, overrides).render(values)


def stream(name: str, overrides: Path | None = None, /, **values: object) -> Iterator[str]:
    """The same text as `render`, piece by piece, for a template that loops over a whole class."""
    with _reporting_override_errors(overrides):
        yield from _template(name, overrides).generate(values)


def reread_overrides() -> None:
    """Forget the loaded templates, since an override may be edited between two Python calls."""
    _template.cache_clear()
    _overridden.cache_clear()


@cache
def _template(name: str, overrides: Path | None) -> Template:
    angles = _suffix(name) in ("typ", "tex")
    if overrides and overrides.is_dir():
        return _overridden(overrides, angles).get_template(name)
    return _built_in(None, angles).get_template(name)


def _environment(overrides: Path | None, angles: bool) -> Environment:
    loaders: list[BaseLoader] = [PrefixLoader({"builtin": _BUILT_IN}), _BUILT_IN]
    if overrides:
        loaders.insert(0, FunctionLoader(partial(_override, overrides)))
    # An exam folder may be a colleague's, so its templates run no Python.
    environment = (SandboxedEnvironment if overrides else Environment)(
        loader=ChoiceLoader(loaders),
        autoescape=lambda name: _suffix(name or "") in ("html", "xml", "svg"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        **(JINJA_DELIMITERS if angles else {}),
    )
    # Jinja2 gives each template a chain of mappings, which is slow to copy for every rendering.
    environment.make_globals = lambda _: environment.globals  # type: ignore[method-assign, assignment]
    return environment


# Two caches, so that `reread_overrides` keeps the compiled built-in templates.
_built_in, _overridden = cache(_environment), cache(_environment)


def _override(folder: Path, name: str) -> tuple[str, str, None] | None:
    path = folder.joinpath(*split_template_path(name))
    return (read_text(path, MAX_TEMPLATE_SIZE), str(path), None) if path.is_file() else None


def _suffix(name: str) -> str:
    return name.removesuffix(".j2").rpartition(".")[2]


@contextmanager
def _reporting_override_errors(overrides: Path | None) -> Iterator[None]:
    """Turn a failure inside an override into a message. Jinja2 puts templates in tracebacks."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        if overrides is None:
            raise
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename).absolute().is_relative_to(overrides.absolute()):
                why = f"there is no '{error}'" if isinstance(error, TemplateNotFound) else error
                raise UserError(
                    f"{frame.filename}, line {frame.lineno}: {str(why).rstrip('.')}. "
                    "Mend this template, or remove it to use the built-in one."
                ) from error
        raise
