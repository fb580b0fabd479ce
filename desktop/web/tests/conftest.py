"""A browser, and a copy of the built site under a sub-path of a plain server on localhost."""

import functools
import http.server
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

SITE = Path(__file__).parents[3] / "target/web"
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

# Deadlines only keep a failure from hanging.
expect.set_options(timeout=60_000)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    def __init__(self, root):
        self.folder = Path(shutil.copytree(SITE, root / "some/path"))
        handler = functools.partial(Quiet, directory=root)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/some/path/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    yield host
    host.stop()


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "these tests need Chromium or Chrome on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 900, "height": 620}) as context:
        yield context
