import pytest
from playwright.sync_api import sync_playwright

from tests.site.serving import serving
from tests.site.visitor import TABLET, walled_in_chromium


def is_ours(error):
    """Whether the page or its worker has thrown it."""
    return any(source in (error.stack or "") for source in ("/assets/", "blob:"))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield walled_in_chromium(playwright)


@pytest.fixture
def host():
    with serving() as running:
        yield running


@pytest.fixture
def device(browser, host):
    """Makes browser profiles, a tablet's by default. None may ask another server, or throw."""
    made, strays = [], []

    def make(**options):
        made.append(context := browser.new_context(**TABLET | options))
        context.set_default_timeout(60_000)
        own = (f"http://127.0.0.1:{host.server_port}/", "blob:", "data:")
        context.on("request", lambda request: request.url.startswith(own) or strays.append(request.url))
        context.on("weberror", lambda thrown: is_ours(thrown.error) and strays.append(thrown.error))
        return context

    yield make
    for context in made:
        context.close()
    assert strays == []
