"""Working offline, taking a new build, and hosts that are not as they should be."""

import gzip
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.site.serving import SITE
from tests.site.visitor import Visitor

FRIENDS = "#play?level=friend&side=cross"
CACHED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({url}) => url).join()"


@pytest.fixture
def newer(tmp_path):
    """A build with the title "Newer", another script and another payload of our own code."""
    folder = shutil.copytree(SITE, tmp_path / "newer", ignore=shutil.ignore_patterns("lab"))
    page = (folder / "index.html").read_text("utf-8").replace("<title>Stack5", "<title>Newer")
    changes = {
        "stack5-*.bin": lambda content: gzip.compress(gzip.decompress(content), 1),
        "page-*.js": lambda content: content + b"// newer",
    }
    for pattern, changed in changes.items():
        (old,) = folder.glob(f"assets/{pattern}")
        content = changed(old.read_bytes())
        name = pattern.replace("*", sha256(content).hexdigest()[:12])
        old.with_name(name).write_bytes(content)
        old.unlink()
        page = page.replace(old.name, name)
    (folder / "index.html").write_text(page, "utf-8")
    return folder


@pytest.fixture
def board(device, host):
    """After a first visit, with a game begun."""
    board = Visitor(device().new_page(), host.url + FRIENDS)
    board.lay("a1-a2")
    board.wait_until_it_works_offline()
    return board


def payloads_asked(host):
    return [Path(path).name for path in host.asked if path.endswith(".bin")]


def test_one_visit_fetches_each_payload_once_and_then_all_works_offline(board, host):
    assert len(payloads_asked(host)) == len(set(payloads_asked(host))) == 5
    host.is_down = True
    board.reload()
    board.press("Hint")
    assert (board.moves(), board.root.locator(".stack5-bad").count()) == (["a1-a2"], 0)
    with board.page.expect_popup() as opened:
        board.page.get_by_role("link", name="Licences").tap()
    expect(opened.value.locator("body")).to_contain_text("Mozilla Public License")


def test_a_whole_new_build_is_taken_and_the_old_one_cleared_away(board, host, newer):
    host.folder, host.asked = newer, []
    board.reload()
    board.wait_until_it_works_offline()
    assert board.page.title() == "Newer"
    assert payloads_asked(host) == [file.name for file in newer.glob("assets/stack5-*.bin")]
    host.is_down = True
    board.reload()
    assert (board.page.title(), board.moves()) == ("Newer", ["a1-a2"])
    (old,) = SITE.glob("assets/stack5-*.bin")
    assert old.name not in board.page.evaluate(CACHED)


def test_the_old_build_runs_until_the_new_one_is_whole(board, host, newer):
    (payload,) = newer.glob("assets/stack5-*.bin")
    (script,) = newer.glob("assets/page-*.js")
    host.folder = newer
    whole_script = script.read_bytes()
    script.write_bytes(whole_script[:1000])  # still being uploaded
    host.missing = [payload.name]
    board.reload()
    assert (board.page.title(), board.moves()) == ("Stack5", ["a1-a2"])
    host.missing = []
    board.reload()
    assert board.page.title() == "Stack5"
    board.lay("c1-c2")
    script.write_bytes(whole_script)
    host.extra_headers = {"Cache-Control": "no-store"}
    board.reload()
    assert (board.page.title(), board.moves()) == ("Newer", ["a1-a2", "c1-c2"])


def test_a_site_that_has_moved_is_followed_with_its_link(board, host, newer):
    host.folder, host.moved_to = newer, "/new/"
    board.page.goto("about:blank")
    moved = Visitor(board.page, f"{host.url}#view?moves=e5-f5,e4-d4")
    assert (moved.page.title(), moved.moves()) == ("Newer", ["e5-f5", "e4-d4"])
    assert moved.page.url.startswith(f"http://127.0.0.1:{host.server_port}/new/")
    moved.wait_until_it_works_offline()
    assert "a1-a2" in moved.stored_games()


def test_a_query_before_the_link_changes_nothing_even_offline(device, host):
    address = f"{host.url}?utm_source=chat&next=/a/b"
    board = Visitor(device().new_page(), f"{address}#view?moves=e5-f5")
    assert board.moves() == ["e5-f5"]
    board.wait_until_it_works_offline()
    host.is_down = True
    assert Visitor(board.page.context.new_page(), f"{address}#view?moves=c3-c4").moves() == ["c3-c4"]


def test_it_runs_on_a_host_that_calls_javascript_plain_text(device, host):
    host.types = {".js": "text/plain"}
    board = Visitor(device().new_page(), host.url + FRIENDS)
    board.lay("a1-a2")
    expect(board.page.locator("footer")).to_contain_text("does not send .js files as")
    assert board.stored_games() == ["a1-a2"]


def test_where_such_a_host_forbids_guessing_the_cause_is_named(device, host):
    host.types = {".js": "text/plain"}
    host.extra_headers = {"X-Content-Type-Options": "nosniff"}
    (page := device().new_page()).goto(host.url)
    expect(page.get_by_text("does not send .js files as")).to_be_visible()
    expect(page.get_by_text("too old").locator("visible=true")).to_have_count(0)
