"""Source Sans 3, cut up by alphabet so that a page carries only the parts that it uses."""

import re
from base64 import b64encode
from functools import cache
from importlib.resources import files
from io import BytesIO

# The licence reserves the font's own name for the whole of it.
_FAMILY = "Warcodex Sans"
_PACKAGE = "fontpkg_source_sans_3"
_FILES = {"normal": "SourceSans3[wght].ttf", "italic": "SourceSans3-Italic[wght].ttf"}
# Chromium puts a variable font in a PDF as Type 3, which print shops dislike, so each is fixed.
_FACES = (("normal", 400), ("normal", 700), ("italic", 400))
_ALPHABETS = {
    "latin": "20-7E A0 A9 B0 B7 BC-BE D7 2013-2014 2018-2019 201C-201D 2022 2026 2212",
    "latin-extended": "A1-A8 AA-AF B1-B6 B8-BB BF-D6 D8-36F 1E00-1EFF 201A 201E 2020-2021 20AC",
    "greek": "370-3FF 1F00-1FFF",
    "cyrillic": "400-52F 2116",
}
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
# In a font's table of names.
_NOTICES, _OWN_NAMES = [0, 13, 14], (1, 4, 6)


def font_css(html: str) -> str:
    """The faces that a page needs, after their licence. Other scripts fall to the system's."""
    # Every page has the first alphabet.
    letters = {"a", *_BEYOND_ASCII.findall(html)}
    used = (name for name in _ALPHABETS if not letters.isdisjoint(_letters(name)))
    return _licence() + "".join(_face(name, *face) for name in used for face in _FACES)


@cache
def _letters(alphabet: str) -> frozenset[str]:
    ranges = ([int(end, 16) for end in part.split("-")] for part in _ALPHABETS[alphabet].split())
    return frozenset(chr(code) for ends in ranges for code in range(ends[0], ends[-1] + 1))


@cache
def _licence() -> str:
    text = files(_PACKAGE).joinpath("LICENSE").read_text(encoding="utf-8")
    return f"/* {_FAMILY} is a subset of Source Sans 3.\n\n{text}*/\n"


@cache
def _face(alphabet: str, style: str, weight: int) -> str:
    woff = b64encode(_woff(alphabet, style, weight)).decode()
    ranges = ", ".join(f"U+{part}" for part in _ALPHABETS[alphabet].split())
    return (
        f'@font-face {{ font-family: "{_FAMILY}"; font-style: {style}; font-weight: {weight}; '
        f"unicode-range: {ranges}; src: url(data:font/woff;base64,{woff}); }}\n"
    )


def _woff(alphabet: str, style: str, weight: int) -> bytes:
    # fontTools is slow to import, and only a build of pages needs it.
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    font = TTFont(BytesIO(_subset(alphabet, style)), recalcTimestamp=False)
    instantiateVariableFont(font, {"wght": weight}, inplace=True)
    name = f"{_FAMILY}-{weight}{'Italic' if style == 'italic' else ''}-{alphabet}"
    for name_id in _OWN_NAMES:
        font["name"].setName(name.replace(" ", ""), name_id, 3, 1, 0x409)
    font.flavor = "woff"
    font.save(woff := BytesIO())
    return woff.getvalue()


@cache
def _subset(alphabet: str, style: str) -> bytes:
    """One alphabet in every weight. This is the slow step, so the weights share it."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    whole = files(_PACKAGE).joinpath("files", _FILES[style]).read_bytes()
    font = TTFont(BytesIO(whole), lazy=True, recalcTimestamp=False)
    # Its digits are all one width with no substitution, and kerning is five times the work to cut.
    options = Options(hinting=False, name_IDs=_NOTICES)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "STAT", "BASE", "HVAR", "MVAR"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=map(ord, _letters(alphabet)))
    subsetter.subset(font)
    font.save(subset := BytesIO())
    return subset.getvalue()
