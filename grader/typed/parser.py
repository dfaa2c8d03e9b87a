"""Parsing the output of `words.spelled` with `grammar.lark`, and building a formula's tree."""

import re
from collections import deque
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput

from grader.typed.ambiguities import Ambiguity, Suppose
from grader.typed.calls import ONE, call, root
from problems.formula.arithmetic import simplest
from problems.formula.tree import Call, Const, FormulaError, Name, Node

MAX_PIECES = 150
MAX_DIGITS = 300
_SEVERAL = "it holds more than one value, and one is needed"
_SIDE_BY_SIDE = "two numbers stand side by side with no sign between them"

Syntax = Any  # a lark Tree or Token
Rest = deque[Syntax]  # the links of a term that are still to be read

_INDEXED = {"log", "LOG", "sqrt"}
_ON_PAPER = {"LOG": "log", "PHI": "Phi"}
_NAME = re.compile(r"([\\#@$][\w.]+)")
_ZEROS = str.maketrans("123456789", "0" * 9)


def parse_spelled(text: str, suppose: Suppose) -> Node:
    # Parsing is slow, and a class types the same few shapes with different digits.
    pieces = _NAME.split(text)
    pieces[::2] = [piece.translate(_ZEROS) for piece in pieces[::2]]
    try:
        syntax = _parse("".join(pieces))
    except FormulaError:
        syntax = _parse(text)  # so that the reason quotes what was typed
    return _TreeBuilder(text, suppose).sum(syntax)


@cache
def _grammar() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", lexer="basic")


@lru_cache(maxsize=2048)
def _parse(text: str) -> Syntax:
    try:
        syntax = _grammar().parse(text)
    except UnexpectedCharacters as error:
        raise FormulaError(_unexpected_message(error.char)) from None
    except UnexpectedInput as error:
        raise FormulaError(_unexpected_message(getattr(error, "token", ""))) from None
    for tree in syntax.iter_subtrees():
        tree.data = str(tree.data)  # lark leaves a Token, which is far slower to compare
    return syntax


def _unexpected_message(piece: str) -> str:
    if not piece:
        return "it ends too early"
    if piece in ",;":
        return _SEVERAL
    if piece in "<>≤≥≠":
        return "it is an inequality, and one value is needed"
    return f"“{piece}” is out of place" if piece.isprintable() else "it has a control character"


class _TreeBuilder:
    def __init__(self, text: str, suppose: Suppose) -> None:
        self.text = text
        self.suppose = suppose
        self.pieces = 0

    def sum(self, syntax: Syntax) -> Node:
        terms = []
        while syntax.data != "term":
            terms.append(("+" if syntax.data == "add" else "-", syntax.children[1]))
            syntax = syntax.children[0]
        node = self._term(syntax)
        for operator, term in reversed(terms):
            node = Call(operator, (node, self._term(term)))
        return node

    def _term(self, term: Syntax) -> Node:
        rest = deque(term.children)
        node = self._next(rest)
        while rest:
            link = rest[0].data
            factor = self._next(rest)
            if link == "over":
                node = Call(
                    "/",
                    (node, self._with_adjacent_factors(factor, rest, Ambiguity.LONG_DENOMINATOR)),
                )
            else:
                node = Call("*", (node, factor))
        return node

    def _next(self, rest: Rest) -> Node:
        link = rest.popleft()
        syntax = link.children[0]
        head = _head(syntax)
        if isinstance(head, Token) and head.type in ("NUMBER", "MIXED", "VULGAR"):
            # (3/4)20 is a product, but `16 18`, `5.6.42` and `19/27 7/27` are not one number.
            bracketed = self.text[(head.start_pos or 0) - 1] in ")]}"
            if link.data == "beside" and not bracketed:
                raise FormulaError(_SIDE_BY_SIDE)
        return self._factor(syntax, rest, tight=link.data == "over")

    def _with_adjacent_factors(self, node: Node, rest: Rest, ambiguity: Ambiguity) -> Node:
        """The node, or else its product with the factors that stand right beside it."""
        while rest and rest[0].data == "beside" and self.suppose(ambiguity):
            node = Call("*", (node, self._next(rest)))
        return node

    def _factor(self, syntax: Syntax, rest: Rest, *, tight: bool = True) -> Node:
        self.pieces += 1
        if self.pieces > MAX_PIECES:
            raise FormulaError(f"it has more than {MAX_PIECES} numbers, symbols and brackets")
        text = self.text[syntax.start_pos : syntax.end_pos] if isinstance(syntax, Token) else ""
        match syntax:
            case Token("NUMBER"):
                return self._whole_or_mixed(_constant(text), rest, tight)
            case Token("MIXED"):
                return _mixed(text, alone=not tight and not (rest and rest[0].data == "over"))
            case Token("VULGAR"):
                return Call("/", tuple(map(_constant, text.split("⁄"))))
            case Token("CONSTANT"):
                return Call(text[1:])
            case Token("SYMBOL"):
                return Name(text[1:])
            case Tree("negative", [inner]):
                return Call("neg", (self._factor(inner, rest, tight=tight),))
            case Tree("percent", [inner]):
                return Call("/", (self._factor(inner, deque(), tight=tight), Const(100)))
            case Tree("power", [base, exponent]):
                return self._power(self._factor(base, deque()), exponent, rest)
            case Tree("apply", [function, index, order, argument]):
                return self._apply(str(function)[1:], index, order, argument, rest)
            case Tree("fraction" | "choose" as kind, pair):
                sides = tuple(self._factor(side, deque()) for side in pair)
                return Call("/" if kind == "fraction" else kind, sides)
            case Tree("group", [Tree("term" | "add" | "subtract") as inner]):
                return self.sum(inner)
            case Tree("order" | "index", [inner]):
                return self._factor(inner, deque())
        raise FormulaError(_SEVERAL)

    def _whole_or_mixed(self, number: Const, rest: Rest, tight: bool) -> Node:
        """The number, or a mixed number: 48(2/3) is a product to some, and 48⅔ to others."""
        follows = rest[0].children[0] if rest and rest[0].data == "beside" else None
        if tight or type(number.value) is not int or not _may_be_fraction(follows):
            return number
        match _TreeBuilder(self.text, self.suppose)._factor(follows, deque()):
            case Call("/", (Const(int(top)), Const(int(bottom)))) if 0 < top < bottom:
                if self.suppose(Ambiguity.MIXED_NUMBER):
                    return Call("+", (number, self._next(rest)))
        return number

    def _power(self, base: Node, syntax: Syntax, rest: Rest) -> Node:
        exponent = self._factor(syntax, rest)
        if not _is_group(syntax):
            # Nobody means π^1/2 as half of π, and e^-z^2/2 is usually meant whole.
            if base == Call("e"):
                exponent = self._with_adjacent_factors(exponent, rest, Ambiguity.LONG_EXPONENT)
            open_ended = base == Call("e") or exponent in (ONE, Call("neg", (ONE,)))
            if (
                open_ended
                and rest
                and rest[0].data == "over"
                and self.suppose(Ambiguity.LONG_EXPONENT)
            ):
                exponent = Call("/", (exponent, self._next(rest)))
        return Call("^", (base, exponent))

    def _apply(self, name: str, index: Syntax, order: Syntax, argument: Syntax, rest: Rest) -> Node:
        if isinstance(argument, Tree) and argument.data in ("power", "percent"):
            inner, *exponent = argument.children
            if _is_group(inner):  # Φ(1)^10 is a power of Φ(1)
                applied = Tree("apply", [f"\\{name}", index, order, inner])
                return self._factor(Tree(argument.data, [applied, *exponent]), rest)
        args, keywords = self._arguments(name, argument, rest)
        power = ONE if order is None else self._factor(order, deque())
        if index is not None:
            if name not in _INDEXED or len(args) != 1:
                raise FormulaError("“_” is out of place")
            args.append(self._factor(index, deque()))
        if power == Call("neg", (ONE,)):
            if name not in ("Phi", "PHI"):
                raise FormulaError("only Φ has an inverse written with ^-1")
            return call("Phi_inv", args, keywords)
        if name == "sqrt" and index is not None:
            node = root(*args)
        else:
            node = call(self._function(name, len(args)), args, keywords)
        return node if power == ONE else Call("^", (node, power))

    def _function(self, name: str, count: int) -> str:
        if name in _ON_PAPER and count == 1 and self.suppose(Ambiguity.SPREADSHEET_NAME):
            return "log10" if name == "LOG" else "phi"
        return _ON_PAPER.get(name, name)

    def _arguments(
        self, name: str, argument: Syntax, rest: Rest
    ) -> tuple[list[Node], dict[str, Node]]:
        if not _is_group(argument):
            node = self._with_adjacent_factors(
                self._factor(argument, rest), rest, Ambiguity.LONG_ARGUMENT
            )
            if name == "sqrt" and node == ONE:  # √1-ρ
                raise FormulaError("brackets are needed to show how far the root reaches")
            return [node], {}
        named = [each.children for each in argument.children if each.data == "keyword"]
        args = [self.sum(each) for each in argument.children if each.data != "keyword"]
        return args, {keyword[1:]: self.sum(value) for keyword, value in named}


def _is_group(syntax: Syntax) -> bool:
    return isinstance(syntax, Tree) and syntax.data == "group"


def _may_be_fraction(syntax: Syntax) -> bool:
    """Whether the syntax is a group or a fraction with just two values in it."""
    if not isinstance(syntax, Tree) or syntax.data not in ("group", "fraction"):
        return False
    return sum(1 for _ in syntax.scan_values(lambda _: True)) == 2


def _head(syntax: Syntax) -> Syntax:
    while isinstance(syntax, Tree) and syntax.data in ("power", "percent"):
        syntax = syntax.children[0]
    return syntax


def _constant(text: str) -> Const:
    digits, _, exponent = text.lower().partition("e")
    if len(digits) + abs(int(exponent or 0)) > MAX_DIGITS:
        raise FormulaError(f"a number has more than {MAX_DIGITS} digits, written out")
    return Const(int(text) if text.isdigit() else simplest(Fraction(Decimal(text))))


def _mixed(text: str, *, alone: bool) -> Node:
    whole, top, bottom = map(int, re.findall(r"\d+", text))
    if not alone or not 0 < top < bottom:
        raise FormulaError(_SIDE_BY_SIDE)
    return Call("+", (Const(whole), Call("/", (Const(top), Const(bottom)))))
