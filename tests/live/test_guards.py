"""Who gets in, what they may do and see, and the guesses."""

import gzip
import http.client
import json
import socket
import stat
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import websocket

import stack5_widget as s5
from stack5_widget.live import addresses, connections, guesses, server, sockets
from stack5_widget.live.protocol import LONGEST_MESSAGE
from stack5_widget.modes.room import context, permissions
from stack5_widget.modes.room.state import members, reviews
from stack5_widget.runtime.rate_limit import RateLimit
from tests.live.conftest import HostBoard
from tests.live.tablet import CROSSES_WIN, Tablet, play, socket_to, until


def page_of(room):
    return room.url.partition("#")[0]


def request(room, method, path, **options):
    connection = http.client.HTTPConnection(urlsplit(room.url).netloc, timeout=60)
    connection.request(method, path, **options)
    response = connection.getresponse()
    return response.status, response.read()


def wrong_codes(room):
    return (code for code in map("{:06}".format, range(1000)) if code != room.code)


def test_it_listens_to_this_machine_until_the_host_says_otherwise(folder, monkeypatch):
    asked = []
    bind = server.bind_sockets
    monkeypatch.setattr(addresses, "ALL_NETWORKS", "everywhere")
    monkeypatch.setattr(addresses, "local_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    monkeypatch.setattr(
        server,
        "bind_sockets",
        lambda port, host, **more: asked.append(host) or bind(port, "127.0.0.1", **more),
    )
    room = s5.room(folder)
    ann = Tablet(room.url, "Ann")
    host = HostBoard(room)
    assert (asked, host.blocks("qr"), urlsplit(room.url).hostname) == (["127.0.0.1"], [], "127.0.0.1")
    assert "nothing is encrypted" in host.notice
    host.press("Let other devices in")
    texts = [block["text"] for block in host.blocks("text")]
    assert (asked[-1], len(host.blocks("qr")), urlsplit(room.url).hostname) == ("everywhere", 1, "192.0.2.7")
    assert {room.url, f"{room.code[:3]} {room.code[3:]}"} <= set(texts)
    assert (urlsplit(room.host_url).hostname, ann.look().mode) == ("127.0.0.1", "lobby")
    assert s5.room(folder).url == room.url  # running the cell again cuts nobody off
    room.close()
    assert "Last time, other devices could join" in HostBoard(s5.room(folder)).notice
    assert asked[-1] == "127.0.0.1"
    s5.room(folder, lan=True)
    s5.room(folder, lan=False)
    assert asked[-2:] == ["everywhere", "127.0.0.1"]


def test_the_link_has_the_address_that_a_classroom_can_reach(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.0.9", "eth0": "10.0.0.2"}
    adapters["wlan0"] = "192.168.1.5"
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert addresses.local_addresses() == ["192.168.1.5", "169.254.0.9", "172.17.0.1"]


def test_the_page_is_small_and_nothing_else_is_served(room, folder):
    status, packed = request(room, "GET", "/", headers={"Accept-Encoding": "gzip"})
    assert (status, len(packed) < 100_000) == (200, True)
    page = gzip.decompress(packed)
    assert page == request(room, "GET", "/")[1]
    assert not any(word.encode() in page for word in (room.url[-32:], "pyodide", str(folder)))
    for path in ("/.room/room.json", "/games/", "/../club/.room/room.json", "/static/room.js"):
        assert request(room, "GET", path)[0] == 404
    assert request(room, "POST", "/", body=b"a file")[0] == 400
    assert stat.S_IMODE((folder / ".room").stat().st_mode) == 0o700


def test_joining_needs_the_secret_or_the_code_and_a_name(room):
    page = page_of(room)
    assert Tablet(page, "Eve").goodbye == {"next": "code", "text": ""}
    for key in ("0" * 32, f"host={room.url[-32:]}", "ä"):
        assert "does not open this room" in Tablet(f"{page}#{key}", "Eve").goodbye["text"]
    assert Tablet(room.url).goodbye == {"next": "name", "text": ""}
    assert Tablet(f"{page}#{room.code}", "Ann").title == "Hello, Ann!"
    assert room.players == ["Ann"]


def test_guesses_at_the_code_are_limited_and_the_link_still_works(room):
    page = page_of(room)
    ann = Tablet(f"{page}#{room.code}", "Ann")
    for code, _ in zip(wrong_codes(room), range(guesses.GUESSES_AT_ONCE), strict=False):
        assert "does not open" in Tablet(f"{page}#{code}", "Eve").goodbye["text"]
    assert "Too many wrong codes" in Tablet(f"{page}#{room.code}", "Eve").goodbye["text"]
    ann.drop()
    ann.connect(f"{page}#{room.code}")
    assert (ann.goodbye, Tablet(room.url, "Ben").goodbye, room.players) == (None, None, ["Ann", "Ben"])


def test_many_addresses_share_one_limit_on_guesses():
    counted = guesses.Guesses()
    for number in range(guesses.ROOM_GUESSES_AT_ONCE):
        assert counted.may_guess(f"address {number}")
        counted.note_wrong(f"address {number}", f"{number:06}")
    assert not counted.may_guess("another")


def test_another_sites_page_is_refused(room):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        socket_to(room.url, origin="http://elsewhere.example")
    assert Tablet(room.url, "Ann", origin=page_of(room).rstrip("/")).goodbye is None


def test_a_name_gives_no_seat_and_namesakes_are_told_apart(room, ann, ben, paired):
    namesake = Tablet(room.url, " ANN ")
    assert (namesake.mode, room.players) == ("lobby", ["Ann", "Ben", "ANN (2)"])
    assert ann.token not in (room._state.folder / ".room" / "room.json").read_text()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('<b>"x"]\n[Result "1-0"]', '<b>"x"] [Result "1-0"]'),
        ("=1+1 {count}", "=1+1 {count}"),
        ("A\u202enn\x00\u200b", "Ann"),
        ("👩‍👧 李", "👩‍👧 李"),
        ("x" * 150, "x" * 39 + "…"),
    ],
)
def test_names_stay_text(room, folder, typed, name):
    Tablet(room.url, "Ben")
    tablet = Tablet(room.url, typed)
    s5.tournament(room.players, room=room).play(progress=False)
    (game,) = s5.read_games(folder)
    assert ({game.player(side) for side in s5.Side}, game.result) == ({name, "Ben"}, "*")
    assert tablet.news["name"] == name


def test_a_name_that_will_not_do_is_asked_again(room):
    for name in (" \u200b ", "\u3164", "bots/mine.py"):
        goodbye = Tablet(room.url, name).goodbye
        assert (goodbye["next"], bool(goodbye["text"])) == ("name", True)
    assert room.players == []


def test_a_closed_door_lets_only_the_known_back_in(room, host, ann):
    host.press("Close the door")
    ann.drop()
    ann.connect(room.url)
    assert (ann.goodbye, room.door_open) == (None, False)
    assert "door is closed" in Tablet(room.url, "Eve").goodbye["text"]


def test_the_host_renames_and_removes_from_the_board(room, host, ann, ben, paired):
    host.press("Players")
    host.press_in_row("entrants", "Ben", "Change")
    rename = host.field("name")[1]["action"]
    host.do(**rename, name="ann")
    assert host.notice == "Somebody in the room is called ann already."
    host.do(**rename, name="Benno")
    assert [seat["name"] for seat in ann.look().seats] == ["Ann", "Benno"]
    host.press_in_row("entrants", "Benno", "Change")
    host.press("Remove")
    assert room.players == ["Ann", "Benno"]
    host.press("Remove")
    until(lambda: ben.goodbye == {"next": "name", "text": "The host has taken you out of the room."})
    ben.connect(page_of(room))
    assert (ben.goodbye["next"], room.players, ann.look().title) == ("code", ["Ann"], "Stopped")


def test_a_seat_moves_to_a_new_device_once_even_with_the_door_closed(room, ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    room.door_open = False
    link = room.move_seat("Ben")
    assert ben.look().title == "Your move"
    new = Tablet(link)
    until(lambda: ben.goodbye == {"next": "name", "text": "Your seat has moved to another device."})
    play(ann, new, ["e4-d4"])
    assert Tablet(link, "Eve").goodbye["next"] == "code"
    new.drop()
    new.connect(link)
    assert (new.news["name"], new.ply) == ("Ben", 2)


def test_the_code_of_a_seat_expires(room, host, ann, monkeypatch):
    host.press("Players")
    host.press_in_row("entrants", "Ann", "Change")
    monkeypatch.setattr(members, "TRANSFER_MINUTES", 0)
    assert Tablet(room.move_seat("Ann")).goodbye["next"] == "code"


def test_a_player_moves_only_for_their_own_side(room, ann, ben, paired):
    ben.do("lay", first="e5", second="f5", **ann.news["turn"])
    assert ben.notice == "You can lay tiles only for your own side."
    ben.do("lay", first="e5", second="f5", **ann.news["turn"] | {"side": "ring"})
    ben.do("lay", first="e5", second="f5")
    assert len(room.games[0]) == 0


def test_a_player_has_none_of_the_hosts_powers_and_nobody_reaches_a_file(room, ann, ben, paired, folder):
    def files():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    play(ann, ben, CROSSES_WIN)
    ann.press("Review the game")
    until(lambda: ann.mode == "replay")
    host = Tablet(room.host_url)
    before = files()
    reaching = [
        {"do": "open", "name": "a.s5", "base64": "ZTUtZjU="},
        {"do": "export", "format": "all.s5"},
        {"do": "switch", "name": "analysis"},
        {"do": "play_on"},
    ]
    room._live.server._gate.sockets[0]._device.allowance = RateLimit(1000, 1000)
    for tablet, actions in ((ann, [{"do": do} for do in permissions.HOST - permissions.PLAYER]), (host, [])):
        for action in (*reaching, *actions):
            tablet.do(**action)
            assert (tablet.notice[:25], tablet.snapshot["download"]) == ("That cannot be done here.", None)
    assert files() == before
    secrets = room.host_url[-32:], room.url[-32:], ben.token, str(folder)
    assert not any(secret in "".join(ann.heard) for secret in secrets)
    assert room.host_url[-32:] not in "".join(host.heard)


@pytest.mark.parametrize(
    "action",
    [
        {"do": "set", "name": "clock", "value": "/etc"},
        {"do": "set", "name": "level", "value": "99"},
        {"do": "watch", "game": "../x"},
        {"do": "challenge", "member": 7},
        {"do": "accept", "number": -1},
        {"do": ["x"]},
    ],
)
def test_nonsense_is_answered_and_troubles_nobody(room, host, ann, action):
    ann.deliver({"view": ann.view, "number": 1, "revision": ann.snapshot["revision"], "action": action})
    ann.settle()
    assert (ann.mode, ann.notice in ("", "That cannot be done here."), room._state.problem) == (
        "lobby",
        True,
        None,
    )


@pytest.mark.parametrize("message", ["{", "{}", "[" * 3000, json.dumps([{}] * 17), b"\xff"])
def test_a_message_that_is_none_ends_the_connection(room, ann, message, caplog):
    ann.socket.send(message, websocket.ABNF.OPCODE_BINARY if isinstance(message, bytes) else 1)
    assert "did not understand" in until(lambda: ann.goodbye)["text"]
    assert not caplog.records


def test_a_message_that_is_too_large_ends_the_connection(room):
    line = socket_to(room.url)
    line.send("x" * (LONGEST_MESSAGE + 1))
    assert line.recv_frame().data == b"\x03\xf1message too big"


def test_a_flood_is_refused_and_the_others_play_on(room, ann, ben, paired):
    eve = Tablet(room.url, "Eve")
    eve.socket.sock.sendall(websocket.ABNF.create_frame("[]", websocket.ABNF.OPCODE_TEXT).format() * 70)
    play(ann, ben, CROSSES_WIN)
    assert until(lambda: eve.goodbye) == {
        "next": "retry",
        "text": "This device has sent too much at once. The limit is 20 actions a second.",
    }


def test_a_flood_of_empty_frames_ends_the_connection(room, ann, monkeypatch):
    monkeypatch.setattr(connections, "HELLO_SECONDS", 600)
    line = socket_to(room.url)
    start, more = (websocket.ABNF.create_frame("", opcode, fin=0).format() for opcode in (1, 0))
    with pytest.raises((OSError, websocket.WebSocketException)):  # noqa: PT012
        line.sock.sendall(start + more * 100_000)
        line.recv()
    assert ann.look().mode == "lobby"


def test_a_device_that_reads_nothing_is_owed_one_message_at_most(room, ann, ben, paired):
    deaf = socket_to(room.url, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)])
    deaf.send(json.dumps({"version": 1, "token": "d" * 32, "key": room.url[-32:], "name": "Deaf"}))
    hosting = room._live.server
    (own,) = until(lambda: [each for each in hosting._gate.sockets if each.token == members.hashed("d" * 32)])
    for number in range(300):  # far more than the system's buffers hold
        hosting._loop.call_soon_threadsafe(own.send, f"{number}".ljust(100_000))
    play(ann, ben, CROSSES_WIN)
    assert len(own.ws_connection.stream._write_buffer) <= 100_100


def test_a_silent_device_is_let_go(room, monkeypatch):
    monkeypatch.setattr(sockets, "SILENCE_SECONDS", 0.5)
    monkeypatch.setattr(connections, "HELLO_SECONDS", 0.2)
    stranger = socket.create_connection(("127.0.0.1", urlsplit(room.url).port), timeout=60)
    assert stranger.recv(1) == b""
    monkeypatch.setattr(connections, "HELLO_SECONDS", 60)
    asleep = socket_to(room.url)
    asleep.send(json.dumps({"version": 1, "token": "d" * 32, "key": room.url[-32:], "name": "Asleep"}))
    until(lambda: '"retry"' in asleep.recv())
    until(lambda: not room._state.members.present)
    assert room.players == ["Asleep"]


def test_an_address_that_connects_over_and_over_waits_its_turn(room, monkeypatch):
    monkeypatch.setattr(connections, "CONNECTIONS_AT_ONCE", 1)
    monkeypatch.setattr(connections, "CONNECTIONS_A_SECOND", 0)
    monkeypatch.setattr(connections, "HELLO_SECONDS", 0.5)
    ann = Tablet(room.url, "Ann")
    with pytest.raises(ConnectionError):
        request(room, "GET", "/")
    assert ann.look().mode == "lobby"


def test_idle_connections_keep_nobody_out(room, monkeypatch):
    monkeypatch.setattr(connections, "MOST_STRANGERS", 5)
    idle = [socket.create_connection(("127.0.0.1", urlsplit(room.url).port), timeout=60) for _ in range(20)]
    assert (Tablet(room.url, "Ann").title, idle[0].recv(1)) == ("Hello, Ann!", b"")


def test_a_player_cannot_fill_the_folder_with_games(room, monkeypatch):
    monkeypatch.setattr(context, "_GAMES_AT_ONCE", 2)
    eve = Tablet(room.url, "Eve")
    for _ in range(2):
        for label in ("Play the computer", "Resign", "Yes, give up", "Back to the room"):
            eve.press(label)
    eve.press("Play the computer")
    assert (len(room.games), eve.notice) == (2, "You have begun very many games. Wait a moment.")


def test_the_limits_on_players_tabs_and_reviews_say_what_they_are(room, ann, ben, paired, monkeypatch):
    monkeypatch.setattr(members, "MOST_PLAYERS", 2)
    monkeypatch.setattr(reviews, "MOST_WAITING", 0)
    assert Tablet(room.url, "Cy").goodbye["text"] == "This room is full: it has 2 players."
    play(ann, ben, CROSSES_WIN)
    ben.press("Review the game")
    assert "waiting for their review" in ben.notice
    tabs = [Tablet(room.url, token=ann.token) for _ in range(4)]
    assert until(lambda: ann.goodbye) == {"next": "stop", "text": "Your seat is open in newer tabs."}
    assert [tab.look().title for tab in tabs] == ["You win!"] * 4


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"port": 70000}, "port"),
        ({"lan": "no"}, "True or False"),
        ({"address": "school.example"}, "https://"),
    ],
)
def test_bad_arguments_make_no_folder(folder, given, cause):
    with pytest.raises(ValueError, match=cause):
        s5.room(folder, **given)
    assert not folder.exists()
