"""Runs a command that serves a page."""

import subprocess
from contextlib import contextmanager

from tests.helpers import build_command

TIMEOUT_MILLISECONDS = 90_000


@contextmanager
def run_page_command(*arguments, port=0):
    """Yields the page's address. The command must exit cleanly on SIGTERM."""
    with subprocess.Popen(build_command(*arguments, "--port", port), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
    assert server.returncode == 0


def configure_page(page):
    """Returns Playwright's `expect`. Both it and `page` wait long enough for a loaded machine."""
    from playwright.sync_api import expect

    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    page.set_default_timeout(TIMEOUT_MILLISECONDS)
    return expect


def assert_cross_site_requests_are_refused(page, url):
    for headers, expected_status in (
        ({"Host": "shop.example"}, 400),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://shop.example"}, 403),
    ):
        assert page.request.post(url, headers=headers, data={}).status == expected_status


def send_turn(page, text):
    page.fill("#text", text)
    page.click("#send")


def find_card(page, title):
    return page.locator(".slot", has=page.get_by_role("heading", name=title))
