"""A stand-in for eScriptorium on loopback, for the routes that the plugin uses. It keeps state.

It has the real server's traps, and `test_stand_in.py` holds it to exchanges recorded from one.
"""

import html
import itertools
import json
import re
import threading
import time
import uuid
from collections import defaultdict
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import bleach

TOKEN = "made-up-token-0123456789"
USER = "scribe"
BLOCK_TYPES = {3: "Commentary", 4: "Illustration", 2: "Main", 1: "Title"}


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    body: object
    authorization: str | None


class Answer(NamedTuple):
    status: int
    body: object = None
    headers: tuple = ()


class Refusal(Exception):
    pass


def now():
    return datetime.now(timezone.utc).isoformat()


def graphs_are_valid(graphs):
    return graphs is None or all(
        len(graph.get("c", "x")) == 1
        and 0 <= graph.get("confidence", 0) <= 1
        and ("poly" not in graph or (len(graph["poly"]) >= 3 and all(len(p) == 2 for p in graph["poly"])))
        for graph in graphs
    )


def exported_words(row):
    """The text and box of each `String` that the character-level export makes of a row."""
    graphs = row["graphs"]
    points = [graph["poly"] for graph in graphs]  # one entry without it drops the page
    words = []
    for word in re.finditer(r"\S+", "".join(graph["c"] for graph in graphs)):
        xs, ys = zip(*itertools.chain(*points[word.start() : word.end()]), strict=True)
        words.append((word[0], (min(xs), min(ys), max(xs), max(ys))))
    return words


class StandIn:
    """The server. Use it in a `with` statement.

    `interfere(request, serve)` may answer in place of `serve()`; None drops the connection.
    """

    def __init__(self):
        self.documents, self.parts, self.layers, self.rows = {}, {}, {}, {}
        self.witnesses, self.media = [], {}
        self.requests, self.in_flight, self.most_in_flight, self.latency = [], 0, 0, 0
        self.interfere = lambda request, serve: serve()
        self._by_line = defaultdict(dict)
        self._keys = defaultdict(lambda: itertools.count(1))
        self._lock = threading.RLock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.stand_in = self
        self.url = self.link_root = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    # What people and the server's own tasks do.

    def add_document(self, name):
        pk = next(self._keys["document"])
        self.documents[pk] = {"pk": pk, "name": name, "project": "demo"}
        self.add_layer(pk, "manual")
        return pk

    def add_layer(self, document, name, comments=None):
        pk = next(self._keys["layer"])
        fields = {"archived": False, "avg_confidence": None, "created_at": now(), "comments": comments}
        self.layers[pk] = document, {"pk": pk, "name": name, **fields}
        return pk

    def add_part(self, document, filename, size, image=b""):
        pk, uri = next(self._keys["part"]), f"/media/documents/{document}/{filename}"
        order = sum(owner == document for owner, _ in self.parts.values())
        self.media[uri] = image
        fields = {"order": order, "image": {"uri": uri, "size": list(size)}, "regions": [], "lines": []}
        self.parts[pk] = document, {"pk": pk, "name": "", "filename": filename, **fields}
        return pk

    def add_region(self, part, box, typology=None):
        return self._add_to(part, "regions", box=box, typology=typology)

    def add_line(self, part, baseline, mask, region=None):
        return self._add_to(part, "lines", region=region, baseline=baseline, mask=mask, typology=None)

    def _add_to(self, part, kind, **fields):
        pk, others = next(self._keys[kind]), self.parts[part][1][kind]
        others.append({"pk": pk, "document_part": part, "order": len(others), **fields})
        return pk

    def add_witness(self, name, text):
        path = f"/media/witnesses/{name}.txt"
        self.media[path] = text.encode()
        self.witnesses.append({"name": name, "pk": next(self._keys["witness"]), "file": path, "owner": USER})

    def add_row(self, line, transcription, content="", graphs=None, avg_confidence=None, author=""):
        pk = next(self._keys["row"])
        self.rows[pk] = self._by_line[line][transcription] = {
            **{"pk": pk, "line": line, "transcription": transcription, "content": content, "graphs": graphs},
            **{"avg_confidence": avg_confidence, "versions": [], "version_author": author},
            **{"version_source": "eScriptorium", "version_updated_at": now()},
        }
        return self.rows[pk]

    def change_row(self, row, **fields):
        data = {name: row[name] for name in ("content", "graphs", "avg_confidence")}
        version = {"revision": uuid.uuid4().hex, "source": row["version_source"], "data": data}
        version |= {"author": row["version_author"], "created_at": now(), "updated_at": now()}
        row.update(fields, versions=[version, *row["versions"][:19]], version_author=USER)
        return row

    def type_in_editor(self, row, content):
        self.change_row(row, content=content, graphs=None, avg_confidence=None)

    # What tests look at.

    def layers_of(self, document):
        return [layer for owner, layer in reversed(self.layers.values()) if owner == document]

    def rows_of(self, name, document=1):
        keys = [layer["pk"] for layer in self.layers_of(document) if layer["name"] == name]
        rows = [row for row in self.rows.values() if row["transcription"] in keys]
        return sorted(rows, key=lambda row: row["line"])

    @property
    def writes(self):
        return [request for request in self.requests if request.method != "GET"]

    # The API.

    def receive(self, request):
        with self._lock:
            self.requests.append(request)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            time.sleep(self.latency)
            return self.interfere(request, lambda: self.serve(request))
        finally:
            with self._lock:
                self.in_flight -= 1

    def serve(self, request):
        if request.path in self.media:
            return Answer(200, self.media[request.path])
        if not request.path.startswith("/api/"):
            return Answer(404, b"<h1>Not Found</h1>")
        if request.authorization is None:
            return Answer(401, {"detail": "Authentication credentials were not provided."})
        if request.authorization != f"Token {TOKEN}":
            return Answer(401, {"detail": "Invalid token."})
        route = re.sub(r"\d+", "N", request.path.removeprefix("/api/"))
        keys = [int(key) for key in re.findall(r"\d+", request.path)]
        if keys and keys[0] not in self.documents:
            return Answer(404 if len(keys) == 1 and route == "documents/N/" else 403, {"detail": "No."})
        if len(keys) > 1 and self.parts.get(keys[1], [None])[0] != keys[0]:
            return Answer(404, {"detail": "Not found."})
        with self._lock:
            try:
                return self._route(request, route, *keys)
            except Refusal as refusal:
                return Answer(400, refusal.args[0])

    def _route(self, request, route, document=None, part=None, row=None):
        rows = "documents/N/parts/N/transcriptions/"
        body = request.body
        match request.method, route.replace(rows, "rows/"):
            case "GET", "documents/":
                return self._paged(request, [self._document(pk) for pk in self.documents])
            case "GET", "documents/N/":
                return Answer(200, self._document(document))
            case "GET", "textual-witnesses/":
                return self._paged(
                    request, [w | {"file": self.link_root + w["file"]} for w in self.witnesses]
                )
            case "GET", "documents/N/transcriptions/":
                return Answer(200, self.layers_of(document))
            case "POST", "documents/N/transcriptions/":
                return self._create_layer(document, body["name"].strip(), body.get("comments"))
            case "GET", "documents/N/parts/":
                own = [one for owner, one in self.parts.values() if owner == document]
                brief = [{k: v for k, v in one.items() if k not in ("lines", "regions")} for one in own]
                return self._paged(request, sorted(brief, key=lambda one: one["order"]))
            case "GET", "documents/N/parts/N/":
                return Answer(200, self.parts[part][1])
            case "GET", "rows/":
                found = [r for x in self.parts[part][1]["lines"] for r in self._by_line[x["pk"]].values()]
                layer = request.query.get("transcription")
                return self._paged(
                    request, [r for r in found if layer in (None, str(r["transcription"]))], 100
                )
            case "GET", "rows/N/":
                return Answer(200, self.rows[row])
            case "POST", "rows/":
                return Answer(201, self.add_row(**self._valid(body), author=USER))
            case "PATCH", "rows/N/":
                return Answer(200, self.change_row(self.rows[row], **self._valid(body)))
            case "POST", "rows/bulk_create/":
                return self._bulk_create(body["lines"])
            case "PUT", "rows/bulk_update/":
                return self._bulk_update(body["lines"])
            case "POST", "rows/bulk_delete/":
                for pk in body["lines"]:
                    self.rows[pk]["content"] = ""
                return Answer(204)
        return Answer(404, {"detail": "Not found."})

    def _document(self, pk):
        return self.documents[pk] | {
            "valid_block_types": [{"pk": key, "name": name} for key, name in BLOCK_TYPES.items()],
            "valid_line_types": [],
            "parts_count": sum(owner == pk for owner, _ in self.parts.values()),
        }

    def _paged(self, request, items, size=None):
        size = size or min(int(request.query.get("paginate_by", 10)), 50)
        page = int(request.query.get("page", 1))
        query = urlencode(sorted((request.query | {"page": page + 1}).items()))
        following = f"{self.link_root}{request.path}?{query}" if page * size < len(items) else None
        return Answer(
            200, {"count": len(items), "next": following, "results": items[(page - 1) * size :][:size]}
        )

    def _create_layer(self, document, name, comments):
        same = [(owner, layer) for owner, layer in self.layers.values() if layer["name"] == name]
        if all(owner != document for owner, _ in same):
            return Answer(201, self.layers[self.add_layer(document, name, comments)][1])
        return Answer(201, same[0][1]) if len(same) == 1 else Answer(500, b"MultipleObjectsReturned")

    def _valid(self, item):
        fields = {name: value for name, value in item.items() if name != "pk"}
        if "content" in item:
            content = item["content"].strip()
            if len(content) > 2048:
                raise Refusal({"content": ["Ensure this field has no more than 2048 characters."]})
            # The cleaner is slow, and leaves all else as it is.
            if re.search("[<&\0-\x1f]", content):
                content = html.unescape(bleach.clean(content, tags=["em", "strong", "s", "u"], strip=False))
            fields["content"] = content
        if not graphs_are_valid(item.get("graphs")):
            raise Refusal({"graphs": [f"{item['graphs']} failed JSON schema check"]})
        if item.get("transcription") in self._by_line[item.get("line")]:
            raise Refusal({"non_field_errors": ["The fields line, transcription must make a unique set."]})
        if item.get("graphs"):  # the database keeps keys in the order of their lengths
            fields["graphs"] = [dict(sorted(g.items(), key=lambda kv: len(kv[0]))) for g in item["graphs"]]
        return fields

    def _bulk_create(self, items):
        valid, errors = [], []
        for item in items:
            try:
                valid.append(self._valid(item))
                errors.append({})
            except Refusal as refusal:
                errors.append(refusal.args[0])
        if any(errors):
            raise Refusal(errors)
        return Answer(200, {"status": "ok", "lines": [self.add_row(**fields) for fields in valid]})

    def _bulk_update(self, items):
        saved, errors = [], []
        for item in items:
            try:
                saved.append(self.change_row(self.rows[item["pk"]], **self._valid(item)))
            except Refusal as refusal:
                errors.append(refusal.args[0])
        return Answer(400, errors) if errors else Answer(200, saved)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _handle(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query, body = dict(parse_qsl(url.query)), json.loads(sent) if sent else None
        request = Request(self.command, unquote(url.path), query, body, self.headers["Authorization"])
        answer = self.server.stand_in.receive(request)
        if answer is None:
            self.close_connection = True
            return
        raw = answer.body is None or isinstance(answer.body, bytes)
        content = answer.body or b"" if raw else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", "application/octet-stream" if raw else "application/json")
        for name, value in (("Content-Length", len(content)), *answer.headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = _handle

    def log_message(self, *_):
        pass
