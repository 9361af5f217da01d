"""The parts of the font that a page needs. `setup.py` cuts it up when warcodex is installed."""

import re
from functools import cache

from warcodex.assets import read_asset

_ASCII = bytes(range(128))


def font_css(html: str) -> str:
    """Its licence, and then its faces. Other scripts fall to the system's fonts."""
    letters = html.encode().translate(None, _ASCII).decode()
    others = (it for it in ("latin-extended", "greek", "cyrillic") if _letters(it).search(letters))
    return "".join(read_asset(f"fonts/{name}.css") for name in ("licence", "latin", *others))


@cache
def _letters(alphabet: str) -> re.Pattern[str]:
    ranges = read_asset(f"fonts/{alphabet}.css").partition("unicode-range:")[2].partition(";")[0]
    spelt = re.sub(
        r"[0-9A-F]+", lambda code: rf"\u{code[0]:0>4}", re.sub(r"U\+|[, ]{1,2}", " ", ranges)
    )
    return re.compile(f"[{spelt.replace(' ', '')}]")
