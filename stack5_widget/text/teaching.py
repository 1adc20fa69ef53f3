"""Feedback and hints for exercises and puzzles, and the words on a worksheet."""

MESSAGES = {
    "your.cross": ("your cross", "dein Kreuz"),
    "your.ring": ("your ring", "dein Ring"),
    "right": ("Well done!", "Gut gemacht!"),
    "allowed.on_board": (
        "The tile lies on two free cells side by side.",
        "Der Stein liegt auf zwei freien Feldern nebeneinander.",
    ),
    "allowed.on_top": (
        "The tile lies flat and rests on two different tiles.",
        "Der Stein liegt flach und auf zwei verschiedenen Steinen.",
    ),
    "loses.opponent_line": (
        "The other half of your tile, on {cell}, makes {line} in a row for {they}. That loses.",
        "Mit der anderen Hälfte deines Steins auf {cell} hat {they} {line} in einer Reihe. So verlierst du.",
    ),
    "loses.both_lines": (
        "That makes {line} in a row for both of you. The other player's symbol counts first, so it loses.",
        "Damit habt ihr beide {line} in einer Reihe. Das Zeichen des Gegners zählt zuerst, also "
        "verlierst du.",
    ),
    "loses.next": (
        "Then {they} can make {line} in a row on {cell} and win.",
        "Dann legt {they} auf {cell}, hat {line} in einer Reihe und gewinnt.",
    ),
    "loses.on_top": (
        "Then {they} can climb onto your tile on {cell} and make {line} in a row.",
        "Dann baut {they} bei {cell} auf deinen Stein und hat {line} in einer Reihe.",
    ),
    "loses.forced": (
        "Then {they} lay {reply} and win in {count} moves, whatever you do.",
        "Dann legt {they} {reply} und gewinnt in {count} Zügen, egal was du tust.",
    ),
    "loses.no_way_out": (
        "Then {they} lay {reply}, and every tile that you can lay makes {line} in a row for them.",
        "Dann legt {they} {reply}, und mit jedem Stein, den du noch legen kannst, hat {they} {line} in einer "
        "Reihe.",
    ),
    "wrong.move": (
        "That tile is allowed, but it is not what the task asks for.",
        "So darfst du legen, aber die Aufgabe ist damit nicht gelöst.",
    ),
    "wrong.turned": (
        "The right place! Now turn the tile round, so that cross and ring swap.",
        "Der Platz stimmt! Dreh den Stein noch um, sodass Kreuz und Ring tauschen.",
    ),
    "wrong.short": (
        "That makes only {count} in a row. You need {line}, with no gap.",
        "Das sind erst {count} in einer Reihe. Du brauchst {line}, ohne Lücke.",
    ),
    "wrong.short.one": (
        "There {symbol} is all alone. You need {line} in a row.",
        "Dort ist {symbol} ganz allein. Du brauchst {line} in einer Reihe.",
    ),
    "wrong.defended": (
        "That is a threat, but {they} stop it with {reply}.",
        "Das ist eine Drohung, aber {they} wehrt sie mit {reply} ab.",
    ),
    "wrong.no_threat": (
        "That does not threaten {line} in a row yet, so {they} have time for {reply}.",
        "Das droht noch nicht {line} in einer Reihe, also hat {they} Zeit für {reply}.",
    ),
    "wrong.cells": ("{cells} do not belong.", "{cells} gehören nicht dazu."),
    "wrong.cells.one": ("{cells} does not belong.", "{cells} gehört nicht dazu."),
    "wrong.missing": (
        "Right so far, but {count} cells are missing.",
        "Bis hierhin richtig, aber es fehlen noch {count} Felder.",
    ),
    "wrong.missing.one": (
        "Right so far, but one cell is missing.",
        "Bis hierhin richtig, aber ein Feld fehlt noch.",
    ),
    "wrong.nothing": ("Pick at least one cell first.", "Wähle zuerst mindestens ein Feld."),
    "wrong.judged": ("Look again.", "Schau noch einmal hin."),
    "hint.cell": ("Try it with {symbol} on {cell}.", "Probier es so, dass {symbol} auf {cell} liegt."),
    "hint.move": (
        "Lay the cross on {cross} and the ring on {ring}.",
        "Lege das Kreuz auf {cross} und den Ring auf {ring}.",
    ),
    "hint.one_cell": (
        "There are {count} cells. One of them is {cell}.",
        "Es sind {count} Felder. Eines davon ist {cell}.",
    ),
    "hint.cells": ("Pick {cells}.", "Wähle {cells}."),
    "hint.judge": (
        "Is the tile all on the board? Does it lie flat? If it is on top, does it rest on two tiles?",
        "Liegt der Stein ganz auf dem Spielplan? Liegt er flach? Und falls er oben liegt: auf zwei Steinen?",
    ),
    "key.allowed": ("Allowed.", "Erlaubt."),
    "key.forbidden": ("Not allowed.", "Nicht erlaubt."),
    "key.moves": ("Any of {moves}.", "Richtig sind {moves}."),
    "key.moves.one": ("{moves}.", "{moves}."),
    "key.many": (
        "For example {move}. There are {count} right moves.",
        "Zum Beispiel {move}. Es gibt {count} richtige Züge.",
    ),
    "key.line": ("One way to the end: {moves}.", "Ein Weg zum Sieg: {moves}."),
    "ask.lay": ("Find the best move for {you}.", "Finde den besten Zug für {you}."),
    "ask.pick": ("Pick the right cells.", "Wähle die richtigen Felder."),
    "ask.judge": ("Is this move allowed?", "Ist dieser Zug erlaubt?"),
    "puzzle.win": (
        "You play {you}. Win in {count} moves.",
        "Du spielst {you}. Gewinne in {count} Zügen.",
    ),
    "puzzle.win.one": ("You play {you}. Win with one tile.", "Du spielst {you}. Gewinne mit einem Stein."),
    "puzzle.defend": (
        "You play {you}. Only one move saves you: find it.",
        "Du spielst {you}. Nur ein Zug rettet dich. Finde ihn!",
    ),
    "puzzle.go_on": ("Good! {they} answer {reply}.", "Gut! {they} antwortet mit {reply}."),
    "puzzle.slower": (
        "That wins too, though there was a quicker way. {they} answer {reply}.",
        "Das gewinnt auch, es ging aber schneller. {they} antwortet mit {reply}.",
    ),
    "puzzle.saved": ("Every other move loses.", "Jeder andere Zug verliert."),
    "puzzle.escapes": (
        "{they} answer {reply}, and your quick win is gone.",
        "{they} antwortet mit {reply}, und dein schneller Sieg ist dahin.",
    ),
    "puzzle.drawn": ("That only draws. You can win!", "Das wird nur unentschieden. Du kannst gewinnen!"),
    "puzzle.hint.finish": (
        "Look for a line in which only one of your symbols is missing.",
        "Suche eine Reihe, in der dir nur noch ein Zeichen fehlt.",
    ),
    "puzzle.hint.threat": (
        "Make a threat, so that {they} have to answer it.",
        "Stell eine Drohung auf, die {they} abwehren muss.",
    ),
    "puzzle.hint.double": (
        "One tile can threaten to win on two cells at once.",
        "Mit einem Stein kannst du auf zwei Feldern zugleich drohen.",
    ),
    "puzzle.hint.quiet": (
        "Do not threaten {line} in a row just yet. Prepare it first.",
        "Droh noch nicht mit {line} in einer Reihe. Bereite es erst vor.",
    ),
    "puzzle.hint.defend": (
        "Where do {they} want to win? Think also of what they could lay on top of your tile.",
        "Wo will {they} gewinnen? Denk auch daran, was {they} auf deinen Stein bauen könnte.",
    ),
    "sheet.title": ("Stack5 worksheet", "Stack5-Arbeitsblatt"),
    "sheet.key": ("Answers", "Lösungen"),
    "sheet.name": ("Name:", "Name:"),
    "sheet.page": ("Page {page} of {pages}", "Seite {page} von {pages}"),
    "sheet.lay": ("Cross on ______   Ring on ______", "Kreuz auf ______   Ring auf ______"),
    "sheet.pick": ("Cells: ________________________", "Felder: ________________________"),
    "sheet.judge": ("☐ allowed      ☐ not allowed", "☐ erlaubt      ☐ nicht erlaubt"),
    "sheet.turn": ("{you} to move", "{you} ist am Zug"),
    "sheet.tiles": ("{count} tiles left", "noch {count} Steine"),
    "sheet.tiles.one": ("last tile", "letzter Stein"),
    "sheet.line": ("{line} in a row win", "{line} in einer Reihe gewinnen"),
}
