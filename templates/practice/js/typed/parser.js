// From tokens to a tree. Where text is ambiguous, `assume(name)` says whether to take the less
// usual reading.

import { refuse } from "../maths/exact.js";

const CLOSING = { "(": ")", "[": "]" };
const OPERANDS = ["number", "fraction", "constant", "function", "(", "["];
const SIDE_BY_SIDE = "two numbers stand side by side with no sign between them";

const isWhole = (tree) => typeof tree === "string" && Number.isInteger(Number(tree));
const isOne = (tree) => (tree[0] === "neg" ? isOne(tree[1]) : Number(tree) === 1);
const isProper = ([sign, top, bottom]) =>
  sign === "/" && isWhole(top) && isWhole(bottom) && top > 0 && Number(top) < Number(bottom);

class Parser {
  at = 0;

  constructor(tokens, assume) {
    Object.assign(this, { tokens, assume });
  }

  sees(...kinds) {
    return kinds.includes(this.tokens[this.at]?.kind);
  }

  take(...kinds) {
    return this.sees(...kinds) ? this.tokens[this.at++] : null;
  }

  refuseHere() {
    const token = this.tokens[this.at];
    refuse(token ? `“${token.source}” is out of place` : "it ends too early");
  }

  sum() {
    let tree = this.term();
    for (let sign; (sign = this.take("+", "-"));) tree = [sign.kind, tree, this.term()];
    return tree;
  }

  term() {
    let tree = this.signed({ free: true });
    while (this.sees("*", "/", ...OPERANDS)) {
      if (this.take("/")) tree = ["/", tree, this.denominator()];
      else tree = ["*", tree, this.take("*") ? this.signed({ free: true }) : this.impliedFactor()];
    }
    return tree;
  }

  denominator() {
    let tree = this.signed();
    while (this.sees(...OPERANDS) && this.assume("long denominator"))
      tree = ["*", tree, this.impliedFactor()];
    return tree;
  }

  // A factor with no sign before it. (3/4)20 is a product, but `16 18` is two answers, and
  // `19/27 (0.7037)` may give one answer twice.
  impliedFactor() {
    const { spaced } = this.tokens[this.at];
    const afterBracket = ")]".includes(this.tokens[this.at - 1].kind) && !spaced;
    if (this.sees("number", "fraction") && !afterBracket) refuse(SIDE_BY_SIDE);
    if (this.sees("(") && spaced) refuse("put a sign, such as *, before the bracket");
    return this.factor({ free: true });
  }

  signed(place) {
    const sign = this.take("+", "-");
    return sign?.kind === "-" ? ["neg", this.factor(place)] : this.factor(place);
  }

  // A factor is `free` unless it is a denominator, an exponent or an argument.
  factor({ free = false } = {}) {
    const called = this.take("function");
    if (called && !this.sees("(", "[")) return this.bareCall(called.value);
    const numeral = this.sees("number");
    const atom = called ? this.call(called) : this.atom(free);
    if (this.take("%")) return ["*", atom, "0.01"];
    if (this.take("^")) return this.power(atom);
    return free && numeral && isWhole(atom) ? this.wholeOrMixed(atom) : atom;
  }

  atom(free) {
    if (this.sees("(", "[")) return this.group();
    const { kind, value } = this.take("number", "fraction", "constant") ?? this.refuseHere();
    if (kind === "number") return value;
    if (kind === "constant") return [value];
    const part = ["/", ...value.slice(-2)];
    if (value.length === 2) return part;
    const alone = free && !this.sees("/", "^", "%");
    return alone && isProper(part) ? ["+", value[0], part] : refuse(SIDE_BY_SIDE);
  }

  group() {
    const opening = this.take("(", "[");
    const tree = this.sum();
    if (this.at === this.tokens.length) refuse("a bracket is still open");
    return this.take(CLOSING[opening.kind]) ? tree : this.refuseHere();
  }

  call({ value, source }) {
    const start = this.at;
    const tree = [value, this.group()];
    const commas = this.tokens.slice(start, this.at).some((token) => token.source.includes(","));
    return commas && /^log$|norm/i.test(source)
      ? refuse(`write a decimal point inside ${source}`)
      : tree;
  }

  bareCall(name) {
    const argument = this.factor();
    const unclear = this.sees(...OPERANDS) || (name === "sqrt" && isOne(argument));
    return unclear ? refuse("add brackets to show how far the function reaches") : [name, argument];
  }

  // e^-1/2 and π^1/2 are refused, since the whole fraction is often meant as the exponent.
  power(base) {
    const group = this.sees("(", "[");
    const exponent = this.signed();
    const closed = group && exponent[0] !== "^" && this.tokens[this.at - 1].kind !== "%";
    if (!closed && (base[0] === "e" || isOne(exponent)) && this.sees("/", ...OPERANDS)) {
      refuse("add brackets to show how far the power reaches");
    }
    return ["^", base, exponent];
  }

  // 48(2/3) is a product to some, and 48⅔ to others.
  wholeOrMixed(number) {
    if (!this.sees("(", "[")) return number;
    const start = this.at;
    const next = this.impliedFactor();
    const kinds = this.tokens.slice(start, this.at).map(({ kind }) => kind);
    const alone = kinds.includes("/") && ")]".includes(kinds.at(-1));
    return [alone && isProper(next) && this.assume("mixed number") ? "+" : "*", number, next];
  }
}

export function parse(tokens, assume) {
  const parser = new Parser(tokens, assume);
  const tree = parser.sum();
  return parser.at < tokens.length ? parser.refuseHere() : tree;
}
