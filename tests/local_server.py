"""A real HTTP server on loopback, for one test."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(text, finish_reason="stop", **message):
    """What a chat endpoint answers."""
    message = {"role": "assistant", "content": text, **message}
    return {"choices": [{"message": message, "finish_reason": finish_reason}]}


@contextmanager
def serve(answer):
    """Yield the address of a server on which `answer(request, body)` gives (status, JSON).

    An answer that returns nothing has written to the request itself.
    """

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if reply := answer(self, json.loads(sent or "null")):
                self.send(reply[0], json.dumps(reply[1]).encode())

        def send(self, status, body, length=None, headers=None):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(length or len(body)))
            for name, value in ({"Retry-After": "0"} if headers is None else headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else body)

        do_GET = do_HEAD = do_POST = respond  # noqa: N815

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
