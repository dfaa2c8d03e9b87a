"""`riskdrill key`."""

from riskdrill.commands import options
from riskdrill.console import quoted, suggest


def key(folder: options.Folder, as_json: options.Json = False) -> None:
    """Show every sheet's answers, accepted ranges and named mistakes."""
    from problems.exam.key import read_key
    from problems.runtime.storage import ExamFolder
    from templates.terminal.key import json_lines, text_lines

    sheets = read_key(ExamFolder(folder)).sheets
    for line in json_lines(sheets) if as_json else text_lines(sheets):
        print(line)
    if not as_json:
        print()
        suggest("if an answer is wrong", f"rekey {quoted(folder)} --problem MENDED.md")
