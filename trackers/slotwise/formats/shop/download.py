"""Downloads images into a directory, which also serves as the cache that an interrupted run resumes from."""

import hashlib
import re
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

import requests
from urllib3.exceptions import HTTPError

from slotwise.common.errors import SlotwiseError
from slotwise.common.progress import track_progress
from slotwise.dialogue.turns import MAX_IMAGE_BYTES
from slotwise.vision.decode import detect_image_suffix

THREAD_COUNT = 6
ATTEMPT_COUNT = 4
BACKOFF_SECONDS = 1.0  # doubles with each attempt
MAX_RETRY_AFTER_SECONDS = 60
SOCKET_TIMEOUT_SECONDS, TOTAL_TIMEOUT_SECONDS = 20, 120
MAX_CONSECUTIVE_FAILURES = 12  # of one host, after which its other URLs are skipped
RETRIED_STATUS_CODES = (408, 429, 500, 502, 503, 504)
HEADERS = {"User-Agent": "slotwise", "Accept": "image/jpeg,image/png,image/webp,image/*;q=0.8"}
URL = re.compile(r"(https?:)?//[^/\s]", re.IGNORECASE)


class _RetryableError(Exception):
    def __init__(self, cause: str, delay_seconds: float = 0) -> None:
        super().__init__(cause)
        self.delay_seconds = delay_seconds


def compute_file_stem(url: str) -> str:
    """The digest covers the query, so a new version of an image is downloaded again."""
    name = PurePosixPath(unquote(re.split("[?#]", url)[0])).stem
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower())[:60].strip("-") or "image"
    return f"{slug}-{hashlib.sha256(url.encode()).hexdigest()[:12]}"


def find_downloads(urls: Collection[str], directory: Path) -> dict[str, Path]:
    files = {path.stem: path for path in directory.glob("[!.]*")}
    return {url: path for url in urls if files and (path := files.get(compute_file_stem(url)))}


def download_images(urls: Collection[str], directory: Path) -> dict[str, str]:
    """Returns the cause of each failure, by URL. A file appears only once it is complete and decodes."""
    directory.mkdir(parents=True, exist_ok=True)
    downloader = _Downloader(directory)
    with ThreadPoolExecutor(THREAD_COUNT) as pool, track_progress("Downloading images", len(urls)) as advance:
        try:
            futures = {url: pool.submit(downloader.download_image, url) for url in urls}
            for future in as_completed(futures.values()):
                future.result()
                advance(1)
        finally:
            downloader.is_cancelled.set()
            pool.shutdown(cancel_futures=True)
    return {url: cause for url, future in futures.items() if (cause := future.result())}


class _Downloader:
    def __init__(self, directory: Path) -> None:
        self.is_cancelled = threading.Event()
        self._directory = directory
        self._thread_state = threading.local()
        self._failure_counts: Counter[str] = Counter()  # consecutive ones, by host

    def download_image(self, url: str) -> str:
        """Returns the cause of the failure, or ""."""
        try:
            content = self._fetch_with_retries(url if not url.startswith("//") else f"https:{url}")
            suffix = detect_image_suffix(content, "the response")
        except (SlotwiseError, ValueError) as error:
            return str(error).partition(";")[0]
        with tempfile.TemporaryDirectory(dir=self._directory, prefix=".") as temporary_directory:
            (temporary_path := Path(temporary_directory, "image")).write_bytes(content)
            temporary_path.replace(self._directory / f"{compute_file_stem(url)}{suffix}")
        return ""

    def _fetch_with_retries(self, url: str) -> bytes:
        host, cause = urlsplit(url).netloc, "its host keeps failing"
        if self._failure_counts[host] >= MAX_CONSECUTIVE_FAILURES:
            raise SlotwiseError(cause)
        for attempt in range(ATTEMPT_COUNT):
            try:
                content = self._fetch_content(url)
                self._failure_counts[host] = 0
                return content
            except _RetryableError as error:
                cause, delay_seconds = str(error), max(error.delay_seconds, BACKOFF_SECONDS * 2**attempt)
            if attempt + 1 < ATTEMPT_COUNT and self.is_cancelled.wait(delay_seconds):
                break
        self._failure_counts[host] += 1
        raise SlotwiseError(cause)

    def _fetch_content(self, url: str) -> bytes:
        if not hasattr(self._thread_state, "session"):
            self._thread_state.session = requests.Session()
        deadline, content = time.monotonic() + TOTAL_TIMEOUT_SECONDS, bytearray()
        try:
            with self._thread_state.session.get(
                url, headers=HEADERS, timeout=SOCKET_TIMEOUT_SECONDS, stream=True
            ) as response:
                if response.status_code in RETRIED_STATUS_CODES:
                    retry_after = response.headers.get("Retry-After", "")
                    delay_seconds = min(int(retry_after), MAX_RETRY_AFTER_SECONDS) if retry_after.isdecimal() else 0
                    raise _RetryableError(f"HTTP {response.status_code}", delay_seconds)
                if response.status_code != 200:
                    raise SlotwiseError(f"HTTP {response.status_code}")
                while chunk := response.raw.read1(65536, decode_content=True):  # `read` would wait for a full chunk
                    content += chunk
                    if len(content) > MAX_IMAGE_BYTES:
                        raise SlotwiseError(f"the image is over {MAX_IMAGE_BYTES // 10**6} MB")
                    if time.monotonic() > deadline or self.is_cancelled.is_set():
                        raise _RetryableError(f"not complete after {TOTAL_TIMEOUT_SECONDS} s")
        except requests.exceptions.SSLError as error:
            raise SlotwiseError("the TLS connection failed") from error
        except (requests.ConnectionError, requests.Timeout, HTTPError) as error:
            raise _RetryableError("the connection failed or timed out") from error
        except requests.RequestException as error:
            raise SlotwiseError(f"the request failed ({type(error).__name__})") from error
        return bytes(content)
