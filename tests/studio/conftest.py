import json
from pathlib import Path
from threading import Thread

import pytest
from werkzeug.test import encode_multipart

from warcodex.disk.campaign import start_campaign
from warcodex.disk.folder import Folder
from warcodex.studio.app import Access, create_app
from warcodex.studio.server import Studio

ACCESS = Access("secret", "localhost")


class Client:
    """Makes the requests that the page would, on the campaign in the current folder."""

    def __init__(self):
        start_campaign(Path(), with_a_unit=False)
        self.app = create_app(Folder(Path().absolute()), ACCESS)
        self.http = self.app.test_client()
        self.built = f"/built/{ACCESS.reading_key}"

    def get(self, url):
        return self.http.get(url + ("&" if "?" in url else "?") + "token=secret")

    def post(self, url, **fields):
        boundary, body = encode_multipart(fields)
        form = f"multipart/form-data; boundary={boundary}"
        return self.http.post(f"{url}?token=secret", data=body, content_type=form)

    def edit(self, file, path, value, **more):
        if "version" not in more:
            more["version"] = self.app.config["WORKSPACE"].version(file)
        return self.post("/edit", file=file, path=json.dumps(path), value=json.dumps(value), **more)


@pytest.fixture
def client():
    return Client()


@pytest.fixture
def studio():
    """A real server, on a new campaign in the current folder."""
    studio = Studio(Path(), port=0)
    Thread(target=studio.serve, daemon=True).start()
    yield studio
    studio.stop()
