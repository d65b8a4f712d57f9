"""A stand-in for HBase's REST gateway. It is not HBase: it follows what the gateway's source code does.

In particular it decodes `row=` twice, takes a key that ends in * for a prefix, and answers 404 `No rows found.` alike
for missing rows, for a missing table and for rows that it failed to read.
"""

import base64
import contextlib
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, unquote_plus, urlsplit

NO_ROWS = (404, b"No rows found.\r\n")


def encoded(text):
    return base64.b64encode(text if isinstance(text, bytes) else text.encode()).decode()


class Gateway(contextlib.AbstractContextManager):
    """One table of `{row key: {column: value}}`. `override(request)` may return (status, body[, headers]) instead."""

    def __init__(self, rows, table="cards", base="", certificate=None):
        self.rows, self.table, self.base = rows, table, base
        self.override = lambda request: None
        self.paths, self.asked = [], []
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.gateway = self
        self.server.handle_error = lambda *_: None
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}{base}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def answer(self, target):
        url = urlsplit(target)
        query = parse_qs(url.query)
        table, _, resource = url.path.removeprefix(self.base + "/").partition("/")
        if unquote(table) != self.table:
            return NO_ROWS if resource == "multiget" else (404, b"Not found\r\n")
        if resource == "schema":
            families = {column.split(":")[0] for cells in self.rows.values() for column in cells}
            return 200, json.dumps({"name": self.table, "ColumnSchema": [{"name": name} for name in families]}).encode()
        if resource == "*":
            found = self.cells(sorted(self.rows), query["column"][0])[: int(query["limit"][0])]
            return 200, json.dumps({"Row": found}).encode()
        found = []
        for spec in query["row"]:
            key, column = spec.split("/")
            key = unquote_plus(key.split(",")[0])
            self.asked.append(key)
            keys = [row for row in self.rows if row.startswith(key[:-1])] if key.endswith("*") else [key]
            found += self.cells(keys[:1], unquote_plus(column.split(",")[0]))
        return (200, json.dumps({"Row": found[::-1]}).encode()) if found else NO_ROWS

    def cells(self, keys, column):
        values = [(key, self.rows[key][column]) for key in keys if column in self.rows.get(key, {})]
        return [
            {"key": encoded(key), "Cell": [{"column": encoded(column), "timestamp": 1, "$": encoded(value)}]}
            for key, value in values
        ]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        gateway = self.server.gateway
        gateway.paths.append(self.path)
        wants_json = self.headers["Accept"] == "application/json"
        status, body, *headers = gateway.override(self) or (gateway.answer(self.path) if wants_json else (406, b""))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(*headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *ignored):
        pass
