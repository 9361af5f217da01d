"""Checks that `index.html` is there, and that each of its links leads to a file of the build."""

import zlib
from base64 import b64decode
from collections.abc import Iterator
from urllib.parse import unquote

from warcodex.model.campaign import Campaign
from warcodex.source.tree import SourceTree
from warcodex.verify.html import Element
from warcodex.verify.pages import read_html
from warcodex.verify.report import FileReport, Unreadable
from warcodex.verify.scope import Scope


def verify(campaign: Campaign, folder: SourceTree, scope: Scope) -> Iterator[FileReport]:
    if not scope.wants("index.html"):
        return
    report = FileReport("index.html")
    with report.reading():
        page = read_html(folder, report.file)
        links = page.select("a[href]")
        paths = {unquote(link["href"].partition("#")[0]): None for link in links}
        found = set[str]()
        # Anything with a scheme is on the web, and an empty path is this page.
        for path in (path for path in paths if path and ":" not in path):
            report.cases += 1
            if ".." in path or path.startswith("/") or not (folder / path).is_file():
                report.differs(f"the link to {path} leads to no file")
            else:
                found.add(path)
        if not report.cases:
            report.differs("it has no link to any file of the build")
        _compare_journals(report, folder, page, found)
    yield report


def _compare_journals(
    report: FileReport, folder: SourceTree, page: Element, found: set[str]
) -> None:
    """A link to a journal saves the page's own copy, which must be that of the file."""
    if not (links := page.select("a[download][href$='.json']")):
        return
    try:
        packed = b64decode("".join(it.get_text() for it in page.select("#journals")))
        parts = zlib.decompress(packed).split(b"\0")
    except (ValueError, zlib.error):
        raise Unreadable("its copies of the journals are damaged") from None
    copies = dict(zip(parts[::2], parts[1::2], strict=False))
    for path in (link["href"] for link in links):
        if path in found and folder.read(path) != copies.get(path.encode()):
            report.differs(f"its copy of {path} is not the same as that file")
