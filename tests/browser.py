"""Headless Chromium for tests, which import both fixtures: `browser` and `chromium`."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

LOCAL_SCHEMES = ("file", "data", "blob", "about")
LOOPBACK = ("127.0.0.1", "localhost", "::1")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    # Routing sees only what pages ask for; this also stops what Chromium itself would look up.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    """The path of a program that a test cannot do without."""
    return shutil.which(name) or _unavailable(f"{name} is not on PATH")


class Browser:
    """Opens pages, and records what they ask for (`requests`), were refused, and complain of."""

    def __init__(self, chromium):
        self.context = chromium.new_context(service_workers="block")
        self.context.route("**/*", self._route)
        self.requests, self.blocked, self.errors = [], [], []

    def _route(self, route):
        url = route.request.url
        self.requests.append(url)
        if urlsplit(url).scheme in LOCAL_SCHEMES or urlsplit(url).hostname in LOOPBACK:
            route.continue_()
        else:
            self.blocked.append(url)
            route.abort()

    def _console(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def open(self, address, width=1200, height=900):
        """A Playwright page showing a file (a `Path`) or a loopback URL."""
        page = self.context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("console", self._console)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(address.resolve().as_uri() if isinstance(address, Path) else address)
        return page


@pytest.fixture(scope="module")
def chromium():
    """Per module, because Playwright's event loop cannot be started twice at once."""
    path = program("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _unavailable("playwright is not installed")
    with sync_playwright() as playwright:
        process = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield process
        process.close()


@pytest.fixture
def browser(chromium):
    opened = Browser(chromium)
    yield opened
    opened.context.close()
