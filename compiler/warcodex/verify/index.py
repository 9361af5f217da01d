"""Checks that `index.html` is there, and that each of its links leads to a file of the build."""

from collections.abc import Iterator
from urllib.parse import unquote

from warcodex.model.campaign import Campaign
from warcodex.source.tree import SourceTree
from warcodex.verify.pages import read_html
from warcodex.verify.report import FileReport
from warcodex.verify.scope import Scope


def verify(
    campaign: Campaign, folder: SourceTree, scope: Scope | None = None
) -> Iterator[FileReport]:
    if scope and not scope.wants("index.html"):
        return
    report = FileReport("index.html")
    with report.reading():
        links = read_html(folder, report.file).select("a[href]")
        paths = {unquote(link["href"].partition("#")[0]): None for link in links}
        # Anything with a scheme is on the web, and an empty path is this page.
        for path in (path for path in paths if path and ":" not in path):
            report.cases += 1
            if ".." in path or path.startswith("/") or not (folder / path).is_file():
                report.differs(f"the link to {path} leads to no file")
        if not report.cases:
            report.differs("it has no link to any file of the build")
    yield report
