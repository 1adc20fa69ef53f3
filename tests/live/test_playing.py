"""Games between devices."""

import pytest

import stack5_widget as s5
from stack5_widget.modes.room import table_mode
from stack5_widget.modes.room.state import tables
from stack5_widget.records.facts import ending_of
from tests.live.tablet import CROSSES_WIN, Tablet, moves_of, play, until


def test_two_devices_play_a_game_that_opens_from_the_folder(room, ann, ben, paired, folder):
    assert (ann.title, ben.title) == ("Your move", "Ann to move")
    assert (bool(ann.snapshot["board"]["legal"]), ben.snapshot["board"]["legal"]) == (True, "")
    play(ann, ben, CROSSES_WIN)
    assert (ann.title, ben.title) == ("You win!", "Ann wins!")
    assert [each.snapshot["head"]["ending"] for each in (ann, ben)] == ["won", "lost"]
    (stored,) = s5.read_games(folder)
    assert (moves_of(stored), stored.result) == (CROSSES_WIN, "1-0")
    assert (stored.player("cross"), stored.player("ring")) == ("Ann", "Ben")
    assert paired == stored
    assert room.games[0] is paired


def test_editing_a_game_of_the_room_changes_no_players(room, ann, ben, paired):
    paired.push("a1-a2", "c1-c2")
    assert moves_of(room.games[0]) == []
    play(ann, ben, ["e5-f5"])
    assert moves_of(paired) == ["e5-f5"]


def test_an_illegal_tile_is_explained_and_not_laid(ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    ben.lay("e4-e5")
    assert (ben.ply, ben.snapshot["notice"]["tone"]) == (1, "bad")
    assert ben.notice == s5.Position().play("e5-f5").obstacle("e4-e5").explain("en")


def test_a_running_game_offers_no_help_and_no_way_out(ann, ben, paired):
    play(ann, ben, ["e5-f5", "e4-d4"])
    assert ann.labels == ["Offer a draw", "Resign"]
    for intent in ("hint", "undo", "review", "back", "adjourn"):
        ann.do(intent)
    assert (ann.mode, ann.title, ann.ply, ann.scene["ghosts"]) == ("play", "Your move", 2, [])


def test_a_challenge_is_accepted_with_the_challengers_clock(room, ann, ben):
    ann.look().type("clock", "5+3")
    ann.choose("Ben")
    assert ben.look().notice == "Ann would like to play with you. (5 min + 3 s a move)"
    ben.press("Let's play")
    assert [seat["clock"] for seat in ann.look().seats] == [300, 300]
    assert {room.games[0].player(side) for side in s5.Side} == {"Ann", "Ben"}


def test_a_challenge_can_be_declined_or_taken_back(room, ann, ben):
    ann.look().choose("Ben")
    ben.look().press("Not now")
    assert ann.look().notice == "Ben cannot play just now."
    ann.choose("Ben")
    accept = ben.look().buttons[0]["action"]
    ann.press("Cancel")
    ben.do(**accept)
    assert (room.games, ann.look().notice, ben.mode) == ([], "", "lobby")


def test_two_who_challenge_each_other_get_one_game(room, ann, ben):
    ann.look().choose("Ben")
    ben.look().choose("Ann")
    assert (len(room.games), ann.look().mode, ben.mode) == (1, "play", "play")


def test_a_rematch_swaps_the_sides_and_keeps_the_score(room, ann, ben, paired):
    play(ann, ben, CROSSES_WIN)
    ben.press("Rematch")
    ann.look().press("Let's play")
    assert [(seat["name"], seat["score"]) for seat in ben.look().seats] == [("Ben", "0"), ("Ann", "1")]
    assert (ben.title, len(room.games)) == ("Your move", 2)


def test_resigning_asks_first_and_works_on_the_other_sides_turn(room, ann, ben, paired):
    ben.press("Resign")
    ben.press("Play on")
    assert room.games[0].result == "*"
    ben.press("Resign")
    ben.press("Yes, give up")
    assert (room.games[0].result, ann.look().notice) == ("1-0", "Ben gave up.")


def test_a_draw_needs_an_offer_that_still_stands(room, ann, ben, paired):
    play(ann, ben, CROSSES_WIN[:2])
    ben.do("accept_draw")
    ann.press("Offer a draw")
    ann.do("accept_draw")
    ben.look().press("Play on")
    assert ann.look().notice == "Your opponent would like to play on."
    ann.do("offer_draw")  # only once for each tile
    assert ben.look().notice == ""
    play(ann, ben, CROSSES_WIN[2:3])
    ann.press("Offer a draw")
    play(ann, ben, CROSSES_WIN[3:4])  # laying a tile declines
    ben.do("accept_draw")
    assert room.games[0].result == "*"
    ann.press("Offer a draw")
    play(ann, ben, CROSSES_WIN[4:5])  # one's own does not
    ben.press("Yes, a draw")
    assert (room.games[0].result, ann.look().title) == ("1/2-1/2", "Drawn")


def test_a_flag_falls_with_nobody_clicking(room, ann, ben, pass_time):
    room.pair("Ann", "Ben", clock="1+2")
    play(ann, ben, ["e5-f5"])
    pass_time(room, 20)
    play(ann, ben, ["e4-d4"])
    assert room.games[0].end.clock == pytest.approx(42, abs=5)
    pass_time(room, 63)
    until(lambda: ann.title == "Ben wins!")
    assert (ending_of(room.games[0]), ann.notice, ann.seats[0]["clock"]) == (
        "time",
        "Ann ran out of time.",
        0,
    )


def test_the_computer_takes_the_odd_seat(room, host, ann, ben):
    cy = Tablet(room.url, "Cy")
    host.press("Boards")
    host.press("Pair the 3 free players")
    names = [{game.player(side) for side in s5.Side} for game in room.games]
    assert set.union(*names) == {"Ann", "Ben", "Cy", "Computer, level 2"}
    (odd,) = [each for each in (ann, ben, cy) if each.news["name"] in names[1]]
    odd.look().lay("e5-f5")
    until(lambda: odd.ply == 2 and odd.title == "Your move")


def test_a_player_asks_for_the_computer_within_a_limit(room, ann, ben, monkeypatch):
    monkeypatch.setattr(tables, "MOST_COMPUTERS", 1)
    ann.press("Play the computer")
    ben.press("Play the computer")
    assert (ann.mode, ben.mode) == ("play", "lobby")
    assert "Try again when one has ended" in ben.notice
    ann.press("Resign")
    ann.press("Yes, give up")
    first_side = [seat["name"] for seat in ann.seats].index("Ann")
    ann.press("Rematch")
    assert [seat["name"] for seat in ann.seats].index("Ann") == 1 - first_side


def test_the_computer_answers_an_offer_of_a_draw(room, ann):
    room.pair("Ann", 1)
    ann.look().lay("e5-f5")
    until(lambda: ann.ply == 2)
    ann.press("Offer a draw")
    assert (room.games[0].result, ann.notice) == ("*", "Your opponent would like to play on.")


def test_a_hosts_bot_that_fails_forfeits_and_only_the_host_hears_why(room, host, ann):
    def broken(position):
        raise KeyError("/home/teacher/bot")

    room.pair(broken, "Ann")
    until(lambda: ann.news and ann.title == "You win!")
    assert "broken could not move, and has forfeited: KeyError" in host.look().notice
    assert "teacher" not in "".join(ann.heard)


def test_an_onlooker_follows_and_cannot_play(room, ann, ben, paired):
    cy = Tablet(room.url, "Cy")
    cy.choose("Ann – Ben")
    play(ann, ben, ["e5-f5"])
    until(lambda: cy.ply == 1)
    cy.do("lay", first="d4", second="e4", **ben.news["turn"])
    assert cy.notice == "You can lay tiles only for your own side."
    for intent in ("offer_draw", "adjourn", "review"):
        cy.do(intent)
    cy.do("resign", sure=True)
    assert (cy.mode, moves_of(room.games[0]), room.games[0].result) == ("play", ["e5-f5"], "*")
    cy.press("Back to the room")
    assert cy.mode == "lobby"


def test_a_review_follows_the_game_and_edits_nothing(room, ann, ben, paired, folder):
    play(ann, ben, CROSSES_WIN)
    ben.press("Review the game")
    until(lambda: ben.mode == "replay")
    expected = s5.review(room.games[0], progress=False)
    assert ben.ply == expected.turning_point.ply
    assert [point[0] for point in ben.blocks("graph")[0]["points"]] == [
        x for x, _ in expected._graph_points()
    ]
    assert not {"Analysis", "Delete", "File", "Play on"} & set(ben.labels)
    ben.lay("c5-c6")
    ben.do("keep")
    assert moves_of(next(s5.read_games(folder))) == CROSSES_WIN
    ben.press("Back")
    assert ben.title == "Ann wins!"


def test_the_host_sees_all_boards_and_opens_one(room, host, ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    host.press("Boards")
    (board,) = host.blocks("boards")[0]["boards"]
    assert (board["moves"], [seat["name"] for seat in board["players"]]) == ("e5-f5", ["Ann", "Ben"])
    play(ann, ben, ["e4-d4"])
    until(lambda: host.blocks("boards")[0]["boards"][0]["moves"] == "e5-f5 e4-d4")  # with no click
    host.do(**board["action"])
    assert (host.title, host.ply) == ("Ann to move", 2)


def test_the_host_pairs_two_from_the_list(room, host, ann, ben):
    host.press("Players")
    host.press_in_row("entrants", "Ben", "Pair")
    host.press_in_row("entrants", "Ann", "Pair")
    assert repr(room.games) == "[<Game Ben - Ann, 0 plies, *>]"


def test_pairing_again_gives_the_same_game_and_a_busy_player_is_refused(room, ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    Tablet(room.url, "Cy")
    assert room.pair("ann", "BEN") is paired
    with pytest.raises(ValueError, match="Ben is in another game"):
        room.pair("Cy", "Ben")
    for other_terms in (("Ben", "Ann"), ("Ann", "Ben", "1+0"), ("Ann", "Ben", None, s5.Rules(7, 7))):
        with pytest.raises(ValueError, match="is in another game"):
            room.pair(*other_terms)
    with pytest.raises(ValueError, match="Did you mean 'Ann'"):
        room.pair("Anne", "Cy")
    for players in (("Cy", "Cy"), (1, 2)):
        with pytest.raises(ValueError, match="two different players"):
            room.pair(*players)
    assert len(room.games) == 1


def test_an_adjourned_game_frees_its_players_and_goes_on_later(room, host, ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    room.adjourn("Ben")
    assert ben.look().title == "Stopped"
    room.pair("Ben", 1)
    host.press("Boards")
    host.choose("Ann – Ben")
    host.press("Go on")
    assert "Ben is in another game" in host.notice
    room.adjourn("Ben")
    host.press("Go on")
    play(ann.look(), ben.look(), ["e4-d4"])
    assert moves_of(room.games[0]) == ["e5-f5", "e4-d4"]


def test_a_player_whose_opponent_has_left_may_stop_the_game(room, ann, ben, paired, monkeypatch):
    play(ann, ben, CROSSES_WIN[:2])
    ben.drop()
    until(lambda: "Ben is not connected" in ann.notice)
    assert "Stop the game" not in ann.labels
    monkeypatch.setattr(table_mode, "_AWAY_SECONDS", 0)
    ann.look().press("Stop the game")
    ann.press("Back to the room")
    assert (ann.mode, room.games[0].result) == ("lobby", "*")


def test_each_device_has_its_own_language(room, ann):
    kim = Tablet(room.url, "Kim", lang="de")
    room.pair("Kim", "Ann")
    assert (kim.look().title, ann.look().title) == ("Du bist dran", "Kim to move")
    assert Tablet(room.url, "Lu", lang="xx").title == "Hello, Lu!"
