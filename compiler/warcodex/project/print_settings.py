"""Reads what a campaign says about its pages: settings, style sheet, templates and pictures."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import partial

from warcodex import limits
from warcodex.diagnostics import Faults, Span, fault, suggest
from warcodex.model.printing import Picture, Printing, Template
from warcodex.project.cache import Cache
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Block, Scalar
from warcodex.source.scalars import one_value, read_words, words_at
from warcodex.source.text import read_text
from warcodex.source.tree import TreePath

_STYLE_SHEET = "print.css"
_TEMPLATES = "templates"
_PAGES = [f"{page}.html.j2" for page in ("sheet", "summary", "cards", "mats")]
_MOST_OFFSET = 5


def read_printing(
    settings: Block, home: TreePath, units: Iterable[UnitFile], cache: Cache
) -> Printing:
    faults, offset, pictures = Faults(), [], {}
    for direction in ("right", "down"):
        with faults.noting():
            offset.append(_millimetres(settings.block("back_offset"), direction))
    css, templates = "", {}
    for path in style_files(home):
        with faults.noting():
            if path.path == _STYLE_SHEET:
                css = _text(path)
            else:
                templates[str(path.name)] = _template(path)
    for unit in units:
        with faults.noting():
            if picture := picture_path(unit):
                written = unit.fields.scalar("picture")
                data = picture.read(limits.PICTURE_BYTES, "Save a smaller copy.", written.span)
                read = partial(_picture, data, written)
                pictures[unit.id] = cache.get(("picture", unit.id), (data, written), read)
    faults.stop_if_any()
    paper, theme, card_size, card_backs = (
        words_at(settings, key, getattr(Printing, key)).lower()
        for key in ("paper", "theme", "card_size", "card_backs")
    )
    right, down = offset
    return Printing(paper, theme, card_size, card_backs, (right, down), css, templates, pictures)


def style_files(home: TreePath) -> list[TreePath]:
    """The GM's own style sheet and templates, if there are any."""
    templates = (home / _TEMPLATES).children() if (home / _TEMPLATES).is_folder() else []
    paths = [home / _STYLE_SHEET, *(it for it in templates if it.name.match("[!.~]*.j2"))]
    return [path for path in paths if path.is_file()]


def picture_path(unit: UnitFile) -> TreePath | None:
    written = unit.fields.values.get("picture")
    if not isinstance(written, Scalar) or not written.text or written.is_blank:
        return None
    if "://" in written.text:
        help = "Save the picture beside this file, and give its file name."
        raise fault("bad-value", "A picture cannot be a web address.", written.span, help)
    return unit.path.parent.join(read_words(written), written.span)


def _millimetres(offset: Block, direction: str) -> Decimal:
    if direction not in offset:
        return Decimal(0)
    written = one_value(offset[direction], "a length in millimetres")
    number = written.text.replace("−", "-").replace(",", ".").removesuffix("mm").strip()
    if not re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", number) or abs(Decimal(number)) > _MOST_OFFSET:
        message = f"An offset is from −{_MOST_OFFSET} to {_MOST_OFFSET} millimetres."
        raise fault("bad-value", message, written.span, "Write it as `0.5` or `-1`.")
    return Decimal(number)


def _template(path: TreePath) -> Template:
    if (name := str(path.name)) not in _PAGES and not name.startswith("_"):
        help = f"{suggest(name, _PAGES)} The name of a part to include starts with `_`."
        raise fault("unknown-name", "No page is made from this template.", Span(str(path)), help)
    return Template(str(path), _text(path))


def _text(path: TreePath) -> str:
    span = Span(str(path))
    text = read_text(path.read(limits.FILE_BYTES, "Make it shorter."), str(path))
    if "\0" in text:
        raise fault("not-text", "This file is not text.", span, "Save it as plain text.")
    return text.replace("\r\n", "\n")


def _picture(data: bytes, written: Scalar) -> Picture:
    # Pillow takes a while to import, and most campaigns have no picture.
    from warcodex.targets.print.pictures import scaled_picture

    return scaled_picture(data, written.span)
