"""From a document's sheets to the values that its template is filled with."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from markupsafe import Markup

from problems.formula.latex import symbol
from problems.sheet import ChoicePart, Figure, Part, RubricPart, Sheet, Variant
from templates import wording
from templates.data_files import csv_uri
from templates.markup.plain import PLAIN
from templates.markup.writer import ShowFigure, Writer, has_figure
from templates.paper import marking_key
from templates.paper.document import Document
from templates.paper.reference_tables import reference_tables, written_row
from templates.paper.template_values import Field, Paper, Problem, Question

# In characters: a line, in ordinary and in large print, and a choice's letter.
_LINE, _LARGE_LINE, _LETTER = 80, 45, 7
_LONG_PART, _FIGURE_LINES = 18, 12  # lines
_CELLS_ON_A_LINE = 3  # at the least, once a wide table is cut
_FEWEST_WRITTEN_LINES = 2
_LONG_ID = 30  # a longer one shares the line with the name, and wraps


@dataclass(frozen=True)
class View:
    """Builds the values of `template_values.py`, in the language of `writer`."""

    document: Document
    writer: Writer
    figure: Callable[[Figure, str], str]  # shows it, given its alternative text
    address: Callable[[str, bytes], str]  # of an image, given its name and content
    printable: Callable[[str], bool] = lambda _name: True
    wide_digits: bool = False  # its font may be too wide for a whole normal table in large print

    def values(self) -> dict[str, object]:
        exam, layout, kind = self.document.exam, self.document.layout, self.document.kind
        sheets = [self._paper(sheet) for sheet in self.document.sheets]
        suffix, footer, instructions = {
            "worksheet": ("", f"Sheet {sheets[0].code}", exam.instructions),
            "solutions": (" (solutions)", f"Sheet {sheets[0].code}, solutions", ""),
            "marking-key": (" (marking key)", "Marking key", marking_key.rules(exam)),
        }[kind]
        if kind == "worksheet" and sheets[0].tables:
            instructions += "\n\nThe tables that you need are at the end."
        return {
            "kind": kind,
            "layout": layout,
            "grid": self.document.grid and bool(sheets[0].grid_parts),
            "title": self._text((exam.title.strip() or "Worksheet") + suffix),
            "course": self._text(exam.course),
            "date": self._text(exam.date),
            "instructions": Markup(self.writer.block(instructions, line=self._line)),
            "footer": footer,
            "sheets": sheets,
            "sheet": sheets[0],
            "csv_uri": csv_uri,
            "table": self.writer.table,
            "picture": lambda name: self.address(name, self.document.picture(name)),
        }

    def _paper(self, sheet: Sheet) -> Paper:
        student = sheet.student
        name = student.name if self.printable(student.name) else ""
        own_id = "" if student.id == name else student.id  # a roster of names alone has no IDs
        shown = ("", "", student.id) if self.document.exam.versions else (name, own_id, "")
        name, id_, version = map(self._text, shown)
        fields = self._fields(name, id_, version, sheet)
        paper = Paper(sheet.code, name, id_, version, fields)
        if self.document.kind == "marking-key":
            rows = (
                written_row(row, self.writer) for row in marking_key.rows(sheet, self.document.exam)
            )
            return replace(paper, marking=tuple(rows))
        halved = self.wide_digits and self.document.layout.large_print
        tables = (t for name in sheet.tables for t in reference_tables(name, self.writer, halved))
        return replace(
            paper,
            problems=tuple(map(self._problem, sheet.problems)),
            tables=tuple(sorted(tables, key=lambda table: len(table.rows))),
        )

    def _fields(self, name: str, id_: str, version: str, sheet: Sheet) -> tuple[Field, ...]:
        student = [Field("Name", name, 3), Field("ID", id_, 0 if 0 < len(id_) <= _LONG_ID else 2)]
        return (
            *(each for each in student if each.value or self.document.kind == "worksheet"),
            *([Field("Version", version)] if version else []),
            Field("Sheet code", sheet.code),
            Field("Total", wording.points(sheet.points)),
        )

    def _problem(self, variant: Variant) -> Problem:
        def show(name: str, alt: str) -> str:
            figure = variant.figure(name)
            return self.figure(figure, alt or figure.description)

        def block(text: str) -> str:
            return Markup(self.writer.block(text, show, self._line))

        return Problem(
            number=variant.number,
            title=self._text(variant.title),
            points=wording.points(variant.points),
            stem=block(variant.stem),
            parts=tuple(self._question(part, show) for part in variant.parts),
            solution=block(variant.solution) if self.document.kind == "solutions" else "",
            files=variant.files,
        )

    def _question(self, part: Part, show: ShowFigure) -> Question:
        choices = part.choices if isinstance(part, ChoicePart) else ()
        solved = self.document.kind == "solutions"
        room = 0 if solved else self._room(part)
        lines = sum(map(self._lines, [part.ask, *(each.text for each in choices)]))
        return Question(
            label=part.label,
            letter=part.letter,
            kind=part.kind,
            ask=Markup(self.writer.block(part.ask, show, self._line * 2 // 3)),
            instruction=self._inline(wording.instruction(part, lambda name: f"${symbol(name)}$")),
            points=wording.points(part.points),
            choices=tuple((each.letter, self._inline(each.text, show)) for each in choices),
            columns=self._columns([each.text for each in choices]),
            long=lines + room > _LONG_PART or (solved and isinstance(part, RubricPart)),
            several=isinstance(part, ChoicePart) and part.several,
            room=room,
            answer=self._answer(part, show) if solved else "",
        )

    def _room(self, part: Part) -> int:
        """The lines to work in. A written part keeps its own in a compact layout."""
        if isinstance(part, RubricPart):
            return max(part.room, _FEWEST_WRITTEN_LINES)
        return 0 if self.document.layout.compact else part.room

    def _answer(self, part: Part, show: ShowFigure) -> str:
        if isinstance(part, RubricPart):
            text = f"{wording.shown_answer(part)}\n\n**Points for:** {wording.rubric(part)}."
            return Markup(self.writer.block(text, show, self._line))
        return self._inline(marking_key.answer(part))

    def _columns(self, choices: list[str]) -> int:
        """How many choices stand side by side: all of them, or else two, or else one."""
        if any(map(has_figure, choices)):
            return 1
        widest = max((len(PLAIN.inline(text)) for text in choices), default=0)
        room = self._line // (widest + _LETTER)
        return max(1, len(choices) if len(choices) <= room else min(room, 2))

    @property
    def _line(self) -> int:
        return _LARGE_LINE if self.document.layout.large_print else _LINE

    def _lines(self, markdown: str) -> int:
        figure = _FIGURE_LINES * has_figure(markdown)
        table = markdown.count("|") // _CELLS_ON_A_LINE
        return 1 + len(markdown) // self._line + markdown.count("\n") + figure + table

    def _inline(self, markdown: str, show: ShowFigure | None = None) -> str:
        return Markup(self.writer.inline(markdown, show))

    def _text(self, plain: str) -> str:
        return Markup(self.writer.text(" ".join(plain.split())))
