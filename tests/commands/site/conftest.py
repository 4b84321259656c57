import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    """One on the PATH, else Playwright's own."""
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=program)
        except Error:
            if os.environ.get("BROWSER_REQUIRED"):
                raise
            pytest.skip("The web page's tests need Chromium on the PATH, and none would start.")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page asks for anything else, or logs anything."""
    pages, noise = [], []

    def open_page(file, address="", **options):
        url = file.as_uri()
        page = browser.new_page(**options)
        pages.append(page)
        page.on("request", lambda sent: sent.url.partition("#")[0] == url or noise.append(sent.url))
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", noise.append)
        page.goto(url + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert noise == []
