"""A written part: answered in words, and marked by a person against a rubric."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from problems.draft import Draft
from problems.file.header import Keys, Points, Table
from problems.file.text_template import TextTemplate
from problems.parts.rule import PartContext, PartKeys, Rule
from problems.sheet import RubricItem, RubricPart

MAX_ITEMS = 9  # the marking screen has a digit key for each


class ItemKeys(Keys, frozen=True, kw_only=True):
    points: Points
    text: Annotated[str, Meta(min_length=1)] = field(name="for")


class RubricKeys(PartKeys, frozen=True, kw_only=True):
    rubric: Annotated[list[Table], Meta(min_length=1, max_length=MAX_ITEMS)]
    answer: str = ""
    USUAL_ROOM: ClassVar[int] = 8


class RubricRule(Rule):
    """Fills in a written part's rubric and model answer, scaled to its points."""

    def __init__(self, data: Table, context: PartContext) -> None:
        keys = context.location.read(data, RubricKeys)
        super().__init__(keys, context)

        def marker_text(text: str, key: str) -> TextTemplate:
            """A text for markers. It may show earlier answers, as no worksheet prints it."""
            return TextTemplate(
                text, self.location.at(key), context.vocabulary, set(context.earlier)
            )

        location = self.location.at("rubric")
        items = [location.near(each.get("for", "")).read(each, ItemKeys) for each in keys.rubric]
        self._items = [(item.points, marker_text(item.text, "rubric")) for item in items]
        self._answer = marker_text(keys.answer, "answer")
        self._total = sum(item.points for item in items)
        if "points" not in data:
            self.weight = self._total

    def draw(self, draft: Draft, label: str, points: float) -> RubricPart:
        scale = points / self._total
        return RubricPart(
            **self._common(draft, label, points),
            rubric=tuple(RubricItem(own * scale, text.fill(draft)) for own, text in self._items),
            answer=self._answer.fill(draft),
        )
