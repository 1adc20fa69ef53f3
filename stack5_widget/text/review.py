"""What a review says about a move, and the words of its report."""

MESSAGES = {
    "label.inaccuracy": ("Inaccuracy", "Ungenauigkeit"),
    "label.mistake": ("Mistake", "Fehler"),
    "label.blunder": ("Blunder", "Grober Fehler"),
    "better": ("Better was {move}.", "Besser war {move}."),
    "moves": ("{count} moves", "{count} Zügen"),
    "moves.one": ("1 move", "einem Zug"),
    "and": ("{first} and {last}", "{first} und {last}"),
    "missed_win": (
        "Missed a win in {moves} with {move}.",
        "Verpasst einen Sieg in {moves} mit {move}.",
    ),
    "slower_win": (
        "Missed a win in {moves} with {move}, but still wins by force.",
        "Verpasst einen Sieg in {moves} mit {move}, kann den Sieg aber noch erzwingen.",
    ),
    "had_win": (
        "{move} would have forced a win within {moves}.",
        "{move} hätte den Sieg in höchstens {moves} erzwungen.",
    ),
    "allowed_win": (
        "Allowed a win in {moves}: the opponent has {move}.",
        "Lässt einen Sieg in {moves} zu: Der Gegner hat {move}.",
    ),
    "allowed_long_win": (
        "Allowed a win within {moves}: the opponent has {move}.",
        "Lässt einen Sieg in höchstens {moves} zu: Der Gegner hat {move}.",
    ),
    "completed_line": (
        "Completed the opponent's {line} in a row.",
        "Legt dem Gegner {line} in einer Reihe.",
    ),
    "completed_both": (
        "Completed the opponent's {line} in a row, which counts before the player's own.",
        "Legt auch dem Gegner {line} in einer Reihe, und dessen Reihe zählt zuerst.",
    ),
    "left_threat": (
        "Left a threat standing: {move} wins at once.",
        "Lässt eine Drohung stehen: {move} gewinnt sofort.",
    ),
    "no_defence": (
        "Every move loses here.",
        "Hier verliert jeder Zug.",
    ),
    "two_threats": (
        "Made two threats, on {cells}.",
        "Droht doppelt, auf {cells}.",
    ),
    "many_threats": (
        "Made several threats, on {cells}.",
        "Droht mehrfach, auf {cells}.",
    ),
    "forces_win": (
        "Forces a win within {count} more moves.",
        "Erzwingt den Sieg in höchstens {count} weiteren Zügen.",
    ),
    "forces_win.one": (
        "Forces a win: no reply can stop it.",
        "Erzwingt den Sieg: Keine Antwort hält ihn auf.",
    ),
    "made_line": ("Made {line} in a row.", "Legt {line} in einer Reihe."),
    "title": ("{crosses} against {rings}", "{crosses} gegen {rings}"),
    "report": ("Stack5 game review", "Stack5-Partieanalyse"),
    "unfinished": ("Unfinished", "Nicht beendet"),
    "incomplete": (
        "Incomplete: {done} of {total} moves were reviewed.",
        "Unvollständig: {done} von {total} Zügen sind analysiert.",
    ),
    "player": ("Player", "Spieler"),
    "accuracy": ("Accuracy", "Genauigkeit"),
    "count.inaccuracy": ("Inaccuracies", "Ungenauigkeiten"),
    "count.mistake": ("Mistakes", "Fehler"),
    "count.blunder": ("Blunders", "Grobe Fehler"),
    "turning_point": ("Turning point: {move}.", "Wendepunkt: {move}."),
    "move": ("Move", "Zug"),
    "chance": ("Mover's winning chance", "Gewinnchance am Zug"),
    "best": ("Best", "Bester Zug"),
    "verdict": ("Verdict", "Urteil"),
    "best_line": ("Best line: {line}", "Beste Zugfolge: {line}"),
    "graph": ("Winning chance of crosses", "Gewinnchance von Kreuz"),
    "tiles_laid": ("Tiles laid", "Gelegte Spielsteine"),
    "key_moments": ("Key moments", "Schlüsselmomente"),
    "key_legend": (
        "Each board shows the position before the move. The move played has red frames, "
        "and the better move is the see-through tile.",
        "Jeder Spielplan zeigt die Stellung vor dem Zug. Der gespielte Zug ist rot umrahmt, "
        "der bessere Zug ist der durchsichtige Stein.",
    ),
    "all_moves": ("All moves", "Alle Züge"),
    "final_position": ("Final position", "Schlussstellung"),
    "record": ("The game as a record", "Die Partie als Protokoll"),
    "small_print": (
        "Winning chances are the computer's estimates, and count a draw as half a win. Losing 5, 10 or 15 "
        "points is an inaccuracy (?!), a mistake (?) or a blunder (??). Wins and threats named in words are "
        "proved.",
        "Gewinnchancen sind Schätzungen des Computers; ein Unentschieden zählt als halber Sieg. Wer 5, 10 "
        "oder 15 Punkte verliert, spielt ungenau (?!), macht einen Fehler (?) oder einen groben Fehler (??). "
        "Siege und Drohungen, die im Text stehen, sind bewiesen.",
    ),
}
