"""The words of the browser's own controls. The view fills in their fields."""

MESSAGES = {
    "cross": ("cross", "Kreuz"),
    "ring": ("ring", "Ring"),
    "board": ("Stack5 board", "Stack5-Spielplan"),
    "keys": (
        "Arrow keys move. Enter puts your symbol, and Enter on a neighbouring cell lays "
        "the tile. Escape cancels.",
        "Die Pfeiltasten bewegen die Auswahl. Enter legt dein Zeichen, Enter auf einem "
        "Nachbarfeld den ganzen "
        "Stein. Escape bricht ab.",
    ),
    "keys_replay": (
        "Arrow keys step through the game. Enter calls up the cursor for laying tiles, "
        "and Escape puts it away.",
        "Die Pfeiltasten blättern durch die Partie. Enter zeigt die Auswahl zum Legen, "
        "Escape blendet sie aus.",
    ),
    "cell.empty": ("empty", "leer"),
    "cell.cross": ("cross, level {level}", "Kreuz, Ebene {level}"),
    "cell.ring": ("ring, level {level}", "Ring, Ebene {level}"),
    "cell.joined": ("one tile with {cell}", "ein Stein mit {cell}"),
    "cell.partner": ("the other half fits here", "hier passt die andere Hälfte"),
    "cell.marked": ("marked", "markiert"),
    "cell.ghost": ("under the see-through tile", "unter dem durchsichtigen Stein"),
    "tilt": ("Tilt the board. Drag to turn it.", "Spielplan kippen. Zum Drehen ziehen."),
    "turn_left": ("Turn left", "Nach links drehen"),
    "turn_right": ("Turn right", "Nach rechts drehen"),
    "levels": ("Levels", "Ebenen"),
    "levels_shown": ("{shown} of {count} levels", "{shown} von {count} Ebenen"),
    "moves": ("Moves", "Züge"),
    "first": ("To the start", "Zum Anfang"),
    "back": ("One move back", "Einen Zug zurück"),
    "forward": ("One move on", "Einen Zug weiter"),
    "last": ("To the end", "Zum Ende"),
    "autoplay": ("Play through", "Abspielen"),
    "pause": ("Pause", "Anhalten"),
    "position": ("Tiles laid", "Gelegte Spielsteine"),
    "graph": ("Winning chances over the game", "Gewinnchancen im Lauf der Partie"),
    "ahead.cross": ("Crosses ahead", "Kreuz liegt vorn"),
    "ahead.ring": ("Rings ahead", "Ring liegt vorn"),
    "copy": ("Copy", "Kopieren"),
    "copied": ("Copied", "Kopiert"),
    "silent": (
        "Python is not answering: the kernel is busy or gone. If a cell is running, wait for it. "
        "After a restart, run this cell again.",
        "Python antwortet nicht: Der Kernel ist beschäftigt oder beendet. Wenn eine Zelle läuft, warte auf "
        "sie. Führe nach einem Neustart diese Zelle noch einmal aus.",
    ),
    "moves_so_far": ("The moves so far", "Die bisherigen Züge"),
    "too_large": (
        "That is too large to send from the browser (6 MB at most). Open the file with s5.view(path).",
        "Das ist zu groß für den Browser (höchstens 6 MB). Öffne die Datei mit s5.view(pfad).",
    ),
    "unreadable": ("The browser could not read that file.", "Der Browser konnte die Datei nicht lesen."),
}
