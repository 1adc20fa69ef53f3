"""Nothing is lost: not by a reload, a break, a failing disk, a restart or a killed host."""

import json
import shutil
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
import websocket

import stack5_widget as s5
from stack5_widget.collection.games_file import GamesFile
from stack5_widget.modes.room.state import members
from stack5_widget.records.facts import thinking_of
from stack5_widget.runtime import pausable_clock
from tests.live.tablet import CROSSES_WIN, HostProcess, Tablet, moves_of, play, until


def test_a_reload_and_a_second_tab_have_the_same_seat(room, ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    ben.drop()
    reloaded, second = (Tablet(room.url, token=ben.token) for _ in range(2))
    reloaded.lay("e4-d4")
    assert (second.look().ply, second.title, room.players) == (2, "Ann to move", ["Ann", "Ben"])


def test_nobody_hears_of_a_move_before_it_is_on_disk(room, host, ann, ben, paired, monkeypatch):
    cy = Tablet(room.url, "Cy")
    cy.choose("Ann – Ben")
    is_writing, may_write = threading.Event(), threading.Event()
    save = GamesFile.save

    def slow(file, records):
        is_writing.set()
        may_write.wait()
        save(file, records)

    monkeypatch.setattr(GamesFile, "save", slow)
    acknowledged = ann.acknowledged
    ann.send("lay", first="e5", second="f5")
    is_writing.wait()
    try:
        room.door_open = False  # news for everybody
        host.press("Boards")
        assert (ben.look().ply, cy.look().ply, len(room.games[0])) == (0, 0, 0)  # and the disk holds up none
        assert (ann.acknowledged, host.blocks("boards")[0]["boards"][0]["moves"]) == (acknowledged, "")
    finally:
        may_write.set()
    until(lambda: ann.ply == ben.ply == cy.ply == 1)


def test_a_move_that_cannot_be_written_is_not_made(room, host, ann, ben, folder, monkeypatch):
    room.pair("Ann", "Ben", clock="1+0")
    play(ann.look(), ben.look(), ["e5-f5"])

    def full(file, records):
        raise OSError(28, "No space left on device", str(file.path))

    with monkeypatch.context() as patch:
        patch.setattr(GamesFile, "save", full)
        ben.lay("e4-d4")
        assert (ben.ply, ann.look().ply, ben.seats[1]["running"]) == (1, 1, False)
        assert ben.notice == "That did not work, and the host has been told. Please try again."
        assert "No space left on device" in host.look().notice
    assert str(folder) not in "".join(ben.heard)
    play(ann, ben, ["a1-a2"])
    assert moves_of(next(s5.read_games(folder))) == ["e5-f5", "a1-a2"]


def test_the_clock_stands_while_the_folder_is_away(room, ann, ben, folder):
    room.pair("Ann", "Ben", clock="1+0")
    play(ann.look(), ben.look(), ["e5-f5"])
    away = folder.rename(folder.with_name("away"))
    ben.lay("e4-d4")
    assert (ben.ply, ben.seats[1]["running"]) == (1, False)
    away.rename(folder)
    play(ann, ben, ["a1-a2"])
    assert ann.look().seats[0]["running"]


def test_a_try_that_could_not_be_written_is_written_later(room, folder):
    seat = s5.join(room.url, "Team A")
    puzzle = s5.load_puzzles(plies=1)[0]
    room.ask(s5.Assignment("Week 1", [puzzle]))
    (folder / "hand-ins").write_text("in the way")
    with pytest.raises(ValueError, match="not saved yet"):
        seat.push(puzzle.solutions[0])
    seat.close()
    (folder / "hand-ins").unlink()
    until(lambda: list(folder.glob("hand-ins/*.json")))
    assert s5.gradebook(folder).loc["Team A", "solved"] == 1


def test_nothing_is_played_while_the_folder_is_away(room, host, ann, ben, paired, folder):
    cy = Tablet(room.url, "Cy")
    room.ask(s5.lessons()[0])
    room.adjourn("Ann")
    room.pair("Ben", "Ann")
    moved = folder.rename(folder.with_name("moved"))
    ben.look().lay("e5-f5")
    cy.look().solve(s5.lessons()[0].exercises[0])
    assert (ben.ply, folder.exists(), Tablet(room.url, "Di").goodbye["next"]) == (0, False, "name")
    assert "Something went wrong" in host.look().notice
    moved.rename(folder)
    play(ann.look(), ben, ["e5-f5"])


def test_a_late_or_repeated_tile_does_no_harm(room, ann, ben, paired):
    first = ann.intent("lay", first="e5", second="f5")
    other = ann.intent("lay", first="a1", second="a2")
    ann.deliver(first, first, other)
    play(ann.look(), ben.look(), ["e4-d4"])
    ann.deliver(first | {"view": "late"}, other | {"view": "late"})
    ann.do("resign", sure=True)
    room.pair("Ann", "Ben")
    ann.look().deliver(first | {"view": "later"})
    ann.look()
    assert [moves_of(game) for game in room.games] == [["e5-f5", "e4-d4"], []]


def test_a_restart_keeps_the_link_the_seats_and_the_games(room, ann, ben, paired, reopen):
    play(ann, ben, CROSSES_WIN[:3])
    links = room.url, room.host_url, room.code
    unsent = ben.intent("lay", first="g8", second="g9")
    stale = ann.intent("resign", sure=True)
    room = reopen(room, ann, ben)
    assert (room.url, room.host_url, room.code) == links
    ben.deliver(unsent)
    ann.deliver(stale)
    until(lambda: ann.ply == ben.ply == 4)
    play(ann, ben, CROSSES_WIN[4:])
    reopen(room, ben)
    assert ben.title == "Ann wins!"  # and not the lobby, for whoever has missed the end


def test_the_computer_plays_on_after_a_restart(room, ann, reopen):
    room.pair("Ann", 1)
    room = reopen(room, ann)
    ann.lay("e5-f5")
    until(lambda: ann.ply == 2)


def test_clocks_stand_while_the_host_is_gone_and_until_the_mover_is_back(
    room, ann, ben, reopen, pass_time, folder
):
    room.pair("Ann", "Ben", clock="1+0")
    play(ann.look(), ben.look(), ["e5-f5"])
    pass_time(room, 20)
    until(lambda: thinking_of(next(s5.read_games(folder))) >= 20)  # so that a crash gives none of it back
    room = reopen(room, ann)
    pass_time(room, 1000)
    assert (ann.look().seats[1]["running"], 30 < ann.seats[1]["clock"] <= 40) == (False, True)
    ben.connect(room.url)
    assert (ben.seats[1]["running"], 30 < ben.seats[1]["clock"] <= 40) == (True, True)


def test_the_rooms_time_stands_when_no_device_is_heard_and_goes_on_in_a_cell(room, ann, monkeypatch):
    clock = room._state.clock
    before = clock.now()
    monkeypatch.setattr(pausable_clock.PAUSABLE_CLOCK, "now", lambda: 0)
    until(lambda: clock.now() > before + 3.1)  # longer than one beat lasts
    real = time.monotonic
    monkeypatch.setattr(pausable_clock, "monotonic", lambda: real() + 600)  # as if the laptop had slept
    assert clock.now() < before + 60


def test_running_the_cell_again_disturbs_nobody(room, ann, ben, paired, folder):
    again = s5.room(folder)
    play(ann, ben, ["e5-f5"])
    assert (again.url, moves_of(again.games[0])) == (room.url, ["e5-f5"])


def test_a_room_whose_port_is_taken_says_that_its_link_has_changed(room, folder):
    url, port = room.url, room._live.server.port
    room.close()
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(ValueError, match=f"cannot listen on port {port}"):
            s5.room(folder, port=port)
        with pytest.warns(UserWarning, match="new link"):
            assert s5.room(folder).url != url


def test_a_closed_room_changes_nothing(room, host, ann, ben):
    question = room.ask(s5.Position())
    room.close()
    until(lambda: ann.goodbye == {"next": "retry", "text": "The room is closed."})
    for change in (lambda: room.pair("Ann", "Ben"), question.reveal, lambda: room.remove("Ann")):
        with pytest.raises(ValueError, match="room is closed"):
            change()
    assert (room.players, room.games, len(question.answers)) == (["Ann", "Ben"], [], 0)


def test_a_damaged_game_costs_no_other_and_a_damaged_room_is_left_alone(room, ann, ben, paired, folder):
    room.adjourn("Ann")
    room.pair("Ben", "Ann")
    room.close()
    damaged = folder / "games" / "0001.s5"
    damaged.write_text('[Format "1"]\n\n1. e5-f5 e5-z9 a1-a2 b1-b2 c1-c2 d1-d2 e1-e2 *\n')
    with pytest.warns(UserWarning, match="0001.s5"):
        room = s5.room(folder)
    assert repr(room.games) == "[<Game Ben - Ann, 0 plies, *>]"
    room.close()
    own = folder / ".room" / "room.json"
    whole = own.read_text()
    for text, cause in (
        (whole[:-9], "damaged"),
        (whole.replace('"format": 1', '"format": 2'), "later release"),
    ):
        own.write_text(text)
        with pytest.raises(ValueError, match=cause):
            s5.room(folder)
        assert own.read_text() == text


def test_notes_that_the_host_has_saved_outlast_a_new_name(room, ann, ben, paired, folder):
    play(ann, ben, CROSSES_WIN)
    path = folder / "games" / "0001.s5"
    (game,) = s5.read_games(path)
    game.end.comment = "Well played."
    game.save(path)
    room.pair("Ben", "Ann")
    room.adjourn("Ann")
    room.pair("Ann", "Ben")
    path.with_stem("0002").write_bytes(b"\x89PNG\r\n\x1a\n")  # a damaged one stops no other
    room.rename("Ann", "Anna")
    (game,) = s5.read_games(path)
    assert (game.player("cross"), game.end.comment, ben.look().title) == (
        "Anna",
        "Well played.",
        "Anna to move",
    )


def test_next_week_the_players_are_those_who_have_come(room, ann, ben, reopen, monkeypatch):
    now = time.time
    monkeypatch.setattr(members, "time", lambda: now() + 7 * 24 * 3600)
    room = reopen(room, ben)
    assert room.players == ["Ben"]
    ann.connect(room.url)
    assert room.players == ["Ann", "Ben"]


def test_a_room_of_format_1_opens_whole(folder):
    shutil.copytree(Path(__file__).with_name("room-format-1"), folder)
    room = s5.room(folder)
    ann = Tablet(room.url, token="a" * 32)
    assert (ann.news["name"], ann.notice) == ("Team A", "Your answer is in: e4-d4. You can still change it.")
    assert [list(question.answers["move"]) for question in room.questions] == [["e4-d4"]]
    assert s5.gradebook(folder).loc["Team A", "solved"] == 1
    room.show(None)
    play(ann.look(), Tablet(room.url, token="b" * 32), CROSSES_WIN[2:])
    assert s5.tournament(room=room).complete


def random_game(random):
    position = s5.Position()
    while not position.outcome():
        position = position.play(random.choice(position.legal_moves()))
    return [str(move) for move in position.moves]


class Unreliable:
    """A tablet on a bad network, which keeps its intents until they are acknowledged, as the page does."""

    def __init__(self, url, name):
        self.url = url
        self.tablet = Tablet(url, name)
        self.sent = []
        self._acknowledged = 0

    @property
    def waiting(self):
        self._acknowledged = max(self._acknowledged, self.tablet.acknowledged)
        return [intent for intent in self.sent if intent["number"] > self._acknowledged]

    def deliver(self, *intents):
        with suppress(OSError, websocket.WebSocketException):
            if intents:
                self.tablet.socket.send(json.dumps(intents))

    def come_back(self):
        self.tablet.drop()
        time.sleep(1 if self.tablet.goodbye else 0)  # it has sent too much
        waiting = self.waiting
        self.tablet.connect(self.url)
        self.deliver(*waiting)

    def move(self, script, *, is_lost):
        turn = self.tablet.news["turn"]
        if turn and not self.waiting and turn["ply"] not in (each["action"]["ply"] for each in self.sent):
            move = s5.Move.parse(script[turn["ply"]])
            first, second = map(str, move if turn["side"] == "cross" else reversed(move))
            self.sent.append(self.tablet.intent("lay", first=first, second=second, **turn))
            self.deliver(*self.sent[-1:] * (not is_lost))


def test_no_acknowledged_move_is_lost_or_doubled(folder):
    random = Random(25)
    scripts = [random_game(random) for _ in range(4)]
    with HostProcess(folder) as host:
        devices = [Unreliable(host.url, f"Player {number}") for number in range(8)]
        board = Tablet(host.host_url)
        board.press("Players")
        for row in board.table("entrants"):
            board.do(**row[2][0]["action"])
        url, kills = host.url, 0
        until(lambda: all(each.tablet.mode == "play" for each in devices))
        for step in range(1, 10_000):
            number = random.randrange(8)
            device = devices[number]
            chance = random.random()
            if chance < 0.05 or not device.tablet.is_connected:
                device.come_back()
            elif chance < 0.2:
                device.deliver(*device.waiting, *device.waiting)
            elif chance < 0.3 and device.sent:  # from a tab that was left long ago
                device.deliver(random.choice(device.sent) | {"view": f"late {step}"})
            else:
                device.move(scripts[number // 2], is_lost=chance < 0.4)
            time.sleep(0.002)
            if step % 90 == 0 and kills < 6:
                for number, each in enumerate(devices):  # so that the kill meets writes that are under way
                    each.move(scripts[number // 2], is_lost=False)
                time.sleep(random.uniform(0, 0.004))
                host.kill()
                kills += 1
                stored = host.games()
                for number, each in enumerate(devices):
                    each.tablet.drop()
                    moves = moves_of(stored[number // 2])
                    answered = [
                        intent["action"]["ply"] + 1 for intent in each.sent if intent not in each.waiting
                    ]
                    assert moves == scripts[number // 2][: len(moves)]
                    assert len(moves) >= max([each.tablet.ply, *answered])
                host.start()
            if all(each.tablet.snapshot["head"]["ending"] for each in devices):
                break
        assert ([moves_of(game) for game in host.games()], host.url) == (scripts, url)
        assert kills >= 4


def test_a_folder_has_one_host(folder):
    with HostProcess(folder), pytest.raises(ValueError, match="open in another notebook or terminal"):
        s5.room(folder)
