"""Reads what a campaign says about its pages: settings, style sheet, templates and pictures."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path

from warcodex import limits
from warcodex.diagnostics import Faults, Span, fault, quoted, suggest
from warcodex.model.printing import Picture, Printing, Template
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Block, Scalar
from warcodex.source.reader import decode
from warcodex.source.scalars import one_value, read_words, words_at

_STYLE_SHEET = "print.css"
_TEMPLATES = "templates"
_PAGES = [f"{page}.html.j2" for page in ("sheet", "summary", "cards", "mats")]
_MOST_OFFSET = 5
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}


def read_printing(settings: Block, home: Path | None, units: Iterable[UnitFile]) -> Printing:
    faults, offset, pictures = Faults(), [], {}
    for direction in ("right", "down"):
        with faults.noting():
            offset.append(_millimetres(settings.block("back_offset"), direction))
    css, templates = "", {}
    for path in style_files(home) if home else []:
        with faults.noting():
            if path.name == _STYLE_SHEET:
                css = _text(path)
            else:
                templates[path.name] = _template(path)
    for id, (path, written) in picture_files(units).items():
        with faults.noting():
            pictures[id] = _picture(path, written)
    faults.stop_if_any()
    paper, theme, card_size, card_backs = (
        words_at(settings, key, getattr(Printing, key)).lower()
        for key in ("paper", "theme", "card_size", "card_backs")
    )
    right, down = offset
    return Printing(paper, theme, card_size, card_backs, (right, down), css, templates, pictures)


def style_files(home: Path) -> list[Path]:
    """The GM's own style sheet and templates, if there are any."""
    paths = [home / _STYLE_SHEET, *sorted((home / _TEMPLATES).glob("[!.~]*.j2"))]
    return [path for path in paths if path.is_file()]


def picture_files(units: Iterable[UnitFile]) -> Mapping[str, tuple[Path, Scalar]]:
    """By unit id: where its picture should be, and the words that name it."""
    return {
        # A campaign that was written on Windows must build anywhere.
        file.id: (file.path.parent / read_words(written).replace("\\", "/"), written)
        for file in units
        if isinstance(written := file.fields.values.get("picture"), Scalar)
        and written.text
        and not written.is_blank
    }


def _millimetres(offset: Block, direction: str) -> Decimal:
    if direction not in offset:
        return Decimal(0)
    written = one_value(offset[direction], "a length in millimetres")
    number = written.text.replace("−", "-").replace(",", ".").removesuffix("mm").strip()
    if not re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", number) or abs(Decimal(number)) > _MOST_OFFSET:
        message = f"An offset is from −{_MOST_OFFSET} to {_MOST_OFFSET} millimetres."
        raise fault("bad-value", message, written.span, "Write it as `0.5` or `-1`.")
    return Decimal(number)


def _template(path: Path) -> Template:
    if path.name not in _PAGES and not path.name.startswith("_"):
        help = f"{suggest(path.name, _PAGES)} The name of a part to include starts with `_`."
        raise fault("unknown-name", "No page is made from this template.", Span(str(path)), help)
    return Template(str(path), _text(path))


def _text(path: Path) -> str:
    span = Span(str(path))
    text = decode(_read(path, limits.FILE_BYTES, span))
    if "\0" in text:
        raise fault("not-text", "This file is not text.", span, "Save it as plain text.")
    return text.replace("\r\n", "\n")


def _picture(path: Path, written: Scalar) -> Picture:
    if "://" in written.text:
        help = "Save the picture beside this file, and give its file name."
        raise fault("bad-value", "A picture cannot be a web address.", written.span, help)
    data = _read(path, limits.PICTURE_BYTES, written.span)
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, data):
            return Picture(media_type, data)
    message = f"{quoted(written.text)} is not a PNG, JPEG, GIF or WebP picture."
    raise fault("wrong-type", message, written.span, "Save it as one of those.")


def _read(path: Path, most: int, span: Span) -> bytes:
    try:
        if not path.is_file():
            help = "A path starts from the folder of the file that gives it."
            raise fault("unreadable", f"There is no file {path}.", span, help)
        if path.stat().st_size > most:
            message = f"{path} is larger than the limit of {most:,} bytes."
            raise fault("limit", message, span, "Save a smaller copy.")
        return path.read_bytes()
    except OSError as error:
        raise fault("unreadable", f"{path} cannot be read: {error.strerror}.", span) from None
