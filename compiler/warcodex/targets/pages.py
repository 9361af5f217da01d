"""What every target's HTML shares: the templates, and the markup of a sheet or a card."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any, TypeVar

from jinja2 import Environment, FunctionLoader, StrictUndefined, select_autoescape
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from warcodex.assets import linked_script, read_asset
from warcodex.model.system import System
from warcodex.model.values import Unit, in_words
from warcodex.odds import distribution
from warcodex.resolver.handouts import Block, Grid, Handouts, Page, Prose, for_players, printed

E = TypeVar("E", bound=Environment)

# Private-use characters stand in for a hole while the text around it is read as Markdown.
_HOLE = re.compile("\ue000([0-9]+)\ue001")
_WORD = re.compile(r"[^\W\d]{4}")
# In letters. Anything longer is a phrase, which may wrap.
_FIGURE, _ROW_HEADING = 10, 20
# A value that stands by itself can be longer, and still be shown large.
_LONE = 24


def our_template(path: str) -> str | None:
    with suppress(LookupError):
        return read_asset(path, "warcodex.targets") if path.endswith(".j2") else None
    return None


def render(template: str, **context: object) -> str:
    """Fill in a template, named by its path in this package, as `print/templates/x.html.j2`."""
    return _environment().get_template(template).render(context)


def render_in_pieces(template: str, **context: object) -> Iterator[str]:
    """For a file that grows with the campaign."""
    return _environment().get_template(template).generate(context)


# Unicode has no plainer form of these, and would put them after Z.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"}
)


def by_name(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=_as_in_a_dictionary)


def _as_in_a_dictionary(unit: Unit) -> list[str | int]:
    """Accents and capitals make no difference, and the 2nd comes before the 10th."""
    letters = unicodedata.normalize("NFKD", unit.name.casefold()).translate(_PLAIN_LETTERS)
    parts = re.split(r"([0-9]+)", "".join(it for it in letters if not unicodedata.combining(it)))
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


@lru_cache(maxsize=16)
def handouts_of(system: System) -> Handouts:
    return Handouts(system, odds=distribution)


def blocks_html(page: Page) -> Markup:
    """The blocks of a page, without its title. docs/layouts.md lists the `data-` attributes."""
    return Markup("".join(map(_block_html, page.blocks)))


@lru_cache(maxsize=16_384)
def _block_html(block: Block) -> str:
    """A journal, a sheet and its players' copy have the same blocks, and so may like units."""
    return render("templates/block.html.j2", block=block, brief=_FIGURE, lone=_LONE)


def asset(path: str, *more: str) -> Markup:
    """A style sheet of ours, or modules with all that they import, to go inside a page."""
    return Markup(linked_script(path, *more) if path.endswith(".js") else read_asset(path))


@cache
def _environment() -> Environment:
    return new_environment(Environment, our_template)


def new_environment(sort: type[E], source: Callable[[str], Any]) -> E:
    environment = sort(
        loader=FunctionLoader(source),
        autoescape=select_autoescape(disabled_extensions=["js.j2"], default=True),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # Folding constants takes longer than it saves.
        optimized=False,
    )
    environment.globals |= {"asset": asset, "blocks_html": blocks_html}
    environment.filters |= {
        "in_words": in_words,
        "kind": lambda content: type(content).__name__.lower(),
        "printed": printed,
        "prose": _prose,
        "wordy_columns": _wordy_columns,
    }
    environment.tests["house_ruled"] = lambda system: bool(system.house_rules)
    environment.tests["secretive"] = lambda page: for_players([page]) != [page]
    return environment


def _wordy_columns(grid: Grid) -> set[int]:
    """The columns that hold words, which are read from the left, and not figures to compare."""
    columns = zip_longest(*([entry.value for entry in row] for row in grid.rows), fillvalue="")
    return {
        number
        for number, values in enumerate(columns)
        if max(map(len, values)) > (_FIGURE if number else _ROW_HEADING)
        or (number and _are_words(values))
    }


def _are_words(values: tuple[str, ...]) -> bool:
    """A dash or an empty cell is neither a word nor a figure."""
    filled = [value for value in values if any(map(str.isalnum, value))]
    words = sum(bool(_WORD.search(value)) for value in filled)
    return words > 0 and 3 * words >= len(filled)


def _prose(prose: Prose) -> Markup:
    fillings = {str(number): escape(hole) for number, hole in enumerate(prose.holes)}
    return Markup(_HOLE.sub(lambda hole: fillings.get(hole[1], ""), _with_holes(prose.markdown)))


@lru_cache(maxsize=1024)
def _with_holes(markdown: tuple[str, ...]) -> str:
    """Every unit of a kind has the same text around its holes, so that is read once."""
    first, *rest = markdown
    source = first + "".join(f"\ue000{number}\ue001{text}" for number, text in enumerate(rest))
    return str(_markdown().render(source))


@cache
def _markdown() -> MarkdownIt:
    # A page fetches nothing, and paper has no links: an address stays as it was written.
    offline = ["image", "link", "autolink", "reference"]
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(offline)
