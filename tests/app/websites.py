"""Small loopback servers: someone else's site, and a reverse proxy."""

import http.client
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.paths = []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def website(html):
    """Answers every request with `html`, and lists them in `paths`."""

    class Handler(Quiet):
        def do_GET(self):
            self.server.paths.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<!doctype html>{html}".encode())

    return serving(Handler)


def proxy(prefix, port):
    """Passes on what is under `prefix`, with the prefix stripped."""

    class Handler(Quiet):
        def do_GET(self):
            if not self.path.startswith(prefix + "/"):
                self.send_error(404)
                return
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = dict(self.headers) | {"X-Forwarded-Host": self.headers["Host"]}
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as app, suppress(OSError):
                app.request(self.command, self.path.removeprefix(prefix), body, headers)
                with app.getresponse() as response:
                    self.send_response(response.status)
                    for name, value in response.getheaders():
                        if name.lower() != "transfer-encoding":
                            self.send_header(name, value)
                    self.end_headers()
                    while chunk := response.read1():
                        self.wfile.write(chunk)

        def do_POST(self):
            self.do_GET()

    return serving(Handler)
