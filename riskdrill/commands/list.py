"""`riskdrill list`."""

import json

from riskdrill.commands import options
from riskdrill.console import suggest


def list_problems(as_json: options.Json = False) -> None:
    """Show the built-in problems. The default exam is the first six."""
    from problems.catalogue import headers
    from templates.markup.columns import aligned

    rows = [
        {"name": name, "title": each.title, "topic": each.topic, "difficulty": each.difficulty}
        for name, each in headers().items()
    ]
    if as_json:
        print(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    columns = ("name", "topic", "difficulty", "title")
    table = [[*map(str.upper, columns)], *([row[column] for column in columns] for row in rows)]
    print("\n".join(aligned(table, ["left"] * len(columns), gap="  ")), end="\n\n")
    suggest("to see one", f"preview {rows[0]['name']}")
