"""A tournament whose games are played on the room's devices."""

import pytest

import stack5_widget as s5
from tests.live.tablet import CROSSES_WIN, Tablet, moves_of, play, until
from tests.widget.remote import Remote


@pytest.fixture
def four(room, ann, ben):
    return {"Ann": ann, "Ben": ben} | {name: Tablet(room.url, name) for name in ("Cy", "Di")}


def seated(tablets, fixture):
    return tablets[fixture.crosses].look(), tablets[fixture.rings].look()


def test_rounds_open_on_the_right_devices_and_results_enter_themselves(room, four, folder):
    cup = s5.tournament(room.players, rounds=2, seed=1, clock="5+3", room=room)
    for round in (1, 2):
        fixtures = cup.pairings()
        assert len(room.games) == 2 * (round - 1)  # the host has yet to start it
        cup.play(progress=False)
        for fixture in fixtures:
            crosses, rings = seated(four, fixture)
            assert (crosses.title, crosses.detail, rings.seats[1]["clock"]) == (
                "Your move",
                f"Round {round}",
                300,
            )
            play(crosses, rings, CROSSES_WIN)
            assert "Rematch" not in crosses.labels
    assert cup.complete
    assert list(cup.standings()["points"]) == [2, 1, 1, 0]
    for tablet in four.values():
        assert [row[1] for row in tablet.look().table("standings")] == list(cup.standings()["player"])
    assert [moves_of(game) for game in s5.tournament(file=folder / "tournament.json")] == [CROSSES_WIN] * 4
    assert len(list(s5.read_games(folder))) == 4


def test_the_host_runs_it_from_the_board_and_corrects_a_result(room, host, ann, ben):
    host.press("Tournament")
    host.do("begin", system="swiss", rounds="1", clock="none")
    host.look().press("Start round 1")
    assert not {"Start round 1", "Play"} & set(host.look().labels)
    play(ann.look(), ben.look(), CROSSES_WIN)
    winner = room.games[0].player("cross")
    host.look().press("Pairings")
    host.press_in_row("pairings", winner, "0–1")
    until(lambda: ann.table("standings")[1][1:] == [winner, "0"])
    host.press("New tournament")
    host.do("begin", system="round-robin", rounds="", clock="none")
    assert "Start round 1" in host.look().labels
    assert sorted(path.name for path in room._state.folder.glob("*.json")) == [
        "tournament-2.json",
        "tournament.json",
    ]


def test_the_tournaments_own_board_starts_a_round_and_cannot_take_a_game_away(room, ann, ben):
    cup = s5.tournament(room.players, room=room)
    board = Remote(s5.view(cup))
    board.press("Start round 1")
    (fixture,) = cup.pairings()
    board.do("play", round=1, crosses=fixture.crosses, rings=fixture.rings)
    assert (board.snapshot["mode"], ann.look().mode) == ("tournament", "play")
    assert "Start round 1" not in board.labels


def test_a_result_entered_by_mistake_costs_no_moves(room, four):
    cup = s5.tournament(room.players, seed=1, room=room).play(progress=False)
    fixture = cup.pairings()[0]
    crosses, rings = seated(four, fixture)
    play(crosses, rings, CROSSES_WIN[:3])
    cup.report(fixture.crosses, fixture.rings, "0-1")
    until(lambda: rings.notice.endswith(f"counts as: {fixture.crosses} 0, {fixture.rings} 1."))
    cup.report(fixture.crosses, fixture.rings, "*")
    cup.play(progress=False)
    play(crosses.look(), rings.look(), CROSSES_WIN[3:])
    assert (cup.pairings(1)[0].result, len(room.games)) == ("1-0", 2)


def test_a_result_that_is_taken_out_stays_out_until_the_game_is_played_anew(room, four, reopen):
    cup = s5.tournament(room.players, seed=1, room=room).play(progress=False)
    fixture = cup.pairings()[0]
    play(*seated(four, fixture), CROSSES_WIN)
    cup.report(fixture.crosses, fixture.rings, "*")
    room = reopen(room, *four.values())
    cup = s5.tournament(room=room)
    assert cup.pairings()[0].result == "*"
    cup.play(progress=False)
    assert [len(game) for game in room.games] == [9, 0, 0]


def test_a_round_adjourns_friendly_games_and_ends_a_lesson(room, ann, ben, paired):
    play(ann, ben, ["e5-f5"])
    room.show(s5.Position())
    s5.tournament(room.players, room=room).play(progress=False)
    assert (ann.look().detail, ann.ply, room.games[0].tags["Termination"]) == ("Round 1", 0, "adjourned")


def test_it_goes_on_after_a_restart_and_enters_a_result_that_was_missed(room, four, folder, reopen):
    cup = s5.tournament(room.players, seed=1, room=room).play(progress=False)
    first, second = cup.pairings()
    before = (folder / "tournament.json").read_bytes()
    play(*seated(four, first), CROSSES_WIN)
    play(*seated(four, second), CROSSES_WIN[:2])
    room.close()
    (folder / "tournament.json").write_bytes(before)  # as if the host had died between the two writes
    room = reopen(room, *four.values())
    play(*seated(four, second), CROSSES_WIN[2:])
    assert s5.tournament(room.players, seed=1, room=room).round == 2


def test_running_the_cell_again_lets_latecomers_in(room, ann, ben):
    s5.tournament(room.players, rounds=2, room=room)
    Tablet(room.url, "Ann")
    cup = s5.tournament(room.players, rounds=2, room=room)
    assert sorted(cup.standings()["player"]) == ["Ann", "Ann (2)", "Ben"]
    while not cup.complete:
        cup.report(cup.pairings()[0].crosses, cup.pairings()[0].rings, "1-0")
    Tablet(room.url, "Cy")
    with pytest.warns(UserWarning, match="no round left for Cy"):
        s5.tournament(room.players, rounds=2, room=room)


def test_an_old_tournaments_cell_does_not_stop_the_new_one(room, ann, ben, folder):
    s5.tournament(room.players, room=room).report("Ann", "Ben", "1-0")
    s5.tournament(room.players, room=room, file=folder / "second.json").play(progress=False)
    s5.tournament(room.players, room=room).play(progress=False)
    play(ann.look(), ben.look(), CROSSES_WIN)
    assert s5.tournament(file=folder / "second.json").complete


def test_levels_and_people_with_no_device_take_part(room, ann):
    cup = s5.tournament({"Ann": None, "Robo": 1, "Eve": None, "Flo": 2}, "round-robin", seed=2, room=room)
    while not cup.complete:
        round = cup.round
        cup.play(progress=False)
        for fixture in cup.pairings(round):
            if "Eve" in (fixture.crosses, fixture.rings):
                cup.report(fixture.crosses, fixture.rings, "1/2-1/2")
            elif "Ann" in (fixture.crosses, fixture.rings):
                until(lambda: ann.look().title == "Your move", pause=0.1)
                ann.do("resign", sure=True)
    assert cup.standings().set_index("player").loc["Ann", "points"] == 0.5
    assert len(room.games) == 2


def test_renaming_and_removing_reach_the_tournament(room, four):
    cup = s5.tournament(room.players, seed=1, room=room).play(progress=False)
    first, second = cup.pairings()
    room.rename(first.crosses, "Zoe")
    play(*seated(four, first), CROSSES_WIN)
    room.remove(second.crosses)
    assert [(each.crosses, each.result) for each in cup.pairings(1)] == [
        ("Zoe", "1-0"),
        (second.crosses, "-/+"),
    ]
    assert four[second.rings].look().title == "Stopped"


def test_a_player_who_was_removed_and_joins_again_goes_on_with_their_game(room, four):
    cup = s5.tournament(room.players, seed=1, room=room).play(progress=False)
    fixture = cup.pairings()[0]
    play(*seated(four, fixture), CROSSES_WIN[:2])
    room.remove(fixture.crosses)
    four[fixture.crosses] = Tablet(room.url, fixture.crosses)
    cup.add(fixture.crosses)
    cup.play(progress=False)
    play(*seated(four, fixture), CROSSES_WIN[2:])
    assert cup.pairings()[0].result == "1-0"


def test_a_level_among_the_players_stops_no_rerun_and_is_not_a_child_of_its_name(room, ann, ben):
    s5.tournament([*room.players, 2], rounds=3, seed=1, room=room).play(progress=False)
    Tablet(room.url, "Cy")
    room.remove("Ben")
    cup = s5.tournament([*room.players, 2], rounds=3, room=room)
    Tablet(room.url, "Level 2")
    room.rename("Level 2", "Joker")
    room.remove("Joker")
    assert sorted(cup.standings()["player"]) == ["Ann", "Ben", "Cy", "Level 2"]
    assert not cup._ledger.state.entrants["Level 2"].withdrawn


def test_running_all_cells_again_ends_on_the_round(room, ann, ben):
    for _ in range(2):
        room.ask(s5.lessons()[0])
        s5.tournament(room.players, room=room).play(progress=False)
        assert ann.look().detail == "Round 1"


def test_the_board_names_who_is_missing_or_new_and_leads_back_from_a_new_tournament(room, host, ann, ben):
    cup = s5.tournament(room.players, "round-robin", room=room)
    assert ann.look().detail == "In round 1 you play Ben. The game opens here by itself."
    ben.drop()
    Tablet(room.url, "Nina")
    host.press("Tournament")
    until(lambda: any(block["text"].startswith("Not connected: Ben.") for block in host.blocks("text")))
    host.press("Start round 1")
    assert host.rows("pairings")[0][-1][0]["label"] == "Running"
    host.press("New tournament")
    assert "stops its running games" in host.notice
    host.do("begin", system="swiss", rounds="", clock="none")
    with pytest.warns(UserWarning, match="has another now"):
        cup.play(progress=False)
    host.look().press("New tournament")
    host.press("Go back to tournament.json")
    host.look().press("Enter Nina")
    host.look().press("Start round 1")
    assert (ann.look().detail, len(cup.standings()), len(room.games)) == ("Round 1", 3, 1)


def test_only_a_room_will_do():
    with pytest.raises(TypeError, match=r"s5\.room\(\)"):
        s5.tournament(["A", "B"], room="club")
