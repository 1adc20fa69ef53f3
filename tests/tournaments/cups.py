"""Small tournaments, and ways to move them on."""

import stack5_widget as s5

RESULTS = ("1-0", "0-1", "1/2-1/2")
WON = ["a1-a2", "i9-i8", "b1-b2", "g9-g8", "c1-c2", "i6-i5", "d1-d2", "g6-g5", "e1-f1"]


def cup_of(count, *arguments, **options):
    return s5.tournament([f"P{n}" for n in range(count)], *arguments, **{"seed": 1} | options)


def boards(cup, round=None):
    return [(each.crosses, each.rings) for each in cup.pairings(round)]


def finish_round(cup, result=lambda: "1-0"):
    for each in cup.pairings():
        if each.result == "*":
            cup.report(each.crosses, each.rings, result(), round=each.round)


def finish(cup, result=lambda: "1-0"):
    while not cup.complete:
        finish_round(cup, result)
    return [each for round in range(1, cup.round + 1) for each in cup.pairings(round)]


def points(cup):
    return dict(cup.standings()[["player", "points"]].to_numpy())
