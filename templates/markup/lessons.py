"""Refusing a lesson that some format could not show, with the line of its file."""

from problems.errors import UserError
from problems.lesson import Lesson, LessonText, filled
from problems.solver.options import read_model
from templates.markup.checking import check_markup
from templates.markup.proofreading import refuse_unshowable


def checked_text(lesson: Lesson) -> LessonText:
    text = filled(lesson)
    refuse_unshowable(text.variant, lesson.location)
    key = "formulas"
    try:
        for formula in lesson.header.formulas:
            check_markup(formula)
        key = "model"
        for model in text.models:
            read_model(model)
    except UserError as error:
        raise lesson.location.at(key).error(str(error)) from None
    return text
