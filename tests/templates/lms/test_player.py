"""QTI 3.0 in Citolab's player. QTI 2.1 has the same items, with other element names."""

import pytest

from problems.sheet import NumberPart
from templates.markup.html import MATHML2
from tests.browser import npm_file
from tests.templates.lms import trials
from tests.templates.lms.trials import answers_to_try, our_mark, visible

LOAD = """async ([player, xml]) => {
  const address = URL.createObjectURL(new Blob([player], { type: "text/javascript" }));
  const { qtiTransformItem } = await import(address);
  document.body.replaceChildren(qtiTransformItem().parse(xml).htmlDoc());
  window.item = document.querySelector("qti-assessment-item");
  await Promise.all([...document.querySelectorAll("*")].map((each) => each.updateComplete));
}"""
# The score, and the feedback shown, for each answer given on its own.
PLAY = """(answers) => answers.map(([identifier, value]) => {
  item.resetResponses();
  item.variables = item.variables
    .filter((each) => each.type === "response" && each.identifier.startsWith("RESPONSE"))
    .map((each) => ({ ...each, value: each.identifier === identifier ? value : null }));
  item.processResponse();
  const shown = [...item.querySelectorAll("qti-modal-feedback")].filter(
    (each) => item.getOutcome(each.outcomeIdentifier).value === each.identifier);
  return [Number(item.getOutcome("SCORE").value), shown.map((each) => each.textContent)];
})"""


@pytest.fixture
def play(visit):
    player = npm_file("@citolab/qti-components/cdn/index.js").read_text(encoding="utf-8")

    def load(trial, code):
        files = trial.files("qti30")
        page = visit({"item.html": "<!doctype html>", **files})
        page.evaluate(LOAD, [player, files[f"{code}.xml"].decode()])
        return page

    return load


def response(part, typed):
    if isinstance(part, NumberPart):
        return f"RESPONSE_{part.letter}", typed
    ticks = [part.letter + letter for letter in typed]
    return f"RESPONSE_{part.letter}", ticks if getattr(part, "several", False) else ticks[0]


def test_the_player_scores_and_explains_as_our_grader_does(trial, play):
    sheet = trial.key.sheets[0]
    for variant in sheet.problems:
        page = play(trial, f"{sheet.code}-{variant.number}")
        tried = [(part, typed) for part in variant.parts for typed in answers_to_try(part)]
        played = page.evaluate(PLAY, [response(*each) for each in tried])
        for (part, typed), (score, shown) in zip(tried, played, strict=True):
            mark = our_mark(variant, part, typed, trial.credits)
            # The player keeps three decimal places.
            assert score == pytest.approx(mark.points, abs=5e-4), (part.label, typed)
            *feedback, solution = shown
            assert "Answer to part a" in solution
            assert visible(MATHML2.block(mark.feedback)) in "".join(feedback), (part.label, typed)
            assert mark.feedback or not feedback or not isinstance(part, NumberPart)


def test_a_student_types_and_ticks_and_reads_awkward_feedback_intact(plain, play):
    sheet = plain.key.sheets[0]
    number, count, _, one, few, *_ = sheet.problems[0].parts
    page = play(plain, f"{sheet.code}-1")
    boxes = page.locator("qti-text-entry-interaction input")
    boxes.nth(0).fill(f"{-number.answer:.2f}")
    boxes.nth(1).fill(f"{count.answer:.0f}")
    ticks = [f"d{choice.letter}" for choice in one.choices if choice.mistake]
    for identifier in (*ticks, f"e{few.answer[0]}"):
        page.click(f"qti-simple-choice[identifier={identifier}]")
    page.evaluate("item.processResponse()")

    assert page.evaluate("Number(item.getOutcome('SCORE').value)") == 1 + 2 / 2
    shown = page.locator("qti-modal-feedback:has(dialog[open])").all_text_contents()
    assert len(shown) == 3  # a blank is not the mistake of answering 0
    said = (trials.NUMBER_FEEDBACK, trials.CHOICE_FEEDBACK, trials.SOLUTION)
    assert all(text in feedback for text, feedback in zip(said, shown, strict=True))
    body = page.text_content("qti-item-body")
    assert all(text in body for text in (trials.TITLE, trials.STEM, trials.ASK, trials.CHOICE))


def test_a_player_shows_a_student_an_essays_box_and_not_its_rubric(play, written):
    page = play(written, f"{written.key.entries[0].code}-1b")
    assert page.get_by_text("Explain the halving.").is_visible()
    assert page.locator("textarea").is_visible()
    assert not page.get_by_text("Mentions equal shares").is_visible()
