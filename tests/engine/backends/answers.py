"""Questions for every entry of the kernel. Each build runs this file, and must print the same."""

import json

import stack5_widget as s5
from stack5_widget import engine
from stack5_widget.engine.counting import census


def answers():
    games = s5.sample_games()[:6]
    middles = [game.positions()[len(game) // 2] for game in games]
    middles += [s5.Position(s5.Rules(12, 12)), s5.Position(s5.Rules(5, 4, 6, 3)).play("b2-c2")]
    analyses = [s5.Engine().analyse(position, nodes=60_000) for position in middles]
    puzzles = [puzzle.position for puzzle in s5.load_puzzles(plies=5)[:8]]
    stats = s5.tree_stats(middles[-1], 3, progress=False)
    return {
        "searches": [
            (a.nodes, a.depth, [(x.chance, x.proven, x.plies, x.pv) for x in a.lines]) for a in analyses
        ],
        "levels": [s5.Engine(level, seed=1)(position) for position in middles for level in range(1, 8)],
        "proofs": [repr(s5.solve(position, 5)) for position in puzzles],
        "distances": list(engine.solve_moves(puzzles[0], 5).values()),
        "counts": [s5.perft(middles[0], 3), s5.playouts(middles[1], 30_000, seed=1), repr(stats)],
        "random games": next(census.random_games(middles[2], 50, 1)).choices.tolist(),
        "review": [(ply.label, ply.best, ply.line) for ply in s5.review(games[0], progress=False).plies],
    }


if __name__ == "__main__":
    print(json.dumps(answers()))
