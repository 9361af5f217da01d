"""The package is described in pyproject.toml. This cuts its font, and builds it in a new folder.

Source Sans 3 is cut up by alphabet, so that a page carries only the parts that it uses. That takes
seconds and a large library, so it is done once, here.
"""

from base64 import b64encode
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont
from setuptools import setup

FOLDER = Path("compiler/web/fonts")
PACKAGE = files("fontpkg_source_sans_3")
# The licence reserves the font's own name for the whole of it.
FAMILY = "Warcodex Sans"
# Chromium puts a variable font in a PDF as Type 3, which print shops dislike, so each is fixed.
STYLES = {
    "normal": ("SourceSans3[wght].ttf", (400, 700)),
    "italic": ("SourceSans3-Italic[wght].ttf", (400,)),
}
ALPHABETS = {
    "latin": "20-7E A0 A9 B0 B7 BC-BE D7 2013-2014 2018-2019 201C-201D 2022 2026 2212",
    "latin-extended": "A1-A8 AA-AF B1-B6 B8-BB BF-D6 D8-36F 1E00-1EFF 201A 201E 2020-2021 20AC",
    "greek": "370-3FF 1F00-1FFF",
    "cyrillic": "400-52F 2116",
}
# In a font's table of names.
NOTICES, OWN_NAMES = [0, 13, 14], (1, 4, 6)


def cut_font() -> None:
    FOLDER.mkdir(exist_ok=True)
    licence = PACKAGE.joinpath("LICENSE").read_text("utf-8")
    sheets = {"licence": f"/* {FAMILY} is a subset of Source Sans 3.\n\n{licence}*/\n"}
    sheets |= {alphabet: faces_css(alphabet) for alphabet in ALPHABETS}
    for name, css in sheets.items():
        (FOLDER / f"{name}.css").write_bytes(css.encode())


def faces_css(alphabet: str) -> str:
    css, ranges = "", ", ".join(f"U+{part}" for part in ALPHABETS[alphabet].split())
    for style, (file, weights) in STYLES.items():
        every_weight = subset(PACKAGE.joinpath("files", file).read_bytes(), alphabet)
        for weight in weights:
            name = f"{FAMILY}-{weight}{'Italic' if style == 'italic' else ''}-{alphabet}"
            data = b64encode(woff(every_weight, weight, name.replace(" ", ""))).decode()
            css += (
                f'@font-face {{ font-family: "{FAMILY}"; font-style: {style}; '
                f"font-weight: {weight}; unicode-range: {ranges}; "
                f"src: url(data:font/woff;base64,{data}); }}\n"
            )
    return css


def subset(whole: bytes, alphabet: str) -> bytes:
    font = TTFont(BytesIO(whole), lazy=True, recalcTimestamp=False)
    # Its digits are all one width with no substitution, and kerning would only add to every page.
    options = Options(hinting=False, name_IDs=NOTICES)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "STAT", "BASE", "HVAR", "MVAR"]
    ranges = ([int(end, 16) for end in part.split("-")] for part in ALPHABETS[alphabet].split())
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=[code for ends in ranges for code in range(ends[0], ends[-1] + 1)])
    subsetter.subset(font)
    font.save(result := BytesIO())
    return result.getvalue()


def woff(every_weight: bytes, weight: int, name: str) -> bytes:
    font = TTFont(BytesIO(every_weight), recalcTimestamp=False)
    instantiateVariableFont(font, {"wght": weight}, inplace=True)
    for name_id in OWN_NAMES:
        font["name"].setName(name, name_id, 3, 1, 0x409)
    font.flavor = "woff"
    font.save(result := BytesIO())
    return result.getvalue()


# pip runs this file several times over.
last = FOLDER / "cyrillic.css"
if not last.exists() or last.stat().st_mtime < Path(__file__).stat().st_mtime:
    cut_font()
# setuptools would keep `build/`, and so go on installing rule files that were since renamed.
with TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}})
