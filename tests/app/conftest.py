"""The real app, started as a user starts it, and Chromium to drive it. The benchmark uses these too."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from uuid import uuid4

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 15_000  # only a failure waits this long
_QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A request to any other host ends inside the browser. Playwright's routes would turn its cache off.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
]
# These spare the processor in tests. The benchmark does without them, as a user's browser would.
_THRIFTY_CHROMIUM = [
    "--js-flags=--no-opt --no-maglev --min-semi-space-size=64 --initial-old-space-size=512",
    # The browser's own toolbar, which is made of pages, and a process that it keeps in reserve.
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess",
]


class Served(NamedTuple):
    address: str
    process: subprocess.Popen


@contextmanager
def serving(*arguments, errors=None, environment=None):
    """Run Python with these arguments until the block ends. It must print its address."""
    with subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=errors,
        text=True,
        env=os.environ | (environment or {}),
    ) as process:
        try:
            addresses = (re.search(r"http://[\w.]+:\d+", line) for line in process.stdout)
            found = next(filter(None, addresses), None)
            assert found, "the server ended without printing its address"
            yield Served(found[0] + "/", process)
        finally:
            process.kill()


def serving_app(*flags, **options):
    return serving("-m", "planner", "app", "--no-browser", *flags, **options)


@contextmanager
def chromium(*flags):
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        path = path or playwright.chromium.executable_path
        if not os.path.exists(path):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("No Chromium: put `chromium` on the PATH, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET_CHROMIUM, *flags])
        yield browser
        browser.close()


class Tab:
    """One page of the app, in the words of someone who uses it."""

    def __init__(self, page):
        self.page = page
        self.headline = page.locator(".verdict")
        self.details = page.locator(".details")

    def slider(self, label):
        return self.page.locator(f'[type=range][aria-label="{label}"]')

    def box(self, name):
        return self.page.locator(f"input#{name}")

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def type(self, name, text):
        self.box(name).fill(text)
        self.box(name).press("Enter")

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def unfold(self, title):
        fold = self.page.locator("details:visible", has=self.page.locator("summary", has_text=title))
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()

    def view(self, title):
        tab = self.page.locator("[role=tab]", has_text=title)
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")

    def visit(self, query):
        """As Back would. Loading a page takes as long as a test."""
        go = "(query) => { history.pushState(null, '', query); dispatchEvent(new Event('popstate')); }"
        self.page.evaluate(go, query)

    def download(self, label):
        with self.page.expect_download() as started:
            self.button(label).click()
        return started.value.path().read_bytes()

    def copy(self, label, kind="text/plain"):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.button(label).click()
        expect(self.button(label).locator("xpath=..").get_by_role("status")).to_have_text("Copied.")
        read = "async (kind) => (await (await navigator.clipboard.read())[0].getType(kind)).text()"
        return self.page.evaluate(read, kind)

    def upload(self, prompt, files):
        payloads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
        self.page.locator(".drop", has_text=prompt).locator("input[type=file]").set_input_files(payloads)

    def upload_folder(self, path):
        with self.page.expect_file_chooser() as asked:
            self.page.locator(".drop.folder").get_by_text("Browse").click()
        asked.value.set_files(path)


@pytest.fixture(scope="module")
def browser():
    # For one module only: Playwright's event loop would get in the way of other tests, such as the notebooks.
    expect.set_options(timeout=PATIENCE_MS)
    with chromium(*_THRIFTY_CHROMIUM) as launched:
        yield launched


@pytest.fixture(scope="session")
def start_app():
    return serving_app


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    log = tmp_path_factory.mktemp("app") / "errors.txt"
    options = {"environment": {"TMPDIR": str(log.parent)}}
    with (
        log.open("w") as errors,
        serving_app("--allow-host", "Planner.example:8443", errors=errors, **options) as served,
    ):
        yield served
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="module")
def context(browser):
    """Shared, so that the scripts are fetched and compiled once."""
    shared = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    shared.set_default_timeout(PATIENCE_MS)
    return shared


@contextmanager
def opened(context, address, query=""):
    """Whoever opens the app also checks that no script failed and that no other host was asked."""
    faults = []

    def check_host(request):
        if not request.url.removeprefix("blob:").startswith((address, "data:")):
            faults.append(f"asked {request.url}")

    with context.new_page() as page:
        page.on("request", check_host)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address + query)
        expect(Tab(page).headline).to_be_visible()
        yield Tab(page)
    assert not faults


@pytest.fixture
def open_tab(context, app):
    with ExitStack() as tabs:
        yield lambda query="", address=app.address: tabs.enter_context(opened(context, address, query))


@pytest.fixture(scope="module")
def shared_tab(context, app):
    with opened(context, app.address) as tab:
        yield tab


@pytest.fixture
def tab(shared_tab):
    """The opening page, in the one tab that the tests share."""
    page, title = shared_tab.page, uuid4().hex
    page.set_viewport_size({"width": 1280, "height": 900})
    page.emulate_media(color_scheme="light")
    page.evaluate("scrollTo(0, 0)")
    shared_tab.visit(f"?question=items&ask=gap&title={title}")  # no answer, and so nothing to draw
    expect(shared_tab.headline).to_contain_text(title)
    shared_tab.visit("?")
    expect(shared_tab.headline).to_contain_text("200 items")
    return shared_tab
