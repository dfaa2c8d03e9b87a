"""A part answered by a word or a short phrase, from a list of accepted spellings."""

import re
import unicodedata
from typing import Annotated, ClassVar

from msgspec import Meta

from problems.draft import Draft
from problems.file.header import Condition, Keys, Table
from problems.parts.rule import Credit, Mistakes, PartContext, PartKeys, Rule, lettered, own_credit
from problems.sheet import Choice, TextPart, WrongText

_WRONG_CHOICES = 4
Spellings = Annotated[list[Annotated[str, Meta(min_length=1, max_length=200)]], Meta(max_length=50)]


class WrongTextKeys(Keys, frozen=True, kw_only=True):
    answer: str
    say: str
    when: Condition = True
    credit: Credit | None = None


class TextKeys(PartKeys, frozen=True, kw_only=True):
    accept: Spellings
    mistakes: Mistakes = {}
    others: Spellings = []
    USUAL_ROOM: ClassVar[int] = 0


class TextRule(Rule):
    """Fills in a text part's accepted and wrong spellings, and its choices for quizzes."""

    def __init__(self, data: Table, context: PartContext) -> None:
        keys = context.location.read(data, TextKeys)
        super().__init__(keys, context)
        if not keys.accept:
            raise self.location.at("accept").error("list at least one spelling of the answer.")
        if not keys.others and not keys.mistakes:
            raise self.location.error(
                'add some wrong answers, as others = ["…", "…"]. LMS quizzes and the practice '
                "page ask this part as a choice."
            )
        self._accepted = [context.text_template(text, "accept") for text in keys.accept]
        self._others = [context.text_template(text, "others") for text in keys.others]
        self._mistakes = []
        for name, written in keys.mistakes.items():
            for each in written if isinstance(written, list) else [written]:
                wrong = self.location.at("mistakes", name).read(each, WrongTextKeys)
                text, say = (
                    context.text_template(t, "mistakes", name) for t in (wrong.answer, wrong.say)
                )
                when = context.formula(wrong.when, "mistakes", name)
                self._mistakes.append((name, text, say, when, wrong.credit))

    def draw(self, draft: Draft, label: str, points: float) -> TextPart:
        accepted = tuple([text.fill(draft) for text in self._accepted])
        listed = [
            WrongText(text.fill(draft), name, say.fill(draft), own_credit(credit, draft))
            for name, text, say, when, credit in self._mistakes
            if when.value(draft.values)
        ]
        listed += [WrongText(text.fill(draft)) for text in self._others]
        # A list of all the candidates may serve every variant, so the right one is dropped from it.
        seen, wrong = set(map(spelling, accepted)), []
        for each in listed:
            if spelling(each.text) not in seen:
                seen.add(spelling(each.text))
                wrong.append(each)
        if not wrong or not all(map(spelling, accepted)):
            draft.unfair(self.location.error("it needs an answer, and a wrong one that differs."))
        offered = [Choice("", as_markdown(accepted[0]), right=True)]
        offered += [
            Choice("", as_markdown(each.text), False, each.feedback, each.mistake)
            for each in wrong[:_WRONG_CHOICES]
        ]
        return TextPart(
            **self._common(draft, label, points),
            accepted=accepted,
            wrong=tuple(wrong),
            choices=lettered(draft.stream.shuffled(offered)),
        )


def spelling(text: str) -> str:
    """The text as it is compared: without case, accents, quotes, a last stop or spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("−", "-"))
    bare = re.sub("[\u0300-\u036f\u200b-\u200f\ufeff\"'‘’“”„«»`]", "", letters).strip()
    return re.sub(r"\s|(?<=[^\W\d])[-‐–—_](?=\w)", "", bare.rstrip(".!"))


def as_markdown(text: str) -> str:
    return re.sub(r"[\\`*_$\[\]<>|#&]", r"\\\g<0>", text)
