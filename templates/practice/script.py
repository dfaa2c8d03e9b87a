"""A page's ES modules as one inline script, since a page opened from a file can import nothing.

Each module becomes a function that returns its exports. That covers the only forms they use:
`import { a, b } from "./name.js"`, and `export` before a declaration.
"""

import posixpath
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from templates.environment import render

_PRACTICE = Path(__file__).parent / "js"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


@cache
def script(folder: Path = _PRACTICE) -> str:
    """The modules at the top of `folder` and all that they import, each named by its path."""
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    unread = sorted(path.name for path in folder.glob("*.js"))
    while unread:
        name = unread.pop()
        if name not in sources:
            sources[name] = (folder / name).read_text(encoding="utf-8")
            imports[name] = [_imported(name, found) for found in _IMPORT.finditer(sources[name])]
            unread += imports[name]
    modules = [
        (name, _function_body(name, sources[name]), _EXPORT.findall(sources[name]))
        for name in TopologicalSorter(imports).static_order()
    ]
    return render("practice/script.js.j2", modules=modules)


def _imported(importer: str, statement: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), statement[2]))


def _function_body(name: str, source: str) -> str:
    def declaration(statement: re.Match[str]) -> str:
        return f'const {statement[1]} = modules["{_imported(name, statement)}"];'

    return _EXPORT.sub("", _IMPORT.sub(declaration, source))
