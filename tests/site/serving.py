"""A plain file host on loopback, and the site that `make test-site` has built."""

import os
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SITE = Path(__file__).parents[2] / "build" / "site"
SUBPATH = "/school/class 2/"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if host.is_down:
            self.close_connection = True
            return
        host.asked.append(self.path)
        inside = SUBPATH.replace(" ", "%20")
        if host.moved_to and self.path.startswith(inside):
            self.send_response(301)
            self.send_header("Location", host.moved_to + self.path.removeprefix(inside))
            self.end_headers()
            return
        if host.moved_to:
            inside = host.moved_to
        if not self.path.startswith(inside) or any(part in self.path for part in host.missing):
            self.send_error(404)
            return
        self.path, self.directory = self.path[len(inside) - 1 :], os.fspath(host.folder)
        del self.headers["If-Modified-Since"]  # two builds can be of the same second
        super().do_GET()

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        for name, value in self.server.extra_headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder=SITE):
    """Under a subpath, with no special headers.

    To change it, set `is_down`, `missing`, `folder`, `moved_to` (another subpath), `types` (by a file's
    ending) or `extra_headers`.
    """
    assert folder.is_dir(), 'Run "make build/site/built-files.txt" first.'
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as host:
        host.folder, host.is_down, host.missing, host.asked = folder, False, [], []
        host.moved_to, host.types, host.extra_headers = "", {}, {}
        host.url = f"http://127.0.0.1:{host.server_port}{SUBPATH.replace(' ', '%20')}"
        host.handle_error = lambda *_: None  # a browser that leaves in the middle of a file
        Thread(target=partial(host.serve_forever, 0.05), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
