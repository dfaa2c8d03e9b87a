"""One text of a problem file: checked and compiled once, and then filled in for each variant."""

import re
from collections.abc import Callable, Mapping, Set
from itertools import islice
from traceback import walk_tb

from jinja2 import Template, TemplateError, TemplateSyntaxError

from problems.draft import Draft
from problems.errors import UserError
from problems.file import typography
from problems.file.location import Location
from problems.file.tags import JINJA, TagBinder, Vocabulary
from problems.file.toml_errors import KEEP_BACKSLASH, LOST_BACKSLASH
from problems.formula.tree import FormulaError
from problems.runtime.time_limit import check_time

MAX_TEXT = 50_000  # characters, once filled in
MAX_TAGS = 500  # in one text
_AT_ONCE = 100  # pieces of text, between two looks at its size
_TAG = re.compile("<[<%#]")
_WHOLE_TAG = re.compile("<<.*?>>|<%.*?%>", re.DOTALL)
_BACKSLASH = re.compile(r"""(\\[\\'"])|\\""")
# A tag alone on its line takes the line with it. The newline moves inside, so lines still count.
_LONE_TAG = re.compile(r"^[ \t]*(<%(?:(?!%>).)*?)(-?%>)[ \t]*\n", re.MULTILINE)
_UNCLOSED = re.compile(r"<<(?>(?:(?!>>|<[<%]).)*)(?!>>)|<%(?>(?:(?!%>|<[<%]).)*)(?!%>)", re.DOTALL)
_MISUSE = (
    "a tag has the wrong kind of value. A loop or an index needs a list, and a filter is "
    "used like << number | fixed(2) >>."
)


class TextTemplate:
    """A compiled text with tags. `answers` names the parts whose answers it may show."""

    def __init__(
        self, text: str, location: Location, vocabulary: Vocabulary, answers: Set[str] = frozenset()
    ) -> None:
        self._text, self._location = (
            text.strip(),
            location.near(text) if location.keys else location,
        )
        self._template: Template | None = None
        self._needs: Mapping[str, Callable[[Draft], object]] = {}
        self.shows: Set[str] = frozenset()
        self.places: Mapping[str, int] = {}  # of the names that it shows rounded
        self._refuse_slips(text, vocabulary.definitions.known)
        if _TAG.search(text):
            binder = TagBinder(self._location, vocabulary, answers)
            self._template = self._compiled(text, binder)
            self._needs, self.shows, self.places = binder.needs, binder.shows, binder.places

    def _refuse_slips(self, text: str, names: Set[str]) -> None:
        if (lost := LOST_BACKSLASH.search(text)) and (self._location.keys or "\n" not in lost[0]):
            raise self._error_at(lost, KEEP_BACKSLASH)
        for braced in re.finditer(r"(?<![\w^}])\{\{ *(\w+) *\}\}", text):
            if braced[1] in names:
                raise self._error_at(braced, f"write << {braced[1]} >> to show a value.")
        if len(_TAG.findall(text)) > MAX_TAGS:
            raise self._location.error(f"one text may hold {MAX_TAGS} tags. Use a loop.")
        if unclosed := _UNCLOSED.search(text):
            advice = r"close << with >>, and <% with %>. For “much less than”, write $\ll$."
            raise self._error_at(unclosed, advice)

    def _compiled(self, text: str, binder: TagBinder) -> Template:
        check_time()
        source = _LONE_TAG.sub("\\1\n\\2", typography.before_filling(_keeping_latex(text)))
        try:
            return JINJA.from_string(binder.visit(JINJA.parse(source)))
        except TemplateSyntaxError as error:
            raise self._location.error(
                f"{str(error.message).rstrip('.')}. Write << name >> to show a value, and close "
                "each <% if %> and <% for %>.",
                lines_on=error.lineno - 1,
            ) from None
        except (RecursionError, SyntaxError, ValueError):
            raise self._location.error(
                "a tag is too long or nested too deeply. Simplify it."
            ) from None

    def _error_at(self, found: re.Match[str], message: str) -> UserError:
        return self._location.error(message, lines_on=found.string.count("\n", 0, found.start()))

    def fill(self, draft: Draft) -> str:
        if self._template is None:
            return self._text
        text = ""
        try:
            context = {variable: need(draft) for variable, need in self._needs.items()}
            pieces = self._template.root_render_func(self._template.new_context(context, True))
            while some := [*islice(pieces, _AT_ONCE)]:
                text += "".join(some)
                if len(text) > MAX_TEXT:
                    raise ValueError(f"it grows past {MAX_TEXT:,} characters")
        except (FormulaError, ValueError) as error:
            raise self._unfilled(self._template, error, f"{error}. Mend or shorten it.") from None
        except (TemplateError, TypeError, AttributeError, ArithmeticError) as error:
            raise self._unfilled(self._template, error, _MISUSE) from None
        return typography.after_filling(text.strip())

    def _unfilled(self, template: Template, error: Exception, reason: str) -> UserError:
        frames = walk_tb(error.__traceback__)
        inside = [line for frame, line in frames if "__jinja_template__" in frame.f_globals]
        line = template.get_corresponding_lineno(inside[-1]) if inside else 1
        return self._location.error(f"this text cannot be filled in: {reason}", lines_on=line - 1)


def _keeping_latex(text: str) -> str:
    r"""Jinja2 would read the '\times' in a tag as a tab and "imes", so lone backslashes double."""

    def doubled(tag: re.Match[str]) -> str:
        return _BACKSLASH.sub(lambda found: found[1] or r"\\", tag[0])

    return _WHOLE_TAG.sub(doubled, text)
