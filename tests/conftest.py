"""A browser, and a copy of the built site under a sub-path of a plain server on localhost."""

import functools
import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

SITE = Path(__file__).parents[1] / "target/web"
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

# Deadlines only keep a failure from hanging.
expect.set_options(timeout=60_000)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    def __init__(self, root, files=SITE):
        self.folder = Path(shutil.copytree(files, root / "some/path"))
        self.handler = type("Handler", (Quiet,), {})
        handler = functools.partial(self.handler, directory=root)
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


def without_animation(context):
    """Drawing is in software here, so a falling disc takes most of a test's time."""
    context.add_init_script("localStorage.setItem('connect4/setting/animation', 'false')")
    return context


def launch(playwright, *flags):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "these tests need Chromium or Chrome on the PATH"
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    if firefox := os.environ.get("CONNECT4_FIREFOX"):
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=firefox, headless=False
        )
    return launch(playwright)


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 900, "height": 620}) as context:
        yield without_animation(context)


@pytest.fixture(scope="session")
def phone(playwright):
    """Makes the context of a phone. Chromium gives a canvas the real pixels only with the flag."""
    browsers = {}

    def make(width, height, ratio, **options):
        if ratio not in browsers:
            browsers[ratio] = launch(playwright, f"--force-device-scale-factor={ratio}")
        viewport = {"width": width, "height": height}
        context = browsers[ratio].new_context(
            viewport=viewport, device_scale_factor=ratio, **{"has_touch": True, **options}
        )
        return without_animation(context)

    return make
