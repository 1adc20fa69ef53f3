"""`s5.join`: a seat from another notebook."""

import time

import pytest

import stack5_widget as s5
from stack5_widget.modes.room.joined import mode as joined
from stack5_widget.modes.room.state.table import Table
from stack5_widget.widget import seat as seat_module
from tests.live.tablet import CROSSES_WIN, moves_of, until
from tests.widget.remote import Remote


def test_two_programs_play_and_their_games_are_live(room):
    a, b = (s5.join(room.url, name=name) for name in ("Team A", "Team B"))
    held = b.game
    plies = []
    b.observe(lambda change: plies.append(change.new), "ply")
    game = room.pair("Team A", "Team B", clock="5+3")
    for number, move in enumerate(CROSSES_WIN):
        (a, b)[number % 2].push(move)
        assert len(game) == number + 1  # it is on disk when push returns
    until(lambda: held.result == "1-0" and plies[-1:] == [9])
    assert (held is b.game, b.games, b.moves, held) == (True, [held], CROSSES_WIN, room.games[0])
    assert a.position == held.position


def test_a_push_that_cannot_count_raises(room, ben):
    seat = s5.join(room.url, name="Team A")
    with pytest.raises(ValueError, match="no turn"):
        seat.push("e5-f5")
    room.pair("Team A", "Ben")
    with pytest.raises(s5.IllegalMoveError):
        seat.push("e5-g5")
    seat.push("e5-f5")
    with pytest.raises(ValueError, match="no turn"):
        seat.push("a1-a2")
    with pytest.raises(ValueError, match="on your own turn"):
        seat.game.push("a1-a2")
    with pytest.raises(ValueError, match="on your own turn"):
        seat.game.pop()
    assert moves_of(seat.game) == moves_of(room.games[0]) == ["e5-f5"]
    ben.look().lay("e4-d4")
    until(lambda: seat.ply == 2)
    seat.game.push("a1-a2")
    until(lambda: ben.ply == 3)
    Remote(seat).settle()
    assert (seat.moves, Remote(seat).title) == (["e5-f5", "e4-d4", "a1-a2"], "Ben to move")


def test_its_board_is_the_same_as_a_tablets(room, ann):
    board = Remote(s5.join(room.url, name="Kim", lang="de"))
    assert (board.title, board.snapshot["labels"]["ring"]) == ("Hallo, Kim!", "Ring")
    board.choose("Ann")
    ann.look().press("Let's play")
    until(lambda: board.snapshot["mode"] == "play")
    if ann.news["turn"]:
        ann.lay("a1-a2")
    until(lambda: board.title == "Du bist dran")
    board.lay("e5-f5")
    assert moves_of(room.games[0])[-1] == "e5-f5"
    board.press("Aufgeben")
    board.press("Ja, aufgeben")
    assert ann.look().title == "You win!"


def test_bots_play_a_tournament_from_their_own_machines(room):
    def first_move(position):
        return position.legal_moves()[0]

    seats = [s5.join(room.url, "One", player=first_move), s5.join(room.url, "Two", player=2)]
    cup = s5.tournament(room.players, "round-robin", cycles=2, clock="1+0", room=room)
    for round in (1, 2):
        cup.play(progress=False)
        until(lambda round=round: cup.pairings(round)[0].result != "*")
    until(lambda: all(seat.games == room.games for seat in seats))
    assert all(game.position.outcome() for game in room.games)


def test_a_bot_accepts_a_challenge_and_its_failure_stays_on_its_machine(room, ann):
    answers = [KeyError("my secret"), "e5-f5"]

    def shaky(position):
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    seat = s5.join(room.url, "Bot", player=shaky)
    ann.look().choose("Bot")
    until(lambda: ann.mode == "play")
    if ann.news["turn"]:
        ann.lay("a1-a2")
    until(lambda: seat.error)
    assert "my secret" in seat.error.traceback
    Remote(seat).press("Ask for a move again")
    until(lambda: moves_of(room.games[0])[-1:] == ["e5-f5"])
    assert "my secret" not in "".join(ann.heard)


def test_a_bot_tries_again_when_the_room_could_not_save_its_tile(room, ben, monkeypatch):
    monkeypatch.setattr(joined, "_RETRY_SECONDS", 0.1)
    s5.join(room.url, "Bot", player=1)
    room.pair("Ben", "Bot")
    lay, failures = Table.lay, [None, OSError("The disk is full.")]

    def failing(*given):
        if failures and (failure := failures.pop(0)):
            raise failure
        lay(*given)

    monkeypatch.setattr(Table, "lay", failing)
    ben.look().lay("e5-f5")
    until(lambda: ben.ply == 2)
    assert failures == []


def test_an_observer_may_push(room, ben):
    seat = s5.join(room.url, "Team A")
    seat.observe(lambda change: change.new == 1 and seat.push("a1-a2"), "ply")
    room.pair("Ben", "Team A")
    ben.look().lay("e5-f5")
    until(lambda: ben.ply == 2)


def test_a_push_answers_a_question(room):
    seat = s5.join(room.url, "Team A")
    for position in (s5.Position(), s5.Position(s5.Rules(6, 6, 14, 4)).play("a1-a2")):
        question = room.ask(position)
        seat.push("c3-c4")
        assert (list(question.answers["move"]), seat.position) == (["c3-c4"], position)
    assert seat.games == []


def test_a_namesake_gets_a_seat_of_their_own_and_a_restart_the_old_one(room):
    first, second = s5.join(room.url, "Sam"), s5.join(room.url, "Sam")
    assert [first.name, second.name] == room.players == ["Sam", "Sam (2)"]
    room.pair("Sam", "Sam (2)")
    first.push("e5-f5")
    first.close()
    again = s5.join(room.url, "Sam")
    assert (again.name, again.moves, len(room.players)) == ("Sam", ["e5-f5"], 2)


def test_a_seat_is_found_again_under_its_new_name_and_after_a_move(room, ann):
    seat = s5.join(room.url, "Sam")
    room.rename("Sam", "Samira")
    until(lambda: seat.name == "Samira")
    seat.close()
    s5.join(room.move_seat("Ann"), "Ann").close()
    assert [s5.join(room.url, name).name for name in ("Samira", "Ann")] == ["Samira", "Ann"]


def test_a_game_that_was_left_at_once_has_its_end(room, ben):
    seat = s5.join(room.url, "Team A")
    room.pair("Team A", "Ben")
    seat.push("e5-f5")
    seat._line._loop.call_soon_threadsafe(time.sleep, 0.3)  # so that it hears both changes together
    ben.look().do("resign", sure=True)
    room.pair("Ben", "Team A")
    until(lambda: [game.result for game in seat.games] == ["1-0", "*"])


def test_pushes_work_through_an_assignment_and_a_late_answer_says_so(room, folder):
    seat = s5.join(room.url, "Team A")
    puzzles = s5.load_puzzles(plies=1)[:2]
    room.ask(s5.Assignment("Week 1", puzzles))
    seat.push(next(move for move in puzzles[0].position.legal_moves() if move not in puzzles[0].solutions))
    for puzzle in puzzles:
        seat.push(puzzle.solutions[0])
    assert list(s5.gradebook(folder).loc["Team A", ["solved", "wrong"]]) == [2, 1]
    room.ask(s5.Position()).reveal()
    with pytest.raises(ValueError, match="no open task"):
        seat.push("e5-f5")


def test_running_the_cell_again_takes_the_seat_over(room, monkeypatch):
    for run in (1, 2):
        monkeypatch.setattr(seat_module, "_cell_run", lambda run=run: run)
        s5.join(room.url, "Sam")
    assert room.players == ["Sam"]


def test_it_comes_back_by_itself_and_sends_what_it_could_not(room, ben, reopen, folder):
    seat = s5.join(room.url, "Team A")
    board = Remote(seat)
    room.pair("Team A", "Ben")
    until(lambda: board.title == "Your move")
    room.close()
    until(lambda: "No connection" in board.notice)
    board.lay("e5-f5")
    assert (len(board.snapshot["board"]["held"]), seat.ply) == (1, 0)
    room = reopen(room, ben)
    until(lambda: ben.ply == seat.ply == 1)


def test_a_refusal_says_why(room):
    with pytest.raises(ValueError, match="whole link"):
        s5.join(room.url.partition("#")[0], "Sam")
    with pytest.raises(ValueError, match="does not open this room"):
        s5.join(room.url + "0", "Sam")
    seat = s5.join(room.url, "Sam")
    room.remove("Sam")
    with pytest.raises(ConnectionError, match="taken you out"):
        seat.push("e5-f5")
    room.door_open = False
    with pytest.raises(ValueError, match="door is closed"):
        s5.join(room.url, "Sam")
    room.close()
    with pytest.raises(ConnectionError, match="No room answers"):
        s5.join(room.url, "Sam")
