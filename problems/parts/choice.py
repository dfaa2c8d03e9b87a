"""A part answered by one letter, or by several."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from problems.draft import Draft, RedrawError
from problems.file.definitions import Formula
from problems.file.header import Condition, Keys, Table
from problems.file.text_template import TextTemplate
from problems.parts.choice_text import plain_form
from problems.parts.follow_through import FollowThrough
from problems.parts.rule import PartContext, PartKeys, Rule, lettered
from problems.sheet import Choice, ChoicePart

MAX_SHOWN = 10
_MANY = 5  # from so many choices up, "all that apply" shows two right and two wrong if it can


class OptionKeys(Keys, frozen=True, kw_only=True):
    text: str
    right: Condition = False
    say: str = ""
    mistake: str | None = None
    when: Condition = True
    always: bool = False
    last: bool = False


class ChoiceKeys(PartKeys, frozen=True, kw_only=True):
    choices: Annotated[list[Table], Meta(min_length=2, max_length=50)]
    several: bool = False
    show: Annotated[int, Meta(ge=2, le=MAX_SHOWN)] = MAX_SHOWN
    shuffle: bool = True
    USUAL_ROOM: ClassVar[int] = 0


@dataclass(frozen=True)
class _Option:
    text: TextTemplate
    right: Formula
    say: TextTemplate
    mistake: str | None
    when: Formula
    follow: FollowThrough
    always: bool
    last: bool


class ChoiceRule(Rule):
    """Chooses, orders and letters the choices that a variant shows."""

    def __init__(self, data: Table, context: PartContext) -> None:
        self._keys = context.location.read(data, ChoiceKeys)
        super().__init__(self._keys, context)
        self._options = [_option(each, context) for each in self._keys.choices]

    @property
    def texts(self) -> list[str]:
        """Each choice's text as it is in the file."""
        return [each["text"] for each in self._keys.choices]

    @property
    def shuffled_texts(self) -> list[str]:
        movable = (each for each in self._keys.choices if not each.get("last"))
        return [each["text"] for each in movable] if self._keys.shuffle else []

    @property
    def has_fixed_letters(self) -> bool:
        """Whether every sheet offers all the choices, in one order."""
        keys = self._keys
        unconditional = all(each.get("when", True) is True for each in keys.choices)
        return not keys.shuffle and keys.show >= len(keys.choices) and unconditional

    def draw(self, draft: Draft, label: str, points: float) -> ChoicePart:
        truth = self._truth(draft)
        shown = self._shown(truth, draft)
        order = draft.stream.shuffled(shown) if self._keys.shuffle else sorted(shown)
        order.sort(key=lambda index: index if self._options[index].last else -1)
        choices = lettered(self._choice(index, truth[index], draft) for index in order)
        if len({plain_form(choice.text) for choice in choices}) < len(choices):
            draft.unfair(self.location.error("two choices read the same."))
        common = self._common(draft, label, points)
        return ChoicePart(**common, choices=choices, several=self._keys.several)

    def offered(self, draft: Draft) -> list[Choice]:
        """Every choice that these values allow, unlettered, however few `show` prints."""
        return [self._choice(index, right, draft) for index, right in self._truth(draft).items()]

    def _truth(self, draft: Draft) -> dict[int, bool]:
        """Whether each option that applies is right, by its index."""
        return {
            index: bool(option.right.value(draft.values))
            for index, option in enumerate(self._options)
            if option.when.value(draft.values)
        }

    def _shown(self, truth: dict[int, bool], draft: Draft) -> list[int]:
        """A random selection with at least one right choice and one wrong."""
        pool = sorted(draft.stream.shuffled(truth), key=lambda i: not self._options[i].always)
        right, wrong = [i for i in pool if truth[i]], [i for i in pool if not truth[i]]
        if not right or not wrong:
            raise RedrawError(self.location.error("it needs a right choice and a wrong one."))
        if self._keys.several:
            each = 2 if self._keys.show >= _MANY else 1
            return list(dict.fromkeys([*right[:each], *wrong[:each], *pool]))[: self._keys.show]
        if len(right) > 1 and len(pool) <= self._keys.show:
            raise self.location.at("choices").error(
                "more than one choice is right. Set `several = true`, or mend the choices."
            )
        return [right[0], *wrong[: self._keys.show - 1]]

    def _choice(self, index: int, right: bool, draft: Draft) -> Choice:
        option = self._options[index]
        mistake = None if right else option.mistake
        text, say = option.text.fill(draft), option.say.fill(draft)
        follow = next(iter(option.follow.texts(draft)), None)
        return Choice("", text, right, say, mistake, follow=follow)


def _option(data: Table, context: PartContext) -> _Option:
    keys = context.location.at("choices").near(data.get("text", "")).read(data, OptionKeys)
    right = context.formula(keys.right, "choices")
    return _Option(
        context.text_template(keys.text, "choices"),
        right,
        context.text_template(keys.say, "choices"),
        keys.mistake,
        context.formula(keys.when, "choices"),
        FollowThrough(right.tree, context),
        keys.always,
        keys.last,
    )
