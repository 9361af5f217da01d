"""Parses formulas, loops and text with `{holes}` into syntax nodes."""

import re
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from warcodex import limits
from warcodex.diagnostics import SourceError, fault, quoted
from warcodex.language import syntax as s
from warcodex.source.nodes import Scalar
from warcodex.source.scalars import read_words

_KEYWORDS = "and|by|else|false|for|if|in|new|not|options|or|then|to|true|where"
_RESERVED = re.compile(rf"{_KEYWORDS}|d\d+")
_WORD = re.compile(r"\w+")
_OPERAND_ENDS = ("NUMBER", "NAME", "CLOSE", "CLOSE_SQUARE")
_BRACE = re.compile(r"\{\{|\}\}|\{")
_TYPOGRAPHIC = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="})
_ADVICE = {
    "/": "Divide with `//`, which rounds down, or with `divide_up(a, b)`.",
    "=": "Compare with `==`.",
    "&": "Join two tests with `and`.",
    "|": "Join two tests with `or`.",
    "!": "Write `not`, or `!=` for is not.",
    "[": "Write a list as `list(1, 2, 3)`.",
    "{": (
        "In a formula, write the name alone. If all of this is text, it needs two pairs of quotes,"
        " as in `'\"Round {n}\"'`."
    ),
    '"': "This text has no closing quote.",
    "if": "Put brackets round the whole of `if … then … else …`. To filter a list, use `where`.",
}


def is_reserved(name: str) -> bool:
    return bool(_RESERVED.fullmatch(name))


def parse_formula(scalar: Scalar, names: Container[str]) -> s.Syntax:
    """`names` are those in scope. With one called `d`, `d% 2` is a remainder, and not a die."""
    return _parse(scalar, 0, len(scalar.text), "formula", names)


def parse_loop(scalar: Scalar, names: Container[str]) -> s.Loop:
    loop = _parse(scalar, 0, len(scalar.text), "loop", names)
    assert isinstance(loop, s.Loop)
    return loop


def parse_text(scalar: Scalar, names: Container[str]) -> s.Template:
    read_words(scalar)
    return parse_template(scalar, 0, len(scalar.text), names)


def parse_template(scalar: Scalar, start: int, end: int, names: Container[str]) -> s.Template:
    """Split text at its holes. `{{` and `}}` stand for the braces themselves."""
    text, place = scalar.text, start
    parts: list[str | s.Syntax] = []
    while brace := _BRACE.search(text, place, end):
        parts.append(text[place : brace.start()])
        if len(brace[0]) == 2:
            parts.append(brace[0][0])
            place = brace.end()
        else:
            close = _closing_brace(scalar, brace.start(), end)
            parts.append(_parse(scalar, brace.end(), close, "formula", names))
            place = close + 1
    parts.append(text[place:end])
    return s.Template(start, end, tuple(part for part in parts if part != ""))


def _closing_brace(scalar: Scalar, opening: int, end: int) -> int:
    depth = 0
    for place in range(opening, end):
        depth += {"{": 1, "}": -1}.get(scalar.text[place], 0)
        if depth == 0:
            return place
    span = scalar.span_of(opening, opening + 1)
    raise fault("syntax", "This `{` is never closed.", span, "For a brace itself, write `{{`.")


def _parse(scalar: Scalar, start: int, end: int, rule: str, names: Container[str]) -> s.Syntax:
    if end - start > limits.FORMULA_LENGTH:
        message = f"This formula is longer than the limit of {limits.FORMULA_LENGTH:,} characters."
        raise fault("limit", message, scalar.span_of(start, end), "Split it into steps.")
    words = re.findall(r"\b[dD]\w*(?=[%<>=!])", scalar.text)
    bound = re.findall(r"\b([dD]\w*)\s+in\b", scalar.text)
    taken = frozenset(word for word in words if word in names or word in bound)
    try:
        # The padding makes a token's offsets count from the start of the whole scalar.
        return _tree(" " * start + scalar.text[start:end], rule, taken)
    except UnexpectedInput as error:
        raise _syntax_fault(scalar, start, end, error, is_loop=rule == "loop") from None


@lru_cache(maxsize=2_000)
def _tree(text: str, rule: str, names: frozenset[str]) -> s.Syntax:
    parser = _parser().parse_interactive(start=rule)
    for token in _tokens(text, names):
        parser.feed_token(token)
    tree: Any = parser.feed_token(Token("$END", ""))
    assert isinstance(tree, s.Syntax)
    return tree


def _tokens(text: str, names: frozenset[str]) -> Iterator[Token]:
    """A word such as `dF` or `d6r1` is given as a name. If it names nothing, it is dice."""
    tokens, before = _lex(text), ""
    while (token := next(tokens, None)) is not None:
        word = _WORD.match(token) if token.type == "DIE" and before not in _OPERAND_ENDS else None
        if word and not is_reserved(word[0].lower()):
            start = token.start_pos or 0
            end = start + word.end()
            is_label = before in ("OPEN", "COMMA") and re.match("=[^=]", text[end:])
            if word[0] == token or word[0] in names or before == "DOT" or is_label:
                token = Token("NAME", word[0], start, end_pos=end)
                tokens = _lex(" " * end + text[end:])
        before = token.type
        yield token


def _lex(text: str) -> Iterator[Token]:
    """`Lark.lex` would build its lexer anew for each formula."""
    lexer: Any = _parser().parse_interactive(text, "formula").lexer_thread
    tokens: Iterator[Token] = lexer.lex(None)
    return tokens


def _syntax_fault(
    scalar: Scalar, start: int, end: int, error: UnexpectedInput, is_loop: bool
) -> SourceError:
    written = scalar.text[start:end]
    if is_loop and not re.match(r"\s*\w+\s+in\b", written):
        help = "Name the item, then the list, as in `row in rows`."
        return fault("syntax", "This is not a loop.", scalar.span_of(start, end), help)
    token = error.token if isinstance(error, UnexpectedToken) else None
    if token is not None and token.type == "$END":
        if not written.strip():
            return fault("syntax", "A formula is missing here.", scalar.span_of(start, end))
        if written.count("(") > written.count(")"):
            help = "A `(` is not closed. In a YAML `[list]`, a comma ends the formula."
        elif len(re.findall(r"\bif\b", written)) > len(re.findall(r"\belse\b", written)):
            help = "Every `if` needs a `then` and an `else`."
        else:
            help = ""
        return fault("syntax", "This formula ends too soon.", scalar.span_of(end - 1, end), help)
    place = error.pos_in_stream or 0
    found = str(token) if token is not None else scalar.text[place]
    before = scalar.text[start:place]
    if re.search(r"\d\.$", before):
        help = "Numbers are whole. For one and a half times `x`, write `x * 3 // 2`."
    elif re.search(r"\bd(\d+|F)\s+$|\dd(\d+|F)\s+$", before) and re.match(r"!|k[hl]|r\d", found):
        help = "Leave out the space, as in `d6!` or `4d6kh3`."
    elif found == "=" and not before.strip():
        help = "Leave it out: a formula needs no `=` before it."
    elif re.search("=>|=<|<>", scalar.text[max(start, place - 1) : place + 2]):
        help = "Write `>=`, `<=` or `!=`."
    else:
        help = _ADVICE.get(found, "")
    span = scalar.span_of(place, place + len(found))
    return fault("syntax", f"{quoted(found)} does not belong here.", span, help)


@cache
def _parser() -> Lark:
    return Lark(
        files("warcodex.language").joinpath("grammar.lark").read_text("utf-8"),
        start=["formula", "loop"],
        parser="lalr",
        # The contextual lexer would read `a orb` as `a or b`.
        lexer="basic",
        transformer=_Builder(),
    )


def _extent(first: Token | s.Syntax, last: Token | s.Syntax) -> tuple[int, int]:
    start = first.start_pos if isinstance(first, Token) else first.start
    end = last.end_pos if isinstance(last, Token) else last.end
    return start or 0, end or 0


@v_args(inline=True)
class _Builder(Transformer[Token, s.Syntax]):
    """A method for each rule of the grammar."""

    def comprehension(self, body: s.Syntax, *rest: Any) -> s.Syntax:
        *loops, by = rest
        return s.Comprehension(*_extent(body, by or loops[-1]), body, tuple(loops), by)

    def loop(self, variable: Token, source: s.Syntax, where: s.Syntax | None) -> s.Syntax:
        return s.Loop(*_extent(variable, where or source), self.name(variable), source, where)

    def conditional(self, word: Token, test: s.Syntax, then: s.Syntax, other: s.Syntax) -> s.Syntax:
        return s.Conditional(*_extent(word, other), test, then, other)

    def binary(self, left: s.Syntax, operator: str, right: s.Syntax) -> s.Syntax:
        return s.Operation(*_extent(left, right), operator.translate(_TYPOGRAPHIC), (left, right))

    def unary(self, operator: Token, operand: s.Syntax) -> s.Syntax:
        return s.Operation(
            *_extent(operator, operand), operator.translate(_TYPOGRAPHIC), (operand,)
        )

    def member_of(self, item: s.Syntax, items: s.Syntax) -> s.Syntax:
        return self.binary(item, "in", items)

    def not_member_of(self, item: s.Syntax, _: Token, items: s.Syntax) -> s.Syntax:
        return s.Operation(*_extent(item, items), "not", (self.member_of(item, items),))

    def fixed_dice(self, count: s.Syntax | None, die: Token) -> s.Syntax:
        return s.Dice(*_extent(count or die, die), count, None, str(die))

    def computed_dice(
        self, count: s.Syntax | None, opening: Token, sides: s.Syntax, closing: Token
    ) -> s.Syntax:
        return s.Dice(*_extent(count or opening, closing), count, sides, closing[1:])

    def member(self, owner: s.Syntax, name: Token) -> s.Syntax:
        return s.Member(*_extent(owner, name), owner, self.name(name))

    def index(self, owner: s.Syntax, key: s.Syntax, closing: Token) -> s.Syntax:
        return s.Index(*_extent(owner, closing), owner, key)

    def number(self, digits: Token) -> s.Syntax:
        return s.Literal(*_extent(digits, digits), int(digits))

    def truth(self, word: Token) -> s.Syntax:
        return s.Literal(*_extent(word, word), word == "true")

    def string(self, token: Token) -> s.Syntax:
        return s.Quoted(*_extent(token, token))

    def name(self, token: Token) -> s.Name:
        return s.Name(*_extent(token, token), str(token))

    def call(
        self, new: Token | None, name: Token, arguments: tuple[s.Argument, ...], closing: Token
    ) -> s.Syntax:
        return s.Call(*_extent(new or name, closing), self.name(name), arguments, new is not None)

    def bracketed(self, opening: Token, inner: s.Syntax, closing: Token) -> s.Syntax:
        return inner

    def arguments(self, *arguments: s.Argument) -> tuple[s.Argument, ...]:
        return arguments

    def argument(self, *parts: Any) -> s.Syntax:
        name = self.name(parts[0]) if len(parts) == 2 else None
        return s.Argument(*_extent(parts[0], parts[-1]), name, parts[-1])
