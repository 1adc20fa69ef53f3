"""Sides, broken rules and endings, in words a child can follow."""

MESSAGES = {
    "cross": ("cross", "Kreuz"),
    "ring": ("ring", "Ring"),
    "side.cross": ("Crosses", "Kreuz"),
    "side.ring": ("Rings", "Ring"),
    "line.3": ("three", "drei"),
    "line.4": ("four", "vier"),
    "line.5": ("five", "fünf"),
    "off_board": (
        "The whole tile must lie on the board.",
        "Der ganze Spielstein muss auf dem Spielplan liegen.",
    ),
    "not_neighbours": (
        "A tile covers two cells side by side, never corner to corner or with a gap.",
        "Ein Spielstein bedeckt zwei Felder direkt nebeneinander, nie schräg und nie mit Lücke.",
    ),
    "not_flat": (
        "The tile would wobble: {high} is higher than {low}. Both cells must be equally high.",
        "Der Stein würde wackeln: {high} ist höher als {low}. Beide Felder müssen gleich hoch sein.",
    ),
    "one_tile": (
        "A tile may not sit on just one tile. It must rest on two, like a bridge.",
        "Ein Stein darf nicht auf nur einem Stein liegen. Er muss auf zweien liegen, wie eine Brücke.",
    ),
    "game_over": ("The game is over.", "Das Spiel ist zu Ende."),
    "wins.cross": ("Crosses win", "Kreuz gewinnt"),
    "wins.ring": ("Rings win", "Ring gewinnt"),
    "drawn": ("Drawn", "Unentschieden"),
    "ending.line": ("{winner} made {line} in a row.", "{winner} hat {line} in einer Reihe."),
    "ending.opponent_line": (
        "{loser} laid the tile that made {line} in a row for {winner}.",
        "{loser} hat den Stein gelegt, mit dem {winner} {line} in einer Reihe hat.",
    ),
    "ending.both_lines": (
        "The last tile made {line} in a row for both. The other player's symbol counts first, "
        "so {loser} lose by laying it.",
        "Mit dem letzten Stein haben beide {line} in einer Reihe. Das Zeichen des Gegners zählt zuerst, "
        "darum verliert {loser} mit diesem Stein.",
    ),
    "ending.no_tiles": (
        "All tiles are used, and nobody has {line} in a row.",
        "Alle Spielsteine sind gelegt, und niemand hat {line} in einer Reihe.",
    ),
    "ending.blocked": (
        "There is no place left where a tile fits.",
        "Es gibt keinen Platz mehr, auf den ein Spielstein passt.",
    ),
}
