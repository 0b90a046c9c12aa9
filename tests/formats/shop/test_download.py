import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from slotwise.data.dataset import Dataset
from slotwise.formats.shop import download
from tests.formats.shop.helpers import encode_images, format_table


class ImageHandler(BaseHTTPRequestHandler):
    """Serves a different WebP image at each path. The path's last part selects a fault."""

    def do_GET(self):
        self.server.request_counts[self.path] += 1
        name, is_first = self.path.rsplit("/", 1)[-1], self.server.request_counts[self.path] == 1
        [content] = encode_images(f"{self.path}.webp").values()
        content = {"page": b"<html>", "large": content + bytes(2000)}.get(name, content)
        status = {"busy": 429 if is_first else 200, "late": 404 if is_first else 200, "down": 503, "moved": 302}
        self.send_response(status.get(name, 200))
        self.send_header("Location", "/target")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:10] if name == "cut" and is_first else content)

    def log_message(self, *arguments):
        """Keeps the test output quiet."""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "BACKOFF_SECONDS", 0)
    monkeypatch.setattr(download, "MAX_IMAGE_BYTES", 1000)
    with ThreadingHTTPServer(("127.0.0.1", 0), ImageHandler) as server:
        server.request_counts, server.url = Counter(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def format_export(server, *paths):
    rows = (f"p{index}¦Type {index}¦{server.url}{path}" for index, path in enumerate(paths))
    return format_table("Handle¦Type¦Image Src", *rows)


def test_download_retries_and_resumes(server, import_shop, out):
    paths = ["/1/a.jpg", "/2/a.jpg", "/busy", "/cut", "/moved", "/late"]
    import_shop(format_export(server, *paths))
    assert not server.request_counts

    summary = import_shop(format_export(server, *paths), download=True).format_summary()
    assert "Downloaded 5 images" in summary and "/late' on line 7 (HTTP 404)" in summary
    assert server.request_counts == dict.fromkeys([*paths, "/target"], 1) | {"/busy": 2, "/cut": 2}
    first, second, *_ = Dataset(out).catalog
    assert [first.path.read_bytes(), second.path.read_bytes()] == [
        *encode_images("/1/a.jpg.webp", "/2/a.jpg.webp").values()
    ]
    assert (first.path.parent, first.path.suffix) == (out / "images", ".webp")

    first.path.write_bytes(b"damaged")
    counts_before = server.request_counts.copy()
    assert len(import_shop(format_export(server, *paths), download=True).catalog) == 6
    assert server.request_counts - counts_before == {"/1/a.jpg": 1, "/late": 1}
    assert len(import_shop(format_export(server, *paths)).catalog) == 6


def test_interrupted_download_is_resumed(server, import_shop, out):
    download.download_images([f"{server.url}/a"], out / "images")
    assert len(import_shop(format_export(server, "/a", "/b"), download=True).catalog) == 2
    assert server.request_counts == {"/a": 1, "/b": 1}


def test_failed_downloads_leave_no_files(server, tmp_path):
    failures = download.download_images([f"{server.url}/{name}" for name in ("page", "large", "down")], tmp_path)
    for cause, expected in zip(failures.values(), ["not a readable", "the image is over", "HTTP 503"], strict=True):
        assert expected in cause
    assert server.request_counts == {"/page": 1, "/large": 1, "/down": download.ATTEMPT_COUNT}
    assert not list(tmp_path.iterdir())


def test_failing_host_is_skipped(server, tmp_path):
    assert len(download.download_images([f"{server.url}/{index}/down" for index in range(100)], tmp_path)) == 100
    assert len(server.request_counts) <= download.MAX_CONSECUTIVE_FAILURES + download.THREAD_COUNT
