"""`riskdrill rekey`."""

import json
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from riskdrill.commands import options
from riskdrill.console import default_workers, progress, quoted, suggest

if TYPE_CHECKING:
    from riskdrill.rekeying import Rekeyed


def rekey(
    folder: options.Folder,
    problem: Annotated[
        list[str], Option(metavar="FILE…", help="A mended problem file, or several.")
    ],
    more: Annotated[list[str] | None, Argument(hidden=True, metavar="[FILE…]")] = None,
    as_json: options.Json = False,
    workers: options.Workers = None,
) -> None:
    """Mend the key after the exam, from corrected problem files.

    Sheets, codes and choices stay as the students saw them, and the old key is kept. It shows
    whose marks change, and rewrites the solutions. Then run `grade` again.
    """
    from problems.runtime.storage import ExamFolder
    from riskdrill import rekeying
    from templates.terminal.rekey import rekey_summary

    files = [*problem, *(more or ())]
    done = rekeying.rekey(folder, files, workers=workers or default_workers(), progress=progress)
    if as_json:
        print(json.dumps(_as_data(done)))
    else:
        exam = ExamFolder(folder)
        print(rekey_summary(done, exam, quoted(folder)), end="")
        suggest("to mark by this key", f"grade {quoted(folder)}")


def _as_data(done: "Rekeyed") -> dict[str, object]:
    from msgspec import to_builtins

    return {
        "old_key": done.old_key and str(done.old_key),
        "parts": to_builtins(done.parts),
        "marks": to_builtins(done.marks),
        "solutions": list(dict.fromkeys(str(p) for w in done.written.values() for p in w.paths)),
        "stale": list(map(str, done.stale)),
        "notes": done.notes,
    }
