import contextlib
from collections import Counter
from random import Random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stack5_widget as s5
from stack5_widget.tournaments import blocks, changes, round_robin
from tests.tournaments.cups import RESULTS, boards, cup_of, finish, finish_round, points


def sides_of(fixtures, name):
    return [1 if name == f.crosses else -1 for f in fixtures if f.rings and name in (f.crosses, f.rings)]


@pytest.mark.parametrize(
    ("count", "rounds"), [(4, 3), (5, 5), (6, 5), (7, 7), (8, 7), (9, 5), (16, 5), (61, 4)]
)
@pytest.mark.parametrize("seed", range(4))
def test_a_swiss_repeats_nothing_and_balances_sides(count, rounds, seed):
    cup, lots = cup_of(count, rounds=rounds, seed=seed), Random(seed)
    fixtures = finish(cup, lambda: lots.choice(RESULTS))
    assert len({frozenset((f.crosses, f.rings)) for f in fixtures}) == len(fixtures)
    assert len(fixtures) == rounds * ((count + 1) // 2) == sum(points(cup).values())
    for sides in (sides_of(fixtures, name) for name in points(cup)):
        assert abs(sum(sides)) <= 2
        assert 2 * rounds > count + 1 or all(abs(sum(sides[n : n + 3])) < 3 for n in range(rounds))


def test_winners_meet_winners_and_the_bye_goes_to_a_loser():
    finish_round(cup := cup_of(8))
    assert all(points(cup)[one] == points(cup)[other] for one, other in boards(cup))
    finish_round(cup := cup_of(9))
    bye, nobody = boards(cup)[-1]
    assert (nobody, points(cup)[bye], cup.pairings()[-1].result) == (None, 0, "bye")
    cup.report(*boards(cup)[0], "1-0")
    assert points(cup)[bye] == 1


def test_the_seed_fixes_the_lots():
    assert boards(cup_of(12)) == boards(cup_of(12)) != boards(cup_of(12, seed=2))


@pytest.mark.parametrize("count", range(2, 10))
@pytest.mark.parametrize("cycles", [1, 2])
def test_in_a_round_robin_all_meet(count, cycles):
    cup = cup_of(count, "round-robin", cycles=cycles)
    games = [each for each in finish(cup) if each.rings]
    assert set(Counter(frozenset((f.crosses, f.rings)) for f in games).values()) == {cycles}
    assert len(games) == cycles * count * (count - 1) // 2 == sum(points(cup).values())
    assert cup.round == cycles * (count - 1 + count % 2)
    assert max(abs(sum(sides_of(games, name))) for name in points(cup)) <= cycles % 2


def test_an_impossible_round_says_why_and_a_late_entry_mends_it():
    cup = cup_of(3, rounds=4)
    for _ in range(3):
        finish_round(cup)
    assert (sum(points(cup).values()), cup.complete) == (6, False)
    for call in (cup.pairings, cup.play):
        with pytest.raises(ValueError, match="Round 4 cannot be paired: everybody has met everybody"):
            call()
    cup.add("Late")
    with pytest.raises(ValueError, match=r"somebody, such as P., is always left over"):
        cup.pairings()
    cup.absent("P0")
    cup.absent("P1")
    assert set(*boards(cup)) == {"P2", "Late"}
    cup.withdraw("P2")
    assert "fewer than two players" in str(cup)


def test_changes_before_a_round_has_begun_keep_the_other_boards():
    cup = cup_of(8)
    (away, left), *others = boards(cup)
    cup.absent(away)
    assert set(boards(cup)) == {*others, (left, None)}
    cup.add("Late")
    assert set(*set(boards(cup)) - set(others)) == {left, "Late"}
    finish_round(cup)
    assert away in sum(boards(cup), ())


def test_once_it_has_begun_the_absent_forfeit_and_a_latecomer_waits():
    cup = cup_of(6)
    first, (away, there), _ = before = boards(cup)
    cup.report(*first, "1-0")
    cup.absent(away)
    cup.add("Late")
    cup.add("late")
    assert (boards(cup), cup.pairings()[1].result, points(cup)[there]) == (before, "-/+", 1)
    cup.add(away)
    assert cup.pairings()[1].result == "*"
    with pytest.raises(ValueError, match="that has been played"):
        cup.absent(first[0])
    cup.withdraw(first[0])
    finish_round(cup)
    assert set(sum(boards(cup), ())) == set(points(cup)) - {first[0]}
    assert points(cup)[first[0]] == 1


def test_in_a_round_robin_an_absence_puts_a_game_off_and_a_withdrawal_forfeits():
    finish_round(cup := cup_of(4, "round-robin"))
    cup.absent("P0")
    cup.add("Late")
    assert "P0" not in sum(boards(cup), ())
    cup.withdraw("P1")
    assert cup.standings().set_index("player").loc["P1", "forfeits"] == 3
    cup.add("P1")
    assert Counter(each.result for each in finish(cup) if each.rings) == {"1-0": 10}
    assert cup.crosstable().notna().sum().tolist() == [4] * 5


@settings(max_examples=60)
@given(
    st.sampled_from(["swiss", "round-robin"]),
    st.lists(st.tuples(st.sampled_from("rrrrrcawdn"), st.integers(0, 99)), max_size=40),
)
@pytest.mark.filterwarnings("ignore:.* is in this tournament already")
def test_whatever_happens_the_rules_hold_and_the_file_agrees(tmp_path_factory, system, events):
    cup = cup_of(5, system, file=(file := tmp_path_factory.mktemp("cup") / "cup.json"))
    for event, number in events:
        state = cup._ledger.state
        name = list(state.entrants)[number % len(state.entrants)]
        games = [f for f in state.fixtures if f.rings and (f.result == "*") == (event == "r")]
        with contextlib.suppress(ValueError):
            if event in "rc" and games:
                game = games[number % len(games)]
                cup.report(game.crosses, game.rings, (*RESULTS, "+/-", "0-0", "*")[number % 6])
            elif event in "awdn":
                change = {"a": cup.absent, "w": cup.withdraw, "d": cup.add, "n": cup.add}[event]
                change(f"New {number}" if event == "n" else name)
        fixtures = cup._ledger.state.fixtures
        assert len({frozenset((f.crosses, f.rings)) for f in fixtures}) == len(fixtures)
        if event in "awdn":
            assert {f for f in state.fixtures if f.result in RESULTS} <= set(fixtures)
        assert repr(s5.tournament(file=file)) == repr(cup)


def test_a_table_is_no_list_of_players():
    frame = pd.DataFrame({"Name": ["A", "B", "C"], "Class": "4b"})
    with pytest.raises(TypeError, match="one column"):
        s5.tournament(frame)
    assert set(points(s5.tournament(frame["Name"]))) == {"A", "B", "C"}


@pytest.mark.parametrize("cycles", [2, 3, 5])
@pytest.mark.parametrize("count", range(2, 13))
def test_in_a_round_robin_nobody_has_one_side_three_times_running(count, cycles):
    fixtures = cup_of(count, "round-robin", cycles=cycles)._ledger.state.fixtures
    for sides in (sides_of(fixtures, f"P{number}") for number in range(count)):
        assert all(abs(sum(sides[n : n + 3])) < 3 for n in range(len(sides)))


def test_a_stored_round_robin_keeps_its_rounds(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(round_robin, "_swaps", lambda *_: False)
        finish_round(cup := cup_of(4, "round-robin", cycles=2, file=tmp_path / "cup.json"))
    before = [boards(cup, round) for round in range(1, 7)]
    cup = cup_of(4, "round-robin", cycles=2, file=tmp_path / "cup.json")
    cup.withdraw("P1")
    cup.add("P1")
    assert [boards(cup, round) for round in range(1, 7)] == before


@pytest.mark.parametrize(("count", "rounds"), [(4, 6), (5, 6), (12, 14), (37, 38), (38, 40)])
def test_a_late_entry_makes_a_round_robin_no_longer_than_it_must(count, rounds):
    finish_round(cup := cup_of(count, "round-robin"))
    before = boards(cup, 1), set(boards(cup, 2))
    cup.add("Late")
    games = [each for round in range(rounds) for each in cup.pairings(round + 1) if each.rings]
    assert len({frozenset((each.crosses, each.rings)) for each in games}) == count * (count + 1) // 2
    assert len({(each.round, name) for each in games for name in (each.crosses, each.rings)}) == 2 * len(
        games
    )
    assert boards(cup, 1) == before[0]
    assert {pair for pair in before[1] if pair[1]} <= set(boards(cup, 2))


def test_a_game_that_was_put_off_comes_back_with_its_player():
    finish_round(cup := cup_of(6, "round-robin"))
    before = [set(boards(cup, round)) for round in range(1, 6)]
    cup.absent("P0")
    cup.add("P0")
    assert [set(boards(cup, round)) for round in range(1, 6)] == before


@pytest.mark.parametrize("seed", range(20))
def test_a_forfeit_gives_no_side_and_its_winner_gets_no_bye(seed):
    cup, lots = cup_of(11, rounds=5, seed=seed), Random(seed)
    fixtures = finish(cup, lambda: lots.choice([*RESULTS, *RESULTS, "+/-", "-/+"]))
    gifted = set()
    for each in fixtures:
        assert each.rings or each.crosses not in gifted
        gifted.add({"+/-": each.crosses, "-/+": each.rings}.get(each.result))
    played = [each for each in fixtures if each.result in RESULTS]
    for name, games in cup.standings()[["player", "games"]].to_numpy():
        sides = sides_of(played, name)
        assert (len(sides), abs(sum(sides)) <= 2) == (games, True)
        assert all(abs(sum(sides[n : n + 3])) < 3 for n in range(5))


def test_a_forfeit_winner_has_the_bye_if_the_round_cannot_be_paired_otherwise():
    finish(cup := cup_of(3, rounds=3), lambda: "+/-")
    assert cup.standings()["byes"].tolist() == [1, 1, 1]


def test_a_large_field_is_paired_in_small_matchings_and_as_well(monkeypatch):
    matching, sizes = blocks.cheapest_matching, []
    monkeypatch.setattr(
        blocks, "cheapest_matching", lambda costs: sizes.append(len(costs)) or matching(costs)
    )
    cup, lots = cup_of(201, rounds=4), Random(1)
    while not cup.complete:
        before = points(cup)
        assert sum(before[one] != before[other] for one, other in boards(cup) if other) < len(
            set(before.values())
        )
        assert before[boards(cup)[-1][0]] == min(before.values())
        staying = boards(cup)[1:-1]
        away = boards(cup)[0][0]
        cup.absent(away)
        cup.add(away)
        assert set(staying) <= set(boards(cup))
        finish_round(cup, lambda: lots.choice(RESULTS))
    fixtures = finish(cup)
    assert len({frozenset((each.crosses, each.rings)) for each in fixtures}) == 4 * 101
    assert all(abs(sum(sides_of(fixtures, name))) <= 2 for name in before)
    assert max(sizes) < 1500


@pytest.mark.parametrize("leave", ["withdraw", "absent"])
def test_a_bye_stays_when_its_player_leaves_and_comes_back(leave):
    cup = cup_of(5)
    first, _, (bye, _) = boards(cup)
    cup.report(*first, "1-0")
    before = cup._ledger.state
    getattr(cup, leave)(bye)
    assert (cup.pairings(), points(cup)[bye]) == (before.fixtures, 1)
    cup.add(bye)
    assert cup._ledger.state == before


@pytest.mark.parametrize("result", ["+/-", "-/+", "0-0"])
@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_an_entered_forfeit_stays_when_a_player_withdraws_and_comes_back(system, result):
    cup = cup_of(6, system)
    one, other = boards(cup)[0]
    cup.report(one, other, result)
    before = cup._ledger.state
    cup.withdraw(one)
    assert cup.pairings()[0].result == result
    cup.add(one)
    assert cup._ledger.state == before


def test_a_late_entry_is_refused_once_the_last_round_has_begun():
    finish_round(cup := cup_of(5, rounds=2))
    cup.add("In time")
    cup.report(*boards(cup)[0], "1-0")
    for _ in ("in the last round", "after it"):
        with pytest.raises(ValueError, match="Late has come after the last round began"):
            cup.add("Late")
        finish_round(cup)
    assert (cup.complete, len(points(cup))) == (True, 6)


def test_a_late_entry_keeps_to_the_limits(monkeypatch):
    monkeypatch.setattr(changes, "MOST_PLAYERS", 5)
    monkeypatch.setattr(round_robin, "MOST_GAMES", 6)
    for cup in (cup_of(5), cup_of(4, "round-robin")):
        with pytest.raises(ValueError, match="at most"):
            cup.add("Late")


@pytest.mark.parametrize("results", [["1-0"], ["1-0"] * 5 + ["0-1"], ["1-0", "+/-"]])
def test_a_large_field_stays_quick_and_fair_when_one_side_keeps_winning(monkeypatch, results):
    matching, sizes = blocks.cheapest_matching, []
    monkeypatch.setattr(
        blocks, "cheapest_matching", lambda costs: sizes.append(len(costs)) or matching(costs)
    )
    lots = Random(1)
    fixtures = finish(cup := cup_of(201, rounds=4), lambda: lots.choice(results))
    played = [each for each in fixtures if each.result in RESULTS]
    for sides in (sides_of(played, name) for name in points(cup)):
        assert all(abs(sum(sides[n : n + 3])) < 3 for n in range(4))
    assert sum(sizes) < 4 * 201 * 40
