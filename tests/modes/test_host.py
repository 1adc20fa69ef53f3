"""The host's loop, fed directly as a transport would feed it."""

import json
import os
import time
from threading import Event

import pytest

import stack5_widget as s5
from stack5_widget.modes.context import Context
from stack5_widget.modes.home.home import Home
from stack5_widget.modes.host import Host
from stack5_widget.modes.play.autosave import Autosave
from stack5_widget.modes.play.mode import PlayMode
from stack5_widget.modes.play.setup import Setup
from stack5_widget.modes.program_host import ProgramHost, interrupt_all, save_all
from stack5_widget.modes.session import Session
from stack5_widget.modes.steered_host import SteeredHost
from stack5_widget.players import as_player
from stack5_widget.site import host as page
from stack5_widget.text.errors import UserError
from tests.widget.remote import let_work_run


def playing(level=None, autosave=None, lang="en", coach=False):
    context = Context(lang)
    if autosave:
        context.files["games"] = Autosave(context, autosave)
    game = s5.Game()
    setup = Setup(level and as_player(level), s5.Side.CROSS, coach=coach)
    setup.seat(game, context)
    context.games.append(game)
    return Session(PlayMode(context, game, setup))


def intent(view, number, revision, do, /, **arguments):
    return {"view": view, "number": number, "revision": revision, "action": {"do": do, **arguments}}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        let_work_run()


class Room:
    """A transport with two senders, whose views all claim the same id unless a test says otherwise."""

    def __init__(self, session, kind=Host, **options):
        self.session = session
        self.host = kind(session, self.tell, **options)
        self.told = {sender: [self.host.snapshot(sender)] for sender in ("ann", "bob")}
        self.host.start()

    def tell(self):
        for sender, snapshots in self.told.items():
            snapshots.append(self.host.snapshot(sender))

    def last(self, sender="ann"):
        return self.told[sender][-1]

    def send(self, sender, number, do, /, view="v", revision=None, **arguments):
        revision = self.last(sender)["revision"] if revision is None else revision
        self.host.receive(sender, [intent(view, number, revision, do, **arguments)])

    def lay(self, sender, number, file, **options):
        self.send(sender, number, "lay", first=f"{file}1", second=f"{file}2", **options)

    def settle(self):
        wait_until(lambda: not self.last()["busy"])

    @property
    def ply(self):
        return len(self.session.mode.game)


@pytest.fixture
def room():
    rooms = []

    def open_room(session=None, kind=Host, **options):
        rooms.append(Room(session or playing(), kind, **options))
        return rooms[-1]

    yield open_room
    for each in rooms:
        each.host.close()


def saved(path):
    return [len(game) for game in s5.read_games(path)]


def test_each_intent_is_carried_out_once_and_told_once(room):
    board = room()
    start = board.last()["revision"]
    batch = [intent("v", n, start, "lay", first=f"{f}1", second=f"{f}2") for n, f in enumerate("ac", 1)]
    board.host.receive("ann", batch)
    board.host.receive("ann", batch)
    assert [len(each["board"]["scene"]["tiles"]) for each in board.told["ann"]] == [0, 1, 2]
    assert board.last()["acknowledged"] == {"v": 2}


def test_a_sender_cannot_acknowledge_or_suppress_anothers_intents(room):
    board = room()
    board.send("bob", 99, "poll")
    assert (board.last("ann")["acknowledged"], board.last("bob")["acknowledged"]) == ({}, {"v": 99})
    board.lay("ann", 1, "a")
    assert (board.ply, board.last("ann")["acknowledged"]) == (1, {"v": 1})


def test_many_views_of_one_sender_do_not_make_anothers_intent_count_twice(room):
    board = room()
    board.lay("ann", 1, "a")
    board.lay("ann", 2, "c")
    board.send("ann", 3, "undo")
    board.host.receive("bob", [intent(f"view {n}", 1, 0, "poll") for n in range(70)])
    board.send("ann", 3, "undo")
    assert (board.ply, len(board.last("bob")["acknowledged"])) == (1, 64)


@pytest.mark.parametrize("view", ["v", "computer", "python"])
def test_a_sender_cannot_pass_for_another_author(room, view):
    board = room()
    board.lay("ann", 1, "a")
    seen = board.last()["revision"]
    board.lay("bob", 1, "c", view=view)
    assert (board.last("ann")["author"], board.last("bob")["author"]) == ("", view)
    board.send("ann", 2, "undo", revision=seen)
    assert board.ply == 2
    assert "did not count" in board.last()["notice"]["text"]


def test_a_download_is_only_for_the_sender_who_asked(room):
    board = room()
    board.send("ann", 1, "export", format="s5")
    board.settle()
    board.send("bob", 1, "downloaded")
    assert board.last("ann")["download"]["view"] == "v"
    assert [each["download"] for each in board.told["bob"] if each["download"]] == []
    board.send("ann", 2, "downloaded")
    assert board.last("ann")["download"] is None


def test_a_handler_learns_the_sender_and_a_message_cannot_name_one(room):
    board, heard = room(), []

    def note():
        heard.append(board.session.context.sender)

    board.session.mode.on_note = note
    board.host.receive("ann", [intent("v", 1, 1, "note") | {"sender": "bob"}])
    board.send("ann", 2, "note", sender="bob")
    board.send("bob", 1, "note")
    note()
    board.host.make(note)
    assert heard == ["ann", "bob", None, None]


def test_the_sender_is_still_known_after_a_change_of_learner(room, tmp_path, monkeypatch):
    board, heard = room(Home(tmp_path)), []
    guest = board.session.context
    monkeypatch.setattr(Home, "on_language", lambda home, lang: heard.append(home.context.sender))
    board.send("ann", 1, "add", name="Ann")
    assert board.session.context is not guest
    assert (heard, guest.sender, board.session.context.sender) == (["ann"], None, None)


def test_a_job_acts_for_the_computer_unless_it_finishes_an_intent(room):
    against = room(playing(level=1))
    against.lay("ann", 1, "a")
    against.settle()
    assert (against.ply, against.last("ann")["author"], against.last("bob")["author"]) == (
        2,
        *["computer"] * 2,
    )
    coached = room(playing(coach=True))
    coached.lay("ann", 1, "a")
    coached.settle()
    assert (coached.ply, coached.last("ann")["author"], coached.last("bob")["author"]) == (1, "v", "")


def test_the_board_is_busy_until_a_reply_is_saved(room, tmp_path):
    board = room(playing(level=1, autosave=tmp_path / "games.s5"))
    board.lay("ann", 1, "a")
    board.settle()
    assert saved(tmp_path / "games.s5") == [2]


def test_a_failed_save_is_told(room, tmp_path, monkeypatch):
    def fail(_):
        raise OSError("disk full")

    board = room(playing(autosave=tmp_path / "games.s5"))
    monkeypatch.setattr(os, "fsync", fail)
    board.lay("ann", 1, "a")
    assert "disk full" in board.last()["notice"]["text"]


def test_saves_can_wait_for_the_transport(room, tmp_path):
    path = tmp_path / "games.s5"
    board = room(playing(level=1, autosave=path), saves_at_once=False)
    board.lay("ann", 1, "a")
    wait_until(lambda: len(board.last()["board"]["scene"]["tiles"]) == 2)
    assert (path.exists(), board.host.has_unsaved, board.last()["busy"]) == (False, True, True)
    board.host.save()
    board.host.show()
    assert (saved(path), board.last()["busy"]) == ([2], False)


def test_a_users_error_is_shown_in_the_boards_language(room):
    error = UserError("link.long")

    def fail():
        raise error

    board = room(playing(lang="de"))
    board.host.make(fail)
    assert board.last()["notice"]["text"] == board.session.context.explain(error) == error.explain("de")


def test_a_closed_host_takes_and_tells_nothing(room):
    board = room()
    board.host.close()
    board.lay("ann", 1, "a")
    board.host.refresh()
    assert (board.ply, len(board.told["ann"])) == (0, 1)


def test_a_programs_moves_are_shown_saved_and_then_announced(room, tmp_path):
    path, heard = tmp_path / "games.s5", []

    def hear(name, old, new):
        if name == "moves":
            heard.append((new, saved(path)))

    board = room(playing(autosave=path), SteeredHost, announce=hear)
    game = board.host.lend_game()
    game.push("a1-a2")
    board.host.push("c1-c2")
    assert heard == [(["a1-a2"], [1]), (["a1-a2", "c1-c2"], [2])]
    assert board.last()["author"] == "python"
    game.tags["Event"] = "Cup"
    save_all()
    assert next(s5.read_games(path)).tags["Event"] == "Cup"


def test_an_interrupt_stops_the_jobs_of_a_programs_board(room):
    def endless(stop: Event):
        while True:
            yield 1

    board = room(playing(), ProgramHost)
    board.host.make(lambda: board.session.context.jobs.start("endless", endless, print))
    assert board.last()["busy"]
    interrupt_all()
    assert not board.last()["busy"]
    assert board.last()["notice"]["text"] == board.session.context.say("play.interrupted")


def test_the_page_sends_one_snapshot_a_click_and_writes_only_in_a_flush(tmp_path):
    sent = []
    start = json.dumps({"lang": "en", "link": "play?level=friend&side=cross", "bookmark": None})
    tab = page.PageHost(str(tmp_path), start, lambda text, unsaved: sent.append((json.loads(text), unsaved)))
    tab.receive(json.dumps([intent("v", 1, sent[0][0]["revision"], "lay", first="a1", second="a2")]))
    assert list(tmp_path.iterdir()) == []
    tab.flush()
    assert (len(sent), sent[-1][1], sent[-1][0]["busy"]) == (2, True, True)
    tab.show()
    assert (saved(next(tmp_path.glob("*/games.s5"))), sent[-1][1], sent[-1][0]["busy"]) == ([1], False, False)
    tab.follow("menu")
    tab.return_to(json.dumps([json.loads(tab.bookmark)[0], "editor"]))
    assert [snapshot["mode"] for snapshot, _ in sent[-2:]] == ["menu", "editor"]
