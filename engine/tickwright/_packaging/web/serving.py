"""Showing a site to this machine alone."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PORTS = range(8000, 8020)
"""A browser keeps saves by the port, so it should be the same each time."""


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # Windows' registry may say otherwise.

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that is closed while it loads is no fault."""


def server_for(folder: Path, ports: range = PORTS) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder))
    for port in ports:
        with suppress(OSError):
            return _Server(("127.0.0.1", port), handler)
    return _Server(("127.0.0.1", 0), handler)
