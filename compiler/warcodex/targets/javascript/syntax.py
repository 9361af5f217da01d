"""How JavaScript is spelt: names, literals, and lines broken as a person would break them."""

import json
import re
from collections.abc import Iterable, Mapping

from warcodex.resolver.builtins import BUILTINS

_WIDTH = 84
_TAKEN = re.compile(
    # The language's own words.
    "arguments|async|await|break|case|catch|class|const|continue|debugger|default|delete|do|else"
    "|enum|eval|export|extends|false|finally|for|function|if|implements|import|in|instanceof"
    "|interface|let|new|null|of|package|private|protected|public|return|static|super|switch|this"
    "|throw|true|try|typeof|undefined|var|void|while|with|yield"
    # What emitted rules refer to, besides BUILTINS. A name with a capital cannot be an author's.
    "|charts|kinds|options|rules|run|units|exact|range|remainder|words"
)
# Any of these could end a comment, a string, or a page's script element.
_UNSAFE = re.compile("[\u2028\u2029]|(?<=<)[/!]")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def variable(name: str) -> str:
    """The author's name, with a `$` after it if it means something else in emitted code."""
    if name.startswith("_"):
        return name.rstrip("0123456789")
    return f"{name}$" if name in BUILTINS or _TAKEN.fullmatch(name) else name


def literal(data: object) -> str:
    return _escaped(_as_json(data))


def template_text(text: str) -> str:
    """Text to stand between backticks."""
    return re.sub(r"`|\$(?=\{|\Z)", r"\\\g<0>", literal(text)[1:-1].replace('\\"', '"'))


def comment(text: str) -> str:
    return f"// {_escaped(' '.join(text.split()))}"


def indented(code: str) -> str:
    return "\n".join([line and f"  {line}" for line in code.split("\n")])


def block(statements: Iterable[str]) -> str:
    return "\n".join(["{", *map(indented, statements), "}"])


def listed(opening: str, items: Iterable[str], closing: str) -> str:
    """On one line if that is short, or else one item to a line."""
    items = list(items)
    flat = f"{opening}{', '.join(items)}{closing}"
    if not items or (len(flat) <= _WIDTH and "\n" not in flat):
        return flat
    return "\n".join([opening.rstrip(), *(indented(f"{item},") for item in items), closing.strip()])


def call(function: str, *arguments: str) -> str:
    """A last argument that is a block or an object stays on the line of the call."""
    flat = f"{function}({', '.join(arguments)})"
    head = flat.partition("\n")[0]
    if head.endswith("{") and len(head) <= _WIDTH and "\n" not in "".join(arguments[:-1]):
        return flat
    return listed(f"{function}(", arguments, ")")


def array(items: Iterable[str]) -> str:
    return listed("[", items, "]")


def record(members: Mapping[str, str]) -> str:
    pairs = (name if name == code else f"{name}: {code}" for name, code in members.items())
    return listed("{ ", pairs, " }") if members else "{}"


def arrow(parameters: str, body: str, is_async: bool = False) -> str:
    head = f"{'async ' if is_async else ''}({parameters}) =>"
    if body.startswith("{"):
        return f"{head} ({body})"
    fits = len(head) + len(body.partition("\n")[0]) < _WIDTH and "\n  ?" not in body
    return f"{head} {body}" if fits else f"{head}\n{indented(body)}"


def choice(test: str, then: str, otherwise: str) -> str:
    flat = f"{test} ? {then} : {otherwise}"
    if len(flat) <= _WIDTH and "\n" not in flat:
        return flat
    return "\n".join([test, indented(f"? {then}"), indented(f": {otherwise}")])


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
