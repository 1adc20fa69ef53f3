"""A timed game in two tabs, each with a Python of its own."""

from playwright.sync_api import expect

from tests.site.visitor import Visitor


def test_the_newer_tab_takes_a_timed_game_over_and_it_stays_one_game(device, host):
    tablet = device()
    one = Visitor(tablet.new_page(), host.url + "#play?level=friend&side=cross&clock=5+0")
    one.lay("a1-a2")
    other = Visitor(tablet.new_page(), host.url)
    expect(one.notice).to_contain_text("This game was opened on another board.")
    expect(one.root.locator(".stack5-running")).to_have_count(0)
    other.lay("c1-c2")
    one.page.bring_to_front()
    one.press("Go on here")
    one.expect_ply(2)
    expect(other.title).to_contain_text("Stopped here")
    one.lay("e1-e2")
    other.page.bring_to_front()
    other.reload()
    assert other.moves() == ["a1-a2", "c1-c2", "e1-e2"]
    other.go("My games")
    expect(other.root.locator(".stack5-row")).to_have_count(1)
