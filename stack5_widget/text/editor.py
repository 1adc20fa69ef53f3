"""Building a position."""

MESSAGES = {
    "title": ("Build a position", "Stellung aufbauen"),
    "turn.cross": ("Crosses to move (an even number of tiles)", "Kreuz ist dran (gerade Zahl von Steinen)"),
    "turn.ring": ("Rings to move (an odd number of tiles)", "Ring ist dran (ungerade Zahl von Steinen)"),
    "lay": ("Lay", "Legen"),
    "lay.how": (
        "Pick the cell of the cross, then that of the ring.",
        "Wähle das Feld für das Kreuz und dann das für den Ring.",
    ),
    "lift": ("Lift", "Wegnehmen"),
    "lift.how": ("Pick a tile to take it off the board.", "Wähle einen Stein, um ihn wegzunehmen."),
    "draw": ("Draw", "Zeichnen"),
    "draw.how": (
        "Two cells make an arrow, and one cell twice makes a mark.",
        "Zwei Felder ergeben einen Pfeil, zweimal dasselbe Feld eine Markierung.",
    ),
    "covered": (
        "Another tile lies on that one. Lift it first.",
        "Darauf liegt noch ein Stein. Nimm erst den weg.",
    ),
    "clear": ("Clear", "Leeren"),
    "caption": ("Caption", "Bildtext"),
    "code": ("The position as code", "Die Stellung als Code"),
}
