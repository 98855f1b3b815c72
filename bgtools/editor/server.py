"""Serves the editor's page to this computer's browser, and to nobody else."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler

from bgtools.api.draft import page
from bgtools.editor.session import Session
from bgtools.errors import BgtoolsError

_LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; media-src blob:; "
    "connect-src 'self'; frame-ancestors 'none'; form-action 'none'"
)


class _Guarded(RequestHandler):
    def prepare(self) -> None:
        request, port = self.request, self.settings["port"]
        is_our_host = request.host in (f"{_LOOPBACK}:{port}", f"localhost:{port}")
        is_our_origin = request.headers.get("Origin") in (None, f"http://{request.host}")
        has_token = secrets.compare_digest(self.get_argument("token", "").encode(), self.settings["token"].encode())
        if not (is_our_host and is_our_origin and has_token):
            raise HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish("Open the whole address that <code>bgtools edit</code> printed, with its token.")


class _Page(_Guarded):
    def get(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")
        self.write(page("bgtools editor", "editor.js", None, "editor.css"))


class _Socket(_Guarded, WebSocketHandler):
    """All tabs show the one session, so that none can overwrite another's work."""

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self.settings["tabs"].add(self)

    def on_close(self) -> None:
        self.settings["tabs"].discard(self)

    def on_message(self, message: str | bytes) -> None:
        view = json.dumps(self.settings["session"].handle(json.loads(message)))
        for tab in self.settings["tabs"]:
            if tab.ws_connection and not tab.ws_connection.is_closing():
                tab.write_message(view)


async def serve(session: Session, port: int, announce: Callable[[str], object]) -> None:
    """Serve until cancelled, on `port` or with 0 on a free one. `announce` is given the address once it works."""
    try:
        sockets = bind_sockets(port, _LOOPBACK)
    except OSError as error:
        raise BgtoolsError(f"port {port} cannot be used: {str(error.strerror).lower()}") from None
    port, token = sockets[0].getsockname()[1], secrets.token_urlsafe(24)
    logging.getLogger("tornado.access").disabled = True
    application = Application([("/", _Page), ("/socket", _Socket)], session=session, port=port, token=token, tabs=set())
    server = HTTPServer(application)
    server.add_sockets(sockets)
    announce(f"http://{_LOOPBACK}:{port}/?token={token}")
    try:
        await asyncio.Event().wait()
    finally:
        server.stop()
