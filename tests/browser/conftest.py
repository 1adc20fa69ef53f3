import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Notebook
from tests.browser.hosts import Server, launch_chromium, offline_page


# Not for the session: Playwright's event loop would get in the way of later tests that run their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")).running_lab() as running:
        yield running


@pytest.fixture(scope="module")
def shared_lab(browser, server):
    notebook = Notebook(offline_page(browser, permissions=["clipboard-read", "clipboard-write"]), server)
    yield notebook
    notebook.close()


@pytest.fixture
def lab(shared_lab):
    """One notebook for a whole module, since opening JupyterLab takes longer than most tests."""
    yield shared_lab
    errors, shared_lab.page.errors[:] = list(shared_lab.page.errors), []
    assert not errors


@pytest.fixture(scope="module")
def phone(browser, server):
    page = offline_page(browser, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    notebook = Notebook(page, server, app="notebooks")
    yield notebook
    notebook.close()
