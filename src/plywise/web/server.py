"""Listens, says where, and opens the page."""

import socket
import threading
import webbrowser

import uvicorn

from plywise.errors import Error, quote
from plywise.web.app import create_app
from plywise.web.settings import MAX_BODY_BYTES, Settings

_SECONDS_TO_FINISH = 2


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise Error(
            f"cannot listen on {quote(host)}, port {port}: {cause}; try another --port or --host"
        ) from None


def _address(listener: socket.socket, token: str | None) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" + (
        f"?token={token}" if token else ""
    )


def run(settings: Settings, port: int, opens_browser: bool) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(
        create_app(settings),
        log_level="error",
        proxy_headers=False,
        server_header=False,
        ws_max_size=MAX_BODY_BYTES,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    with _listen(settings.host, port) as listener:
        address = _address(listener, settings.token)
        print(f"Plywise is at {address} (Ctrl-C stops it)", flush=True)
        if opens_browser:  # on a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(config).run([listener])
