"""Keeps a page from loading a file, reaching the network or running a script that is not ours.

A campaign may come from a stranger. Its templates and CSS are held by a Content-Security-Policy at
the very start of the page, and what a policy cannot stop, such as a link, is refused.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256

from warcodex.diagnostics import SourceError, fault, quoted
from warcodex.model.printing import Template

_OUR_OPENING = '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
_PLAIN_OPENING = '<!doctype html>\n<meta charset="utf-8">\n'
_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; "
    "img-src data:; font-src data:; style-src 'unsafe-inline'; script-src {}"
)
_SCRIPT = re.compile(r"<script[^>]*>((?:[^<]++|<(?!/script>))*+)</script>")

# Tags are looked for everywhere, even in comments, so that no browser can read a page otherwise
# than we do. In SVG, `set` and `animate` can make a link, and in MathML any element can be one.
_ACTIVE_NAMES = "a|animate|area|base|embed|fencedframe|form|i?frame|link|math|meta|object|portal"
_ACTIVE_TAG = re.compile(rf"(?i)<({_ACTIVE_NAMES}|script|set)(?![\w-])[^<>]*>?")
_PLAIN_ATTRIBUTE = r"""(charset|class|content|id|name)=("[^"]*"|'[^']*'|[\w-]+)|href="#[\w-]*\""""
_HARMLESS_TAG = re.compile(rf"(?i)<(a|meta)([ \t\n]+({_PLAIN_ATTRIBUTE}))*[ /]*>")

# The policy stops these too, but in silence, and the GM would wonder where the logo went.
_BLOCKED = re.compile(
    r"""(?i)@import\b|(\burl\(|(?<=\s)src=)(?!["'\s]*(data:|%23|[#{]))[^\s>)]*\)?"""
    r"""|(?<=\s)on[a-z]{4,20}=["']"""
)
_COMMENT = re.compile(r"(?s)/\*.*?(\*/|\Z)|\{#.*?(#\}|\Z)|<!--.*?(-->|\Z)")


def with_policy(html: str, ours: str) -> str:
    """The page under a policy that lets only the scripts of our own version of it run."""
    digests = (sha256(script.encode()).digest() for script in _SCRIPT.findall(ours))
    policy = _POLICY.format(" ".join(f"'sha256-{b64encode(it).decode()}'" for it in digests))
    opening = _OUR_OPENING if html.startswith(_OUR_OPENING) else _PLAIN_OPENING
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
    return opening + meta + html.removeprefix(opening)


def check_source(source: Template) -> None:
    """Point at anything in a template or a style sheet that the policy would leave out."""
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), source.text)
    if found := _BLOCKED.search(text):
        raise _refusal(found[0], source, found.start())


def check_page(html: str, ours: str, sources: Iterable[Template]) -> None:
    """Refuse an active tag that our own version lacks. The page's template is the first source."""
    for script in _SCRIPT.finditer(ours):
        html, ours = html.replace(script[0], " "), ours.replace(script[0], " ")
    allowed = {tag[0] for tag in _ACTIVE_TAG.finditer(ours)}
    for tag in _ACTIVE_TAG.finditer(html):
        if tag[0] not in allowed and not _HARMLESS_TAG.fullmatch(tag[0]):
            start = f"<{tag[1]}"
            places = [(it, it.text.find(text)) for text in (tag[0], start) for it in sources]
            source, at = next((place for place in places if place[1] >= 0), (places[0][0], 0))
            raise _refusal(f"{start}>", source, at)


def _refusal(markup: str, source: Template, at: int) -> SourceError:
    message = (
        f"A page cannot have {quoted(markup)}: it may not load a file, lead elsewhere"
        " or run a script of its own."
    )
    help = "Take it out. A picture or a font can be written into the page as a `data:` address."
    return fault("template", message, source.span(source.text.count("\n", 0, at) + 1), help)
