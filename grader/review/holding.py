"""Which doubts are still open, and so which students are held."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from msgspec.structs import replace

from grader.ledger.entries import Binding
from grader.results import Results
from grader.review.decisions.named_sheets import owners, with_owner
from grader.review.decisions.records import EVERYONE, Decisions, fingerprint_of
from grader.review.doubts.records import REMARKS, Doubt, Kind
from grader.review.scripts.graded_script import GradedScript
from grader.review.scripts.script_grader import ScriptGrader
from grader.review.scripts.sittings import empty_sitting
from grader.students.register import Register
from problems.sheet import Student


def bind_releases(
    decisions: Decisions, doubts: Sequence[Doubt], reported: int, listed: Container[str] | None
) -> Decisions:
    """The decisions, with each new `release` bound to the doubts that it covers.

    It covers today's doubts or, if files came with it, only those that the last run `listed`. A
    release of a student who was not held then is meant for the new files. A release with a
    fingerprint covers only the doubt that it was written for.
    """
    holding: dict[str, list[str]] = defaultdict(list)
    for doubt in doubts:
        for student in doubt.holds:
            if not decisions.on("release", key := doubt.key(student)):
                holding[student].append(key)
                holding[EVERYONE].append(key)
    bindings = {}
    for each in (each for each in decisions.all if each.verb == "release" and not each.binding):
        keys = list(dict.fromkeys(holding[each.student]))
        if each.fingerprint:
            keys = [key for key in keys if fingerprint_of(key) == each.fingerprint]
        elif listed is not None:
            seen = [key for key in keys if key in listed]
            keys = seen if seen or each.is_general else keys
        if keys or not each.fingerprint:
            bindings[each] = Binding(reported, tuple(keys))
    return decisions.bound(bindings)


def with_holds(
    graded: Sequence[GradedScript],
    doubts: Sequence[Doubt],
    decisions: Decisions,
    script_grader: ScriptGrader,
    register: Register,
) -> Results:
    """The class, as ready, held and missing students, with the open doubts."""
    review = list(dict.fromkeys(_still_open(doubts, decisions)))
    # A doubt that may be several students' holds only those of them who have a score.
    named = {student for doubt in review if doubt.student for student in doubt.holds}
    unmarked = named - {each.script.student.id for each in graded}
    scripts = {
        script.student.id: script
        for script in (
            each.script for each in (*graded, *_blank(unmarked, script_grader, register))
        )
        if script.is_answered or script.student.id in named
    }
    named_as = owners(decisions, register)
    scripts = {who: with_owner(each, named_as.get(who)) for who, each in scripts.items()}
    review = [replace(d, holds=tuple(each for each in d.holds if each in scripts)) for d in review]
    held = {student for doubt in review for student in doubt.holds}
    in_order = sorted(scripts, key=lambda student: register.ids.get(student, len(register.ids)))
    away = _absent(register, scripts)
    return Results(
        scripts=tuple(replace(scripts[student], held=student in held) for student in in_order),
        missing=tuple(each for each in away if not decisions.about("left", each.id)),
        review=tuple(sorted(review, key=lambda d: (not d.holds, d.student or "", d.file))),
        left=tuple(each for each in away if decisions.about("left", each.id)),
    )


def _still_open(doubts: Sequence[Doubt], decisions: Decisions) -> Iterator[Doubt]:
    """The doubts that no decision has settled, each holding only those who are not released."""
    for doubt in doubts:
        if _is_noted(doubt, decisions):
            continue
        held = [each for each in doubt.holds if not decisions.on("release", doubt.key(each))]
        # Work with no owner stays listed, since it may be somebody else's.
        if held or not doubt.holds or doubt.kind is Kind.UNPLACED:
            yield replace(doubt, holds=tuple(held))


def _is_noted(doubt: Doubt, decisions: Decisions) -> bool:
    """Whether a `noted` settles it: a remark on a file, or which of two hand-ins is later."""
    noted = decisions.on("noted", doubt.about[0]) if doubt.about else ()
    if doubt.kind is Kind.UNORDERED:
        return any(each.binding and each.binding.run >= doubt.run for each in noted)
    return bool(noted) and (
        doubt.kind in REMARKS or (doubt.kind is Kind.OTHER_EXAM and not doubt.holds)
    )


def _blank(
    students: Iterable[str], script_grader: ScriptGrader, register: Register
) -> list[GradedScript]:
    """Empty scripts for held students, none of whose work could be marked."""
    blanks = [
        empty_sitting(each, script_grader.decisions, register)
        for each in students
        if each in register.ids
    ]
    return script_grader.grade_scripts(blanks)


def _absent(register: Register, graded: Collection[str]) -> Sequence[Student]:
    """The students with no script. Nobody is absent where the sheets are only a quiz's pool."""
    found = [register.entries[i].student for each, i in register.ids.items() if each not in graded]
    is_pool = graded and len(found) == len(register.ids) and not register.is_class
    return () if is_pool else found
