"""serve.py BUILD PORT: serves Actual's static build. /seed is the application with seed.js added."""

import os
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SEED = Path(__file__).with_name("seed.js").read_text()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/sw.js":  # The service worker would copy the whole build into every session.
            return self.send_error(404)
        if Path(self.translate_path(self.path)).is_file():
            return super().do_GET()
        page = Path("index.html").read_text()
        if self.path == "/seed":
            page += f'<script type="module">{SEED}</script>'
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(page.encode())

    def end_headers(self):
        # Its database needs shared memory, and its update check must stay on this machine.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        self.send_header("Content-Security-Policy", "connect-src 'self' data: blob:")
        super().end_headers()


os.chdir(sys.argv[1])
ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
