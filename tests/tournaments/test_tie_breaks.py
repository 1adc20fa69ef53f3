"""Worked examples of FIDE's tie-break regulations, C.07 of 1 March 2026, articles 15.2 and 16."""

from stack5_widget.rules import Rules
from stack5_widget.tournaments.standings import standings_of
from stack5_widget.tournaments.state import Entrant, Fixture, State


def tie_breaks(*rounds, system="swiss"):
    """Points, Buchholz and Sonneborn–Berger after rounds like 'A B 1-0, C'. Any others are absent."""
    state = State(system, 0, Rules(), planned=len(rounds))
    for round, games in enumerate(rounds, 1):
        for game in map(str.split, games.split(",")):
            state.fixtures.append(Fixture(round, *(game if game[1:] else [*game, None, "bye"])))
            state.entrants |= {name: Entrant(name) for name in game[:2]}
    return {row.player: (row.points, row.buchholz, row.sonneborn_berger) for row in standings_of(state)}


def test_a_bye_is_a_win_against_ones_own_score_up_to_a_draw_a_round():
    found = tie_breaks("A B 1-0, C D 1-0, E", "E A 1-0, B C 0-1, D", "C E 0-1, A D 1/2-1/2, B")
    assert found["E"] == (3, 1.5 + 1.5 + 2, 1.5 + 1.5 + 2)  # the dummy has 1½, not 3
    assert found["B"] == (1, 1.5 + 2 + 1, 1)  # and here B's own 1
    assert found["C"] == (2, 1.5 + 1 + 3, 1.5 + 1)  # to opponents, a bye is the point that it gave


def test_a_forfeit_is_a_game_against_ones_own_score_up_to_the_opponents():
    found = tie_breaks("A B +/-, C D 1-0", "A C 1-0, B D 1-0", "A D 1-0, B C 1/2-1/2")
    assert found["A"] == (3, 1.5 + 1.5 + 0, 1.5 + 1.5 + 0)  # the dummy has B's 1½, not 3
    assert found["B"] == (1.5, 1.5 + 0 + 1.5, 0.75)  # and here B's own 1½, not A's 3


def test_to_opponents_the_rounds_after_a_withdrawal_are_draws_but_an_absence_between_games_is_not():
    found = tie_breaks("A B 1-0, C D 1-0", "A D 1-0", "A C 1/2-1/2, D")
    # B left after round 1, and counts as 0 + ½ + ½. C came back, and counts as its 1½.
    assert found["A"] == (2.5, 1 + 1 + 1.5, 1 + 1 + 0.75)
    assert found["B"] == (0, 2.5 + 0 + 0, 0)
    assert found["C"] == (1.5, 1 + 1.5 + 2.5, 1 + 0 + 1.25)  # the absence is a loss against C's own 1½


def test_an_absence_that_only_a_forfeit_follows_is_a_draw_to_opponents():
    found = tie_breaks("A B 1-0, C D 1-0", "A C 1-0, D", "A D 1-0, B C -/+")
    assert found["A"] == (3, 0.5 + 2 + 1, 0.5 + 2 + 1)


def test_in_a_round_robin_a_forfeit_counts_as_played_and_sitting_out_as_nothing():
    found = tie_breaks("A B +/-", "B C 1-0", "C A 0-1", system="round-robin")
    assert found == {"A": (2, 1, 1), "B": (1, 2, 0), "C": (0, 3, 0)}


def test_a_game_under_way_counts_for_nothing_and_its_players_are_there():
    found = tie_breaks("A B 1-0, C D 1-0", "A C 1-0, B D *")
    assert (found["A"], found["B"]) == ((2, 0 + 1, 1), (0, 2, 0))
