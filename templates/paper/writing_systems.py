"""Which writing system a character belongs to, and which free font has it."""

import unicodedata

_EAST_ASIAN = ("Cjk", "Hiragana", "Katakana", "Hangul", "Bopomofo", "Ideographic", "Fullwidth")
_EUROPEAN = ("Latin", "Greek", "Cyrillic", "Combining", "Modifier")


def script(char: str) -> str:
    """A letter's writing system, which is the first word of its Unicode name."""
    return unicodedata.name(char, "").partition(" ")[0].title()


def noto_family(char: str) -> str:
    name = script(char)
    if name in _EAST_ASIAN:
        return "Noto Sans CJK SC"
    if unicodedata.category(char)[0] not in "LM":
        return "Noto Sans Symbols2" if char < "\U0001f300" else "Noto Emoji"
    return "Noto Sans" if name in _EUROPEAN else f"Noto Sans {name}"
