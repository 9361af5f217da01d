"""Jinja's sandbox, with limits on the time that templates take and the text that they make.

Jinja keeps a template away from Python's insides, but not from `"x" * 10**12`. Here every value is
counted as it is worked out, and no single operation may be given enough to run away with.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import wraps
from string import Formatter
from time import process_time
from typing import Any

from jinja2 import nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

from warcodex import limits

# These take time by the square of their input, or can repeat it many times over.
_COSTLY = {"format", "format_map", "pprint", "striptags", "sum", "tojson", "urlize", "wordwrap"}
# These make nothing larger than what they are given, whatever their arguments.
_CHEAP = {"d", "default", "float", "int", "length", "map", "safe", "truncate"}
_CHEAP |= {"reject", "rejectattr", "select", "selectattr"}
_PERCENT_FIELD = re.compile(r"[%)]([-#+ .\d*]*)")
_WIDE_FIELD = re.compile(r"\d{3}|[{*]")


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**", "%"))
    _seconds: float = limits.TEMPLATE_SECONDS
    _characters = limits.TEMPLATE_TEXT

    def restrict(self) -> None:
        """Call this once, when the filters and globals are all in place."""
        del self.globals["lipsum"], self.filters["prose"], self.filters["wordy_columns"]
        self.globals["namespace"] = _Namespace
        self.filters = {name: self._checked(name, it) for name, it in self.filters.items()}
        # These apply `%`, which for a text is a format.
        for name in ("odd", "even", "divisibleby"):
            self.tests[name] = self._checked("format", self.tests[name])
        # Jinja would work out a filter that needs no context while it compiles.
        self.filters["counted"] = pass_context(lambda _, value: self._counted(value))

    def fill(self, name: str, context: Mapping[str, object], parts: int, pictures: int) -> str:
        """Each sheet or deck is a part, which adds to the allowance, as pictures do by length."""
        self._characters = min(self._characters, limits.TEMPLATE_TEXT)
        self._characters += parts * limits.TEMPLATE_TEXT_EACH + 10 * pictures
        self._deadline = process_time() + self._seconds + parts * limits.TEMPLATE_SECONDS_EACH
        html = self.get_template(name).render(context)
        self._seconds = min(self._deadline - process_time(), limits.TEMPLATE_SECONDS)
        return html

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        template = super()._parse(source, name, filename)
        _Counting(self._counted).generic_visit(template).set_environment(self)
        return template

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        is_unbounded = attr in ("encode", "fromkeys", "to_bytes")
        return not is_unbounded and super().is_safe_attribute(obj, attr, value)

    # A format and a filter's `attribute` read through these two, outside any expression.
    def getattr(self, obj: Any, attribute: str) -> Any:
        return self._counted(super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return self._counted(super().getitem(obj, argument))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            # This overflows at once, where the power of a whole number would take hours.
            math.pow(left, right)
        elif operator == "%" and isinstance(left, str):
            _check_call("format", left, right)
        elif operator == "*" and isinstance(left, Sequence):
            _check_call("*", left, right)
        elif operator == "*" and isinstance(right, Sequence):
            _check_call("*", right, left)
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        method = getattr(function, "__wrapped__", function)
        if isinstance(getattr(method, "__self__", 0), str):
            given = (it for key, it in kwargs.items() if key not in ("_loop_vars", "_block_vars"))
            _check_call(method.__name__, method.__self__, *args, *given)
        return super().call(context, function, *args, **kwargs)

    def _checked(self, name: str, filter: Any) -> Callable[..., Any]:
        skipped = int(hasattr(filter, "jinja_pass_arg"))

        @wraps(filter)
        def checked(*args: Any, **kwargs: Any) -> Any:
            _check_call(name, *args[skipped:], *kwargs.values())
            result = filter(*args, **kwargs)
            # What is worked out lazily would escape the count.
            if isinstance(result, Iterator):
                return list(map(self._counted, result))
            return self._counted(result)

        return checked

    def _counted(self, value: Any) -> Any:
        self._characters -= _size(value)
        if self._characters < 0:
            raise SecurityError("it passed the limit on the text that templates may handle")
        if process_time() > self._deadline:
            raise SecurityError("it passed the limit on the time that templates may take")
        return value


class _Counting(NodeTransformer):
    """Passes the value of every expression through the filter `counted`."""

    def __init__(self, count: Callable[[object], object]) -> None:
        self.count = count

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        # Compiling takes time too.
        self.count("")
        self.generic_visit(node)
        # `{% call %}` must be followed by a plain call, and `page.title` costs only the title.
        match node:
            case nodes.CallBlock(call=nodes.Filter(node=nodes.Call() as call)):
                node.call = call
            case nodes.Getattr() | nodes.Getitem() if isinstance(node.node, nodes.Filter):
                node.node = node.node.node if isinstance(node.node.node, nodes.Name) else node.node
        is_stored = getattr(node, "ctx", "load") != "load" or isinstance(node, nodes.NSRef)
        if not isinstance(node, nodes.Expr) or isinstance(node, nodes.Slice) or is_stored:
            return node
        return nodes.Filter(node, "counted", [], [], None, None, lineno=node.lineno)


class _Namespace(Namespace):
    def __repr__(self) -> str:
        """Namespaces that hold each other could be spelt out without end."""
        return "<Namespace>"


def _size(value: Any) -> int:
    """The length of its text. Whatever it is made of has been counted, so this is bounded."""
    if isinstance(value, Decimal):
        # A size of paper is one. 1E+999999 is short, but takes half a minute to make whole.
        return 1 + value.adjusted() ** 2
    return len(value) if isinstance(value, str | range) else len(repr(value))


def _check_call(name: str, subject: Any = "", *arguments: Any) -> None:
    """Refuse a filter, a method or an operator that could run away before it is counted."""
    if name in _CHEAP:
        return
    is_format = name.startswith("format")
    # A number may be a width or a count of copies, unless it is only to be written out.
    counts = [abs(it) for it in arguments if isinstance(it, int) and not is_format]
    size, growth = _size(subject), max([1, *counts, *map(_size, arguments)])
    if (
        size * growth > limits.TEMPLATE_OPERATION
        or (isinstance(subject, str) and size > limits.FILE_BYTES)
        or max([*counts, size if name in _COSTLY else 0]) > limits.TEXT_LENGTH
        or (is_format and any(map(_WIDE_FIELD.search, _field_formats(str(subject)))))
    ):
        raise SecurityError(f"`{name}` passed the limit on what one operation may be given")


def _field_formats(text: str) -> Iterator[str]:
    """What follows the `%` of `%5d`, and the `:` of `{:>5}`."""
    yield from _PERCENT_FIELD.findall(text)
    with suppress(ValueError):
        yield from (field[2] or "" for field in Formatter().parse(text))
