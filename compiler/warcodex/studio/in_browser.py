"""Runs the studio inside its own page, under Pyodide, on a campaign that the browser keeps."""

from collections.abc import Mapping
from importlib import import_module

from warcodex.project.new_campaign import new_campaign
from warcodex.source.tree import MemoryTree
from warcodex.studio.app import create_app


class InBrowser:
    def __init__(self) -> None:
        self._tree = MemoryTree()
        app = create_app(self._tree, access=None)
        self._client, self._project = app.test_client(), app.config["WORKSPACE"].project

    def load(self, files: Mapping[str, bytes | None]) -> None:
        """Take the browser's files, or the changes that another worker has made to them."""
        for path, data in files.items():
            self._project.write(path, None if data is None else bytes(data))

    def add_picture(self, original: bytes, media_type: str, scaled: bytes) -> None:
        # The single file has `browser_pictures` under this name.
        import_module("warcodex.targets.print.pictures").add_scaled(original, media_type, scaled)

    def new_campaign(self) -> dict[str, bytes]:
        return new_campaign("my campaign", with_a_unit=False)

    def answer(self, method: str, url: str, content_type: str, body: bytes) -> dict[str, object]:
        """The response to a request, with the files that it changed."""
        before = dict(self._tree.files)
        response = self._client.open(
            url, method=method, data=bytes(body), content_type=content_type
        )
        after = self._tree.files
        return {
            "status": response.status_code,
            "headers": dict(response.headers),
            "body": response.data,
            "changed": {
                it: after.get(it) for it in before | after if before.get(it) is not after.get(it)
            },
        }
