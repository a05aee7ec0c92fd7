"""Listens, says where, and opens the page."""

import socket
import sys
import threading
import webbrowser

import uvicorn

from plywise.errors import Error, quote
from plywise.web.app import create_app
from plywise.web.searches import Searches
from plywise.web.settings import Settings

_SECONDS_TO_FINISH = 2
# A request changes threads several times, and waits this long each time behind a busy one.
_SWITCH_SECONDS = 0.0005


class Server(uvicorn.Server):
    def __init__(self, settings: Settings) -> None:
        app = create_app(settings)
        self._searches: Searches = app.state.searches
        config = uvicorn.Config(
            app,
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for responses to end, and a search's ends only when the search does."""
        self._searches.abandon_all()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise Error(
            f"cannot listen on {quote(host)}, port {port}: {cause}; try another --port or --host"
        ) from None
    # Or a response's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _address(listener: socket.socket, token: str | None) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" + (
        f"?token={token}" if token else ""
    )


def run(settings: Settings, port: int, opens_browser: bool) -> None:
    """Serve until interrupted."""
    server = Server(settings)
    sys.setswitchinterval(_SWITCH_SECONDS)
    with listen(settings.host, port) as listener:
        address = _address(listener, settings.token)
        print(f"Plywise is at {address} (Ctrl-C stops it)", flush=True)
        if opens_browser:  # on a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
