"""The WSGI application, and the guard that keeps other pages and programs out of it."""

from dataclasses import dataclass
from hashlib import sha256
from hmac import compare_digest

from flask import Flask, Response, abort, g, jsonify, request
from werkzeug.exceptions import RequestEntityTooLarge

from warcodex import limits
from warcodex.diagnostics import WarcodexError
from warcodex.source.tree import SourceTree
from warcodex.studio.pages import battles, editing, raising, rules, start, table, units
from warcodex.studio.replies import faults_of, render, workspace
from warcodex.studio.workspace import Conflict, Superseded, Workspace


@dataclass(frozen=True)
class Access:
    token: str
    # As in `127.0.0.1:8642`.
    host: str

    @property
    def reading_key(self) -> str:
        """It opens only built files, as it is in addresses that the GM gives to other programs."""
        return sha256(self.token.encode()).hexdigest()[:32]


def create_app(tree: SourceTree, access: Access | None) -> Flask:
    """With no `access` it runs inside its own page, where nothing else can call it."""
    app = Flask(__name__, static_folder=None)
    app.config |= {
        "WORKSPACE": Workspace(tree),
        "ACCESS": access,
        "MAX_CONTENT_LENGTH": limits.ZIP_BYTES,
        "MAX_FORM_MEMORY_SIZE": limits.IMPORT_BYTES,
        "MAX_FORM_PARTS": limits.ZIP_FILES,
    }
    for pages in (start, units, raising, editing, battles, rules, table):
        app.register_blueprint(pages.routes)

    @app.get("/")
    def shell() -> str:
        return render("shell", script="studio/served.js")

    @app.before_request
    def admit() -> None:
        if access and not _is_allowed(access):
            abort(403, "Open the address that `warcodex studio` printed.")
        g.has_lock = workspace().lock.acquire()
        # Parts of a page follow an edit at once, so only a whole page looks for outside changes.
        if request.path.startswith("/page/") or (
            request.method == "POST" and request.path != "/edit"
        ):
            workspace().project.reload()

    @app.teardown_request
    def let_go(error: BaseException | None) -> None:
        if g.pop("has_lock", False):
            workspace().lock.release()

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["X-Frame-Options"] = "DENY"
        return response

    @app.errorhandler(WarcodexError)
    def refuse(error: WarcodexError) -> tuple[Response | str, int]:
        html = render(
            "refusal", faults=faults_of(error), is_a_page=request.path.startswith("/page/")
        )
        if request.method == "GET":
            return html, 422
        return jsonify(refusal=html), 409 if isinstance(error, Conflict) else 422

    @app.errorhandler(RequestEntityTooLarge)
    def refuse_too_large(error: RequestEntityTooLarge) -> tuple[Response | str, int]:
        return refuse(
            WarcodexError(f"That is larger than the limit of {limits.ZIP_BYTES:,} bytes.")
        )

    @app.errorhandler(Superseded)
    def give_way(error: Superseded) -> tuple[str, int]:
        return "", 204

    return app


def _is_allowed(access: Access) -> bool:
    # A foreign host name that leads here, or a page from elsewhere, is an attack.
    origin = f"http://{access.host}"
    if request.host != access.host or request.headers.get("Origin", origin) != origin:
        return False
    key = (request.view_args or {}).get("key")
    given, wanted = (
        (key, access.reading_key) if key else (request.args.get("token", ""), access.token)
    )
    return compare_digest(given.encode(), wanted.encode())
