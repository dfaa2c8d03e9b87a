"""The page's ES modules as one inline script, since a page opened from a file can import nothing.

Each module becomes a function that returns its exports. That covers the only forms they use:
`import { a, b } from "./name.js"`, and `export` before a declaration.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from templates.environment import render

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def script() -> str:
    paths = sorted((Path(__file__).parent / "js").glob("*.js"))
    sources = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    needs = {name: [found[2] for found in _IMPORT.finditer(sources[name])] for name in sources}
    modules = [
        (name, _body(sources[name]), _EXPORT.findall(sources[name]))
        for name in TopologicalSorter(needs).static_order()
    ]
    return render("practice/script.js.j2", modules=modules)


def _body(source: str) -> str:
    return _EXPORT.sub("", _IMPORT.sub(r'const \1 = modules["\2"];', source))
