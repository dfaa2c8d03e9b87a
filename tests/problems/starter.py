"""The starter problem, with a slip made in it."""

from templates.authoring import starter

STARTER = starter(".md")


def edited(*pairs):
    """The starter with each old text replaced by the new one that follows it."""
    source = STARTER
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new, 1)
    return source


def line_of(text, source=STARTER):
    return source[: source.index(text)].count("\n") + 1
