"""Downloads as hosts and hospital networks really give them."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import pytest

import mepat
from mepat_schema import CONFORMANCE

BUNDLE = CONFORMANCE / "valid/meal-default.mepat.xml"
DATA = BUNDLE.read_bytes()
ANSWERS = {
    "/Zürich lab/b.xml": (DATA, {}),
    "/packed": (gzip.compress(DATA), {"Content-Encoding": "gzip"}),
    "/cut": (DATA[:3000], {"Content-Length": len(DATA)}),
    "/cut-chunk": (b"fff\r\n" + DATA[:3000], {"Transfer-Encoding": "chunked"}),
    "/cut-packed": (gzip.compress(DATA)[:900], {}),
    "/portal": (b"<!DOCTYPE html><html><body><form>Password</form></body></html>", {}),
}


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        body, headers = ANSWERS[unquote(self.path)]
        self.send_response_only(200)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def pull(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    digest = mepat.load(BUNDLE).bundle.digest
    with HTTPServer(("127.0.0.1", 0), Host) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield lambda path: mepat.pull(address + path, tmp_path, digest=digest)
        server.shutdown()


@pytest.mark.parametrize("path", ["/Zürich lab/b.xml", "/Z%C3%BCrich%20lab/b.xml", "/packed"])
def test_the_bundle_arrives_whole(pull, path):
    assert pull(path).read_bytes() == DATA


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/cut", "cut off"),
        ("/cut-chunk", "cut off"),
        ("/cut-packed", "cut off"),
        ("/portal", "sign-in"),
    ],
)
def test_a_failed_download_is_not_called_a_bad_bundle(pull, path, cause, tmp_path):
    with pytest.raises(mepat.Refusal, match=cause) as refused:
        pull(path)
    assert refused.value.code == "not-fetched"
    assert not any(tmp_path.iterdir())
