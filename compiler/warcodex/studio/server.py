"""Serves the studio for a campaign's folder, to this computer alone."""

import logging
import secrets
import socket
import webbrowser
from pathlib import Path
from threading import Thread

from werkzeug.serving import BaseWSGIServer, make_server

from warcodex.diagnostics import WarcodexError
from warcodex.disk.campaign import find_home, start_campaign
from warcodex.disk.folder import Folder
from warcodex.studio.app import Access, create_app

# A browser keeps the GM screen's saved battles by port, so the studio asks for the same each time.
USUAL_PORT = 8642


class Studio:
    """It is listening once it is made. `address` opens it, and holds its secret token."""

    def __init__(self, folder: Path, port: int | None) -> None:
        self.folder = _campaign_at(folder)
        with _listen(port) as listener:
            port = listener.getsockname()[1]
            access = Access(secrets.token_urlsafe(24), f"127.0.0.1:{port}")
            app = create_app(Folder(self.folder), access)
            self._server: BaseWSGIServer = make_server(
                "127.0.0.1", port, app, True, fd=listener.fileno()
            )
        self.address = f"http://{access.host}/?token={access.token}"
        # Its log would show the token in every line.
        logging.getLogger("werkzeug").setLevel(logging.ERROR)

    def open_in_a_browser(self) -> None:
        # Some browsers do not hand back control until they are closed.
        Thread(target=webbrowser.open, args=[self.address], daemon=True).start()

    def serve(self) -> None:
        """Until Ctrl+C is pressed, or another thread calls `stop`."""
        self._server.serve_forever()

    def stop(self) -> None:
        self._server.shutdown()


def _campaign_at(folder: Path) -> Path:
    if folder.is_dir() and (home := find_home([folder])):
        return home.absolute()
    if folder.is_dir() and any(not it.name.startswith(".") for it in folder.iterdir()):
        raise WarcodexError(
            f"{folder.resolve()} is not a campaign, and has other files in it.\n"
            "Name a new folder, as in `warcodex studio my-campaign`, or run `warcodex init` here."
        )
    start_campaign(folder, with_a_unit=False)
    return folder.absolute()


def _listen(port: int | None) -> socket.socket:
    for each in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            return socket.create_server(("127.0.0.1", each))
        except OSError as error:
            reason = error.strerror
    raise WarcodexError(
        f"The studio cannot listen on port {each}: {reason}. Give another with --port."
    )
