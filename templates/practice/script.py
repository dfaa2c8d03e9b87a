"""A page's ES modules as one inline script, since a page opened from a file can import nothing.

Each module becomes a function that returns its exports. That covers the only forms they use:
`import { a, b } from "./name.js"`, and `export` before a declaration. A module is known by its
file's name, so no two that share a page may have the same.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from templates.environment import render

_PRACTICE = Path(__file__).parent / "js"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[\w./]*/([\w-]+)\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


@cache
def script(folder: Path = _PRACTICE) -> str:
    """Every module in the folder, and those that they import from elsewhere."""
    paths = sorted(folder.glob("*.js"))
    sources: dict[str, str] = {}
    for path in paths:  # which grows as imports are found
        if path.stem not in sources:
            sources[path.stem] = path.read_text(encoding="utf-8")
            paths += [path.parent / found[2] for found in _IMPORT.finditer(sources[path.stem])]
    needs = {name: [found[3] for found in _IMPORT.finditer(sources[name])] for name in sources}
    modules = [
        (name, _body(sources[name]), _EXPORT.findall(sources[name]))
        for name in TopologicalSorter(needs).static_order()
    ]
    return render("practice/script.js.j2", modules=modules)


def _body(source: str) -> str:
    return _EXPORT.sub("", _IMPORT.sub(r'const \1 = modules["\3"];', source))
