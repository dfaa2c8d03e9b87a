"""The errors of tomllib and msgspec, reworded so that an instructor can act on them."""

import re
from typing import Any, get_args

import msgspec

# The likely cause of a TOML error, by what its line or the parser's message holds.
_FIXES = {
    r"\n(?:Cannot declare|Cannot overwrite|Duplicate)": "This name is used twice. Rename one.",
    r"[=\[,] *[“”‘’]|\"[^\"]*”": 'Use straight quotes (") in place of curly ones.',
    "\xa0": "Retype the spaces in this line: some are non-breaking.",
    r"= *'[^']*\w'\w": "An apostrophe needs triple quotes: '''the model's'''.",
    r"\\.*\n": r"Put text with a backslash in single quotes: '$\sigma$'.",
    r"(?i)= *(?:true|false|yes|no) *(?:[,}#].*)?\n": "Write true or false in lower case.",
    r"\nUnclosed array": "Put a comma after each item of a list, and ] after the last.",
    r"^ *\[+[\w.-]+\]+ *\nInvalid value": "Close the list above this line with ].",
    r"\{[^}]*\n|, *\}": "Keep a { … } table on one line, with no comma at its end.",
    "": 'Write key = value, with text, ranges and formulas in "quotes".',
}
# What TOML makes of \beta, \frac, \rho, \tau and \nu in double quotes.
LOST_BACKSLASH = re.compile(
    r"[\x00-\x08\x0b-\x1f]|\t(?=au|imes|heta|ext|frac|ilde|o\b|op\b)"
    r"|\$[^$\n]{0,80}\n(?=(?:u|eq?|abla)\b[^$\n]*\$)"
)
KEEP_BACKSLASH = (
    "a backslash in double quotes has turned into a control character. "
    "Put text with a backslash in single quotes: '$\\tau$'."
)
_PLAIN_TYPES = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table like { key = value }",
    "null": "nothing",
}


def toml_fix(line: str, problem: str) -> str:
    return next(fix for sign, fix in _FIXES.items() if re.search(sign, f"{line[:1000]}\n{problem}"))


def allowed_words(kind: Any, key: str) -> list[str]:
    """The words that a record's key may be, which are those in its type."""

    def words(hint: object) -> list[str]:
        return [hint] if isinstance(hint, str) else [w for a in get_args(hint) for w in words(a)]

    return next(words(f.type) for f in msgspec.structs.fields(kind) if f.encode_name == key)


def reworded(problem: str) -> str:
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f'add the missing key: {missing[1]} = "…".'
    if long := re.fullmatch(r"Expected `(\w+)` of length <= (\d+)", problem):
        unit = "characters" if long[1] == "str" else "entries"
        return f"the limit here is {int(long[2]):,} {unit}. Shorten it."
    if re.fullmatch(r"Expected `\w+` of length >= 1", problem):
        return "it is empty. Add to it, or leave the key out."

    def plainly(types: re.Match[str]) -> str:
        names = [name for name in types[1].split(" | ") if name != "null"]
        return " or ".join(_PLAIN_TYPES.get(name, name) for name in names)

    return re.sub("`(.*?)`", plainly, problem[0].lower() + problem[1:]) + "."
