"""The Python API: `solve` a model, `generate` and `export` an exam, and `grade` a class.

Each name is imported when it is first used, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from problems.errors import UserError

if TYPE_CHECKING:
    from riskdrill.exporting import export
    from riskdrill.generating import generate
    from riskdrill.grading import grade
    from riskdrill.rekeying import rekey
    from riskdrill.solving import solve
    from riskdrill.term import gradebook

__all__ = ["UserError", "export", "generate", "grade", "gradebook", "rekey", "solve"]
_MODULES = {
    "export": "exporting",
    "generate": "generating",
    "grade": "grading",
    "gradebook": "term",
    "rekey": "rekeying",
    "solve": "solving",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'riskdrill' has no attribute '{name}'")
    return getattr(import_module(f"riskdrill.{_MODULES[name]}"), name)
