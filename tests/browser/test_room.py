"""A room's page in Chromium, its host in JupyterLab, and a real nginx between the two."""

import json
import re
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import stack5_widget as s5
from tests.browser.driver import Board
from tests.browser.hosts import launch_chromium
from tests.live.tablet import CROSSES_WIN, HostProcess, Tablet, moves_of, until

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def browser():
    """It takes room.test for this machine. Unlike 127.0.0.1, that is no secure context."""
    with sync_playwright() as playwright:
        yield launch_chromium(
            playwright, "--no-proxy-server", "--host-resolver-rules=MAP room.test 127.0.0.1"
        )


@pytest.fixture
def device(browser):
    """Opens a link on a new device, gives a name if there is one, and returns the board."""
    contexts, errors = [], []

    def opened(url, name="", **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1024, "height": 768}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        if name:
            enter(page, name)
            page.locator(".stack5").wait_for()
        return Board(page.locator(".stack5"))

    yield opened
    for context in contexts:
        context.close()
    s5.Stack5Widget.close_all()
    assert errors == []


@pytest.fixture
def room(tmp_path, device):
    return s5.room(tmp_path / "club")


def enter(page, text):
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def play(crosses, rings, moves, start=0):
    for ply, move in enumerate(moves, start):
        mover = (crosses, rings)[ply % 2]
        mover.expect_ply(ply)
        expect(mover.title).to_have_text(re.compile("Your move|Du bist dran"))
        mover.lay(move)


def seconds_on(board):
    minutes, seconds = board.root.get_by_role("timer").last.inner_text().split(":")
    return 60 * int(minutes) + float(seconds)


@pytest.mark.smoke
def test_two_children_play_over_plain_http_each_in_their_language(room, device):
    url = room.url.replace("127.0.0.1", "room.test")
    name = '<img src=x onerror="throw 1">'
    ann = device(url, name)
    ben = device(url.partition("#")[0], locale="de-AT", viewport={"width": 360, "height": 740})
    enter(ben.page, f"{room.code[:3]} {room.code[3:]}")
    ben.page.get_by_label("Dein Name").wait_for()
    enter(ben.page, "Ben")
    expect(ben.root).to_contain_text(name)
    room.pair(name, "Ben", clock="5+3")
    play(ann, ben, CROSSES_WIN[:3])
    ben.page.reload()
    play(ann, ben, CROSSES_WIN[3:], start=3)
    expect(ben.title).to_have_text(f"{name} gewinnt!")
    assert ben.page.evaluate("[isSecureContext, document.documentElement.scrollWidth]") == [False, 360]
    assert ann.page.evaluate("performance.getEntriesByType('resource').length") == 0
    assert ann.page.evaluate("performance.getEntriesByType('navigation')[0].transferSize") < 100_000
    ben.press("Partie auswerten")
    ben.root.locator(".stack5-graph").wait_for()


def test_a_shared_tablet_has_several_seats_and_keeps_them(room, device):
    board = device(room.url, "Ann")
    page = board.page
    page.get_by_role("button", name="Not Ann?").click()
    enter(page, "Ben")
    expect(board.title).to_have_text("Hello, Ben!")
    later = page.context.new_page()
    later.goto(room.url.partition("#")[0])
    later.get_by_role("button", name="Not Ben?").click()
    later.get_by_role("button", name="I am Ann").click()
    expect(later.locator(".stack5-title")).to_have_text("Hello, Ann!")
    page.reload()
    expect(board.title).to_have_text("Hello, Ben!")
    page.get_by_role("button", name="Not Ben?").click()
    enter(page, "ben ")
    expect(board.title).to_have_text("Hello, Ben!")
    assert room.players == ["Ann", "Ben"]


def test_the_hosts_page_prints_a_tournament_once_and_goes_on(room, device):
    s5.tournament(["Team A", "Team B"], room=room)
    host = device(room.host_url)
    downloads = []
    host.page.on("download", lambda download: downloads.append(download))
    host.press("Tournament")
    assert "Team B" in host.download("Print").read_text("utf-8")
    host.press("Standings")
    expect(host.root).to_contain_text("Buchholz")
    assert len(downloads) == 1


def test_what_a_device_has_stored_in_format_1_finds_its_seat(room, device):
    stored = (ROOT / "tests/browser/room-device-format-1.json").read_text()
    Tablet(room.url, "Team A", token=json.loads(stored)["seats"][0]["token"])
    board = device(room.url.partition("#")[0])
    board.page.evaluate("text => { sessionStorage.clear(); localStorage['stack5.room /'] = text }", stored)
    board.page.reload()
    expect(board.title).to_have_text("Hello, Team A!")


def test_a_seat_moves_by_its_code_and_a_removed_player_is_told(room, device):
    old = device(room.url, "Ann")
    room.move_seat("Ann")
    code = room._state.members.transfer_of(room._state.members.named("Ann").id).code
    new = device(room.url)
    new.page.get_by_role("button", name="I have a code for my seat").click()
    enter(new.page, code)
    expect(new.title).to_have_text("Hello, Ann!")
    expect(old.page.get_by_role("status")).to_have_text("Your seat has moved to another device.")
    room.remove("Ann")
    expect(new.page.get_by_role("status")).to_have_text("The host has taken you out of the room.")
    assert room.players == []


def test_devices_come_back_by_themselves_after_a_silence_and_a_kill(tmp_path, device):
    with HostProcess(tmp_path / "club") as host:
        ann, ben = device(host.url, "Ann"), device(host.url, "Ben")
        board = device(host.host_url)
        board.press("Players")
        assert "host=" not in board.page.url
        board.root.get_by_label("Clock").select_option("5+3")
        for row in ("Ann", "Ben"):
            board.root.get_by_role("row", name=row).get_by_role("button", name="Pair").click()
        play(ann, ben, CROSSES_WIN[:1])

        host.process.send_signal(signal.SIGSTOP)  # as a laptop's lid does: the sockets stay, and say nothing
        expect(ben.notice).to_contain_text("No connection")
        ben.page.wait_for_timeout(6000)
        shown = seconds_on(ben)
        host.process.send_signal(signal.SIGCONT)
        expect(ben.notice).not_to_contain_text("No connection")
        assert seconds_on(ben) > shown - 9  # of over twelve seconds, at most the first three count
        play(ann, ben, CROSSES_WIN[1:2], start=1)

        ann.expect_ply(2)
        host.kill()
        ann.pick(*s5.Move.parse(CROSSES_WIN[2]))
        expect(ann.root.locator(".stack5-tile")).to_have_count(3)
        expect(ann.notice).to_contain_text("No connection")
        assert ann.ply == 2
        host.start()
        play(ann, ben, CROSSES_WIN[3:], start=3)
        board.press("Boards")
        expect(board.root.locator(".stack5-small .stack5-tile")).to_have_count(9)
        assert [moves_of(game) for game in host.games()] == [CROSSES_WIN]


def test_a_class_of_twelve_answers_a_question_and_plays_a_swiss(room, device):
    names = [*(f"Desk {number}" for number in range(1, 11)), "Sam", "Sam"]
    boards = [device(room.url, name) for name in names]
    boards = dict(zip(room.players, boards, strict=True))
    host = device(room.host_url, viewport={"width": 1280, "height": 720})

    puzzle = s5.load_puzzles(plies=1)[0]
    wrong = next(move for move in puzzle.position.legal_moves() if move not in puzzle.solutions)
    question = room.ask(puzzle)
    host.press("Class")
    for number, board in enumerate(boards.values()):
        board.expect_ply(puzzle.position.ply)
        board.lay(puzzle.solutions[0] if number % 3 else wrong)
        assert board.root.locator(".stack5-heat").count() == 0
    expect(host.root).to_contain_text("Answers: 12 of 12")
    assert question.answers["correct"].sum() == 8
    host.press("Reveal to the class")
    for number, board in enumerate(boards.values()):
        expect(board.notice).to_contain_text("That is right!" if number % 3 else "Not this time")
        assert board.root.locator(".stack5-heat").count() == len(question.heat)

    cup = s5.tournament(room.players, rounds=2, seed=1, clock="30+0", room=room)
    host.press("Boards")
    for round in (1, 2):
        fixtures = cup.pairings()
        host.press(f"Start round {round}")
        small = host.root.locator(".stack5-small")
        expect(small).to_have_count(6)
        boxes = [each.bounding_box() for each in small.all()]
        assert all(box["y"] + box["height"] <= 720 and box["height"] > 250 for box in boxes)
        for fixture in fixtures:
            expect(boards[fixture.crosses].root.locator(".stack5-detail")).to_have_text(f"Round {round}")
            play(boards[fixture.crosses], boards[fixture.rings], CROSSES_WIN)
    assert list(cup.standings()["points"]) == [2] * 3 + [1] * 6 + [0] * 3
    for board in (*boards.values(), host):
        expect(board.root).to_contain_text("Final standings")
        expect(board.root.locator("tbody tr").first).to_contain_text(cup.standings()["player"][0])


def test_the_pages_pass_the_accessibility_checks(room, device):
    def violations(page):
        page.evaluate((ROOT / "js/node_modules/axe-core/axe.min.js").read_text())
        found = page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa']})")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in found]

    ann, host = device(room.url), device(room.host_url)
    ann.page.get_by_role("textbox").wait_for()
    found = violations(ann.page)
    enter(ann.page, "Ann")
    Tablet(room.url, "Ben")
    expect(ann.root).to_contain_text("Ben")
    found += violations(ann.page)
    room.pair("Ann", "Ben", clock="5+3")
    for section in ("Join", "Players", "Boards", "Class", "Tournament"):
        host.press(section)
        found += violations(host.page)
    assert found + violations(ann.page) == []


def test_a_notebook_hosts_and_joins_and_the_room_goes_on_while_a_cell_runs(lab, device):
    host = lab.show("room = s5.room('club')\nroom")
    ann = device(lab.value("room.url"), "Ann")
    expect(host.root).to_contain_text("1 player")
    for _ in range(2):  # run again, it is the same seat
        seat = lab.show("seat = s5.join(room.url, name='Team A')\nseat", index=1)
    lab.run("room.pair('Team A', 'Ann', clock='5+3')")
    play(seat, ann, CROSSES_WIN[:3])
    assert lab.value("[room.players, len(seat.game)]") == [["Ann", "Team A"], 3]
    lab.page.evaluate(
        """code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code}) }""",
        "while len(room.games[0]) < 4: sum(range(1000))\nseat.push('c1-c2')",
    )
    ann.lay(CROSSES_WIN[3])
    ann.expect_ply(5)
    host.press("Boards")
    expect(host.root.locator(".stack5-small .stack5-tile")).to_have_count(5)

    lab.restart_kernel()
    expect(ann.notice).to_contain_text("keeps trying")
    lab.show(index=0)
    play(lab.show(index=1), ann, CROSSES_WIN[5:], start=5)
    expect(ann.title).to_have_text("Team A wins!")


def test_behind_nginx_with_tls_and_a_subpath_as_the_manual_has_it(tmp_path, device, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"https://127.0.0.1:{port}/stack5/club/"
    room = s5.room(tmp_path / "club", address=address)
    certificate = ["-keyout", tmp_path / "school.key", "-out", tmp_path / "school.crt", "-days", "1"]
    subject = ["-subj", "/CN=school", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *certificate, *subject], check=True
    )
    (server,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/reference/room.md").read_text("utf-8"), re.S)
    server = server.replace("443", f"127.0.0.1:{port}").replace(":8055/", f":{room._live.server.port}/")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log access.log;\n"
        + "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        + server.replace("/etc/ssl", str(tmp_path))
        + "}"
    )
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            until((tmp_path / "nginx.pid").exists)
            assert room.url.startswith(f"{address}#")
            ann = device(room.url.replace("/#", "#"), "Ann", ignore_https_errors=True)
            with pytest.raises(ConnectionError, match="CERTIFICATE_VERIFY_FAILED"):
                s5.join(room.url, "Team B")
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "school.crt"))
            seat = s5.join(room.url, "Team B")
            host = device(room.host_url, ignore_https_errors=True)
            expect(host.root.get_by_role("img", name="QR code of the link")).to_be_visible()
            room.pair("Team B", "Ann")
            seat.push("e5-f5")
            play(None, ann, ["e4-d4"], start=1)
            until(lambda: seat.moves == ["e5-f5", "e4-d4"])
        finally:
            nginx.terminate()
    assert room.url[-32:] not in (tmp_path / "access.log").read_text()
