"""The course's words: each lesson's title, and each task's prompt with what goes with it.

`.hints` is the first hint, `.reason` follows a wrong try, and `.explanation` a right one.
"""

MESSAGES = {
    "tile": ("The tile", "Der Spielstein"),
    "tile.start": (
        "Lots decide who plays Crosses, and Crosses start: that is you! Lay a tile on any two cells side by "
        "side.",
        "Das Los entscheidet, wer Kreuz spielt, und Kreuz fängt an: Das bist du! Lege einen Stein auf zwei "
        "Felder nebeneinander.",
    ),
    "tile.start.hints": (
        "Choose a cell for your cross, then a cell right next to it.",
        "Wähle ein Feld für dein Kreuz und dann ein Feld direkt daneben.",
    ),
    "tile.start.explanation": (
        "One tile is one turn. Every tile shows a cross and a ring.",
        "Ein Stein ist ein Zug. Jeder Stein zeigt ein Kreuz und einen Ring.",
    ),
    "tile.turns": (
        "You take turns, so now you play Rings. Lay a tile with its ring on the yellow cell.",
        "Ihr seid abwechselnd dran, also spielst du jetzt Ring. Lege einen Stein mit dem Ring auf das gelbe "
        "Feld.",
    ),
    "tile.turns.hints": (
        "Your own symbol goes down first, so start with the yellow cell.",
        "Dein eigenes Zeichen kommt zuerst. Fang also mit dem gelben Feld an.",
    ),
    "tile.turns.reason": ("The ring is not on the yellow cell.", "Der Ring liegt nicht auf dem gelben Feld."),
    "tile.turns.explanation": ("Now it is Crosses' turn again.", "Jetzt ist wieder Kreuz dran."),
    "tile.halves": (
        "Both players use the same tiles, and you may turn them any way round. Lay one with its cross on the "
        "yellow cell.",
        "Ihr nehmt beide dieselben Steine und dürft sie drehen, wie ihr wollt. Lege einen mit dem Kreuz auf "
        "das gelbe Feld.",
    ),
    "tile.halves.reason": (
        "The cross is not on the yellow cell.",
        "Das Kreuz liegt nicht auf dem gelben Feld.",
    ),
    "tile.halves.explanation": (
        "You also chose where the ring went.",
        "Du hast auch bestimmt, wo der Ring liegt.",
    ),
    "tile.present": (
        "Every move also lays a symbol for the other player. Pick the ring that came with the cross on the "
        "yellow cell.",
        "Mit jedem Zug legst du auch ein Zeichen für den Gegner. Wähle den Ring, der zum Kreuz auf "
        "dem gelben Feld gehört.",
    ),
    "tile.present.hints": (
        "The cross and its ring are two halves of one tile.",
        "Das Kreuz und sein Ring sind zwei Hälften desselben Steins.",
    ),
    "tile.present.reason": (
        "Look for the other half of the same tile.",
        "Suche die andere Hälfte desselben Steins.",
    ),
    "tile.present.explanation": (
        "That ring counts for Rings, although Crosses laid it.",
        "Dieser Ring zählt für Ring, obwohl Kreuz ihn gelegt hat.",
    ),
    "board": ("Where a tile may go", "Wohin ein Stein darf"),
    "board.edge": (
        "The whole tile must lie on the board. Is the see-through tile allowed?",
        "Der ganze Stein muss auf dem Spielplan liegen. Ist der durchsichtige Stein erlaubt?",
    ),
    "board.edge.hints": ("Is there a cell under the ring?", "Ist unter dem Ring ein Feld?"),
    "board.edge.reason": ("The ring hangs over the edge.", "Der Ring ragt über den Rand."),
    "board.slant": (
        "A tile lies across or up and down. Is this one allowed?",
        "Ein Stein liegt waagerecht oder senkrecht. Ist dieser erlaubt?",
    ),
    "board.slant.hints": (
        "Do its two cells share a side, or only a corner?",
        "Berühren sich die beiden Felder an einer Seite oder nur an einer Ecke?",
    ),
    "board.apart": (
        "This tile touches no other tile. Is it allowed?",
        "Dieser Stein berührt keinen anderen. Ist er erlaubt?",
    ),
    "board.apart.hints": (
        "Is it all on the board, and straight? Nothing else matters here.",
        "Liegt er gerade und ganz auf dem Spielplan? Mehr braucht es hier nicht.",
    ),
    "board.apart.reason": (
        "A tile does not have to touch another one.",
        "Ein Stein muss keinen anderen berühren.",
    ),
    "board.apart.explanation": (
        "A tile may go anywhere on the board.",
        "Ein Stein darf überall auf dem Spielplan liegen.",
    ),
    "board.partners": (
        "You want your cross on the yellow cell. Pick every cell where the ring could go.",
        "Dein Kreuz soll auf das gelbe Feld. Wähle alle Felder, auf denen dann der Ring liegen kann.",
    ),
    "board.partners.hints": ("Look left, right, up and down.", "Schau nach links, rechts, oben und unten."),
    "board.partners.reason": (
        "The ring lies right next to the cross, never corner to corner.",
        "Der Ring liegt direkt neben dem Kreuz, nie schräg dazu.",
    ),
    "flat": ("Stacking: lie flat", "Stapeln: flach liegen"),
    "flat.climb": (
        "A tile may also go on top of others. Lay one across these two tiles, like a bridge.",
        "Ein Stein darf auch auf anderen liegen. Lege einen quer über diese beiden, wie eine Brücke.",
    ),
    "flat.climb.hints": (
        "Put one half on the left tile and one half on the right tile.",
        "Lege eine Hälfte auf den linken Stein und eine auf den rechten.",
    ),
    "flat.climb.reason": (
        "That tile lies on the board itself. Lay it on top of the other two.",
        "Dieser Stein liegt direkt auf dem Spielplan. Lege ihn auf die beiden anderen.",
    ),
    "flat.climb.explanation": (
        "The small 2 shows that your tile is on the second level.",
        "Die kleine 2 zeigt, dass dein Stein auf der zweiten Ebene liegt.",
    ),
    "flat.wobble": (
        "A tile must lie flat, with both cells equally high. Is this one allowed?",
        "Ein Stein muss flach liegen: Beide Felder müssen gleich hoch sein. Ist dieser erlaubt?",
    ),
    "flat.wobble.hints": ("What lies under each half?", "Was liegt unter jeder Hälfte?"),
    "flat.step": (
        "Here there is a tile under each half. Is this one allowed?",
        "Hier liegt unter jeder Hälfte ein Stein. Ist das erlaubt?",
    ),
    "flat.step.hints": (
        "Count the tiles under each half. The small number helps.",
        "Zähle die Steine unter jeder Hälfte. Die kleine Zahl hilft dir.",
    ),
    "bridge": ("Stacking: rest on two", "Stapeln: auf zwei Steinen"),
    "bridge.one": (
        "A tile on top must rest on two different tiles. This one would lie exactly on another: is "
        "it allowed?",
        "Wer stapelt, muss auf zwei verschiedene Steine bauen. Dieser Stein läge genau auf einem "
        "anderen: Ist das erlaubt?",
    ),
    "bridge.one.hints": ("How many tiles lie under it?", "Wie viele Steine liegen darunter?"),
    "bridge.two": (
        "These two tiles lie end to end. Is the tile on top allowed?",
        "Diese beiden Steine liegen hintereinander. Ist der Stein darauf erlaubt?",
    ),
    "bridge.two.hints": (
        "Does each half rest on a different tile?",
        "Liegt jede Hälfte auf einem anderen Stein?",
    ),
    "bridge.partners": (
        "One half of your tile goes on top of the yellow cell. Pick every cell where the other half "
        "could go.",
        "Eine Hälfte deines Steins kommt oben auf das gelbe Feld. Wähle alle Felder, auf denen die andere "
        "liegen kann.",
    ),
    "bridge.partners.hints": (
        "Look at the four neighbours. Which belong to another tile?",
        "Schau dir die vier Nachbarfelder an. Welche gehören zu einem anderen Stein?",
    ),
    "bridge.partners.reason": (
        "The cell must be next to the yellow one, just as high, and on a different tile.",
        "Das Feld muss neben dem gelben liegen, genauso hoch sein und zu einem anderen Stein gehören.",
    ),
    "bridge.tower": (
        "Towers may grow as high as you like. Lay a tile on the third level.",
        "Türme dürfen beliebig hoch werden. Lege einen Stein auf die dritte Ebene.",
    ),
    "bridge.tower.hints": (
        "Find two different tiles with a small 2.",
        "Suche zwei verschiedene Steine mit einer kleinen 2.",
    ),
    "bridge.tower.reason": (
        "That is not the third level yet. Build on two cells with a small 2.",
        "Das ist noch nicht die dritte Ebene. Baue auf zwei Felder mit einer kleinen 2.",
    ),
    "five": ("Five in a row", "Fünf in einer Reihe"),
    "five.across": (
        "Five of your symbols in a row win. Make five crosses in a row!",
        "Wer fünf eigene Zeichen in einer Reihe hat, gewinnt. Schaffe fünf Kreuze in einer Reihe!",
    ),
    "five.across.hints": (
        "Four crosses are there already. Add one at either end.",
        "Vier Kreuze liegen schon da. Lege an einem Ende noch eines an.",
    ),
    "five.up": (
        "A row may also go up and down. Fill the gap and win.",
        "Eine Reihe darf auch senkrecht sein. Schließe die Lücke und gewinne.",
    ),
    "five.up.hints": ("Look at the cells above the letter c.", "Schau dir die Felder über dem c an."),
    "five.slant": (
        "A tile never lies on a slant, but a row may! Win with a slanting row of crosses.",
        "Ein Stein liegt nie schräg, eine Reihe aber darf das! Gewinne mit einer schrägen Reihe aus Kreuzen.",
    ),
    "five.slant.hints": (
        "Start in the bottom left corner and follow the crosses.",
        "Fang in der Ecke links unten an und folge den Kreuzen.",
    ),
    "five.six": (
        "Now you play Rings, and the row slants the other way. Win!",
        "Jetzt spielst du Ring, und die Reihe läuft andersherum schräg. Gewinne!",
    ),
    "five.six.hints": (
        "Start in the top left corner and follow the rings.",
        "Fang in der Ecke links oben an und folge den Ringen.",
    ),
    "five.six.explanation": (
        "That is even six in a row. More than five wins too.",
        "Das sind sogar sechs in einer Reihe. Auch mehr als fünf gewinnen.",
    ),
    "top": ("Only the top counts", "Nur was oben liegt, zählt"),
    "top.stays": (
        "Once a tile is laid, it is never moved or taken away. But you may cover it: put your cross on the "
        "yellow cell.",
        "Ein gelegter Stein wird nie verschoben oder weggenommen. Du darfst ihn aber zudecken: Lege "
        "dein Kreuz auf das gelbe Feld.",
    ),
    "top.stays.hints": (
        "Build a bridge from the yellow cell to the other tile.",
        "Baue eine Brücke vom gelben Feld zum anderen Stein.",
    ),
    "top.stays.reason": (
        "The ring on the yellow cell still shows.",
        "Der Ring auf dem gelben Feld ist noch zu sehen.",
    ),
    "top.stays.explanation": (
        "The old ring is still there, but it is hidden.",
        "Der alte Ring liegt noch da, aber er ist verdeckt.",
    ),
    "top.hidden": (
        "Only the symbols that you can see count. Pick every cell that counts for Crosses.",
        "Es zählen nur die Zeichen, die du sehen kannst. Wähle alle Felder, die für Kreuz zählen.",
    ),
    "top.hidden.hints": (
        "Look straight down. High or low makes no difference.",
        "Schau von oben darauf. Ob hoch oder tief, ist egal.",
    ),
    "top.hidden.reason": ("No cross shows on top there.", "Dort liegt oben kein Kreuz."),
    "top.hidden.explanation": (
        "A fourth cross is buried on b2, and no longer counts.",
        "Ein viertes Kreuz ist auf b2 verdeckt und zählt nicht mehr.",
    ),
    "top.heights": (
        "The five in a row need not be equally high. Crosses have won here: pick their five cells.",
        "Die fünf in einer Reihe müssen nicht gleich hoch liegen. Hier hat Kreuz gewonnen: Wähle die fünf "
        "Felder.",
    ),
    "top.heights.hints": (
        "Forget the small numbers and look only at the crosses.",
        "Achte nicht auf die kleinen Zahlen, nur auf die Kreuze.",
    ),
    "top.heights.reason": (
        "Look for five crosses in one straight line.",
        "Suche fünf Kreuze in einer geraden Linie.",
    ),
    "top.climb": (
        "A ring is in the way of your row. Cover it and win!",
        "Ein Ring ist deiner Reihe im Weg. Deck ihn zu und gewinne!",
    ),
    "top.climb.hints": (
        "Follow the crosses from the bottom left corner until you meet a ring.",
        "Folge den Kreuzen von der Ecke links unten, bis du auf einen Ring stößt.",
    ),
    "both": ("Mind the other half", "Achte auf die andere Hälfte"),
    "both.gift": (
        "You play Crosses, but your tile also brings a ring. Pick the cell where that ring would make five "
        "for Rings.",
        "Du spielst Kreuz, aber auf deinem Stein ist auch ein Ring. Wähle das Feld, auf dem er fünf Ringe in "
        "einer Reihe ergäbe.",
    ),
    "both.gift.hints": ("Find the gap between the rings.", "Suche die Lücke zwischen den Ringen."),
    "both.gift.reason": (
        "A ring there would not make five in a row.",
        "Ein Ring dort ergibt keine fünf in einer Reihe.",
    ),
    "both.gift.explanation": (
        "Five rings win for Rings, whoever lays the last one.",
        "Mit fünf Ringen gewinnt Ring, egal wer den letzten legt.",
    ),
    "both.allowed": (
        "Crosses want to lay this tile, which makes five for both players. Do the rules allow it?",
        "Kreuz will diesen Stein legen. Damit hätten beide fünf in einer Reihe: Ist das erlaubt?",
    ),
    "both.allowed.hints": (
        "A bad move is not the same as a forbidden one.",
        "Ein schlechter Zug ist noch kein verbotener Zug.",
    ),
    "both.allowed.reason": (
        "The tile lies flat on the board, so it is allowed. Whether it is wise is another matter!",
        "Der Stein liegt flach auf dem Spielplan, also ist er erlaubt. Ob er klug ist, ist eine "
        "andere Frage!",
    ),
    "both.allowed.explanation": (
        "It is allowed, but Crosses lose by it: the other player's symbol counts first.",
        "Er ist erlaubt, aber Kreuz verliert damit: Das Zeichen des Gegners zählt zuerst.",
    ),
    "both.win": (
        "Whoever makes five for both players loses. Make five for Crosses only.",
        "Wer für beide fünf in einer Reihe legt, verliert. Schaffe fünf nur für Kreuz.",
    ),
    "both.win.hints": (
        "Keep your ring away from the other rings.",
        "Halte deinen Ring von den anderen Ringen fern.",
    ),
    "both.rings": (
        "Now you play Rings. Win, but take care where the cross goes!",
        "Jetzt spielst du Ring. Gewinne, aber pass auf, wo das Kreuz landet!",
    ),
    "both.rings.hints": (
        "The crosses have a gap too. Keep the cross out of it.",
        "Auch die Kreuze haben eine Lücke. Dort darf das Kreuz nicht hin.",
    ),
    "pass": ("No passing", "Aussetzen gibt es nicht"),
    "pass.last_place": (
        "If a tile fits anywhere, you must lay one. Find the only place that is left.",
        "Wenn irgendwo ein Stein passt, musst du legen. Finde den einzigen Platz, der noch bleibt.",
    ),
    "pass.last_place.hints": (
        "Look for two free cells side by side.",
        "Suche zwei freie Felder nebeneinander.",
    ),
    "pass.must": (
        "Here you would love to pass, because your tile will help Rings. But you may not: lay it anyway.",
        "Hier würdest du gern aussetzen, denn dein Stein wird Ring helfen. Das darfst du aber "
        "nicht: Lege ihn trotzdem.",
    ),
    "pass.must.hints": (
        "Only one place is left. Look along the bottom row.",
        "Es gibt nur noch einen Platz. Schau in die unterste Reihe.",
    ),
    "pass.must.explanation": (
        "Now Rings can climb onto your tile and win on c2. You must lay a tile even when every choice loses.",
        "Jetzt kann Ring auf deinen Stein bauen und auf c2 gewinnen. Du musst auch dann legen, wenn "
        "jeder Zug verliert.",
    ),
    "draw": ("When nobody wins", "Wenn niemand gewinnt"),
    "draw.tiles": (
        "When the tiles run out, the game is drawn. This is the last tile: lay it without giving Rings five.",
        "Sind alle Steine gelegt, endet das Spiel unentschieden. Das ist der letzte Stein: Lege ihn so, dass "
        "Ring keine fünf bekommt.",
    ),
    "draw.tiles.hints": (
        "Just keep your ring off the end of the row of rings.",
        "Lege deinen Ring nur nicht ans Ende der Reihe aus Ringen.",
    ),
    "draw.tiles.explanation": (
        "No tiles are left, so it is a draw. A real game has 45 tiles.",
        "Es gibt keine Steine mehr, also ist es unentschieden. Ein richtiges Spiel hat 45 Steine.",
    ),
    "draw.last_wins": (
        "Five in a row still win with the very last tile. Here it is: do better than a draw!",
        "Fünf in einer Reihe gewinnen auch mit dem allerletzten Stein. Hier ist er: Hol mehr heraus als ein "
        "Unentschieden!",
    ),
    "draw.last_wins.hints": ("Look at the cells above the letter b.", "Schau dir die Felder über dem b an."),
    "draw.blocked": (
        "The game is also drawn when no tile fits anywhere. Lay yours so that no place is left.",
        "Unentschieden ist es auch, wenn nirgends mehr ein Stein passt. Lege deinen so, dass kein "
        "Platz übrig bleibt.",
    ),
    "draw.blocked.hints": (
        "There are only two places, both in the middle row. Try them!",
        "Es gibt nur zwei Plätze, beide in der mittleren Reihe. Probier sie aus!",
    ),
    "draw.blocked.reason": (
        "Your tile is as high as its neighbour, so another tile still fits on top.",
        "Dein Stein liegt so hoch wie sein Nachbar, also passt noch ein Stein darauf.",
    ),
    "draw.blocked.explanation": (
        "No tile fits anywhere now, so it is a draw.",
        "Jetzt passt nirgends mehr ein Stein, also ist es unentschieden.",
    ),
    "cover": ("Cover a threat", "Eine Drohung zudecken"),
    "cover.see": (
        "Rings threaten to win with their next tile. Pick every cell where a ring would make five.",
        "Ring droht, mit dem nächsten Stein zu gewinnen. Wähle alle Felder, auf denen ein Ring die fünf voll "
        "macht.",
    ),
    "cover.see.hints": ("A row has two ends.", "Eine Reihe hat zwei Enden."),
    "cover.see.reason": (
        "A ring there would not make five in a row.",
        "Ein Ring dort ergibt keine fünf in einer Reihe.",
    ),
    "cover.stop": (
        "You cannot block both ends with one tile. Stop Rings by covering one of their rings with "
        "your cross.",
        "Mit einem Stein kannst du nicht beide Enden sperren. Halte Ring auf, indem du einen Ring mit deinem "
        "Kreuz zudeckst.",
    ),
    "cover.stop.hints": (
        "Build a bridge on top of the row of rings.",
        "Baue eine Brücke auf die Reihe aus Ringen.",
    ),
    "cover.stop.explanation": (
        "The covered ring no longer counts, so the row is broken.",
        "Der verdeckte Ring zählt nicht mehr. Die Reihe ist unterbrochen.",
    ),
    "cover.rings": (
        "Now you play Rings, and Crosses are about to win. Stop them!",
        "Jetzt spielst du Ring, und Kreuz steht kurz vor dem Sieg. Verhindere ihn!",
    ),
    "cover.rings.hints": (
        "Find the four crosses on a slant. Which of them can you cover?",
        "Suche die vier Kreuze in der schrägen Reihe. Welches kannst du zudecken?",
    ),
    "cover.rings.explanation": ("The row of crosses is broken.", "Die Reihe aus Kreuzen ist unterbrochen."),
    "shut": ("Make a cell unplayable", "Ein Feld unspielbar machen"),
    "shut.holes": (
        "A tile needs two cells that are equally high. Pick every empty cell on which no tile fits any more.",
        "Ein Stein braucht zwei gleich hohe Felder. Wähle alle leeren Felder, auf die kein Stein mehr passt.",
    ),
    "shut.holes.hints": ("Look in the corners.", "Schau in die Ecken."),
    "shut.holes.reason": (
        "Look for empty cells that have no empty neighbour.",
        "Suche leere Felder, die kein leeres Nachbarfeld haben.",
    ),
    "shut.holes.explanation": (
        "These cells stay empty for the rest of the game.",
        "Diese Felder bleiben bis zum Ende des Spiels leer.",
    ),
    "shut.corner": (
        "Rings want to win on the yellow cell. Leave it empty, but take away its last free neighbour.",
        "Ring will auf dem gelben Feld gewinnen. Lass es leer, aber nimm ihm das letzte freie Nachbarfeld.",
    ),
    "shut.corner.hints": (
        "Which other cell would the winning tile need?",
        "Welches zweite Feld bräuchte Ring für den Siegstein?",
    ),
    "shut.corner.reason": (
        "That stops Rings for now, but a tile still fits on the yellow cell.",
        "Das hält Ring erst einmal auf, aber auf das gelbe Feld passt immer noch ein Stein.",
    ),
    "shut.corner.explanation": (
        "No tile can ever reach the corner now.",
        "In die Ecke passt jetzt nie mehr ein Stein.",
    ),
    "shut.only_way": (
        "Rings threaten to fill the gap in their slanting row. Find the only way to stop them.",
        "Ring droht, die Lücke in der schrägen Reihe zu schließen. Finde den einzigen Weg, das zu "
        "verhindern.",
    ),
    "shut.only_way.hints": (
        "The gap is b4. If you fill it, Rings climb on top, so take its last free neighbour instead.",
        "Die Lücke ist b4. Legst du hinein, baut Ring darauf. Nimm ihr lieber das letzte freie Nachbarfeld.",
    ),
    "shut.only_way.explanation": (
        "Now b4 is a hole that no tile fits into.",
        "Jetzt ist b4 ein Loch, in das kein Stein mehr passt.",
    ),
    "double": ("The double threat", "Die Doppeldrohung"),
    "double.see": (
        "Crosses have two rows that each lack only one cross. Pick the cells where they threaten to win.",
        "Kreuz hat zwei Reihen, in denen nur noch je ein Kreuz fehlt. Wähle die Felder, auf denen Kreuz zu "
        "gewinnen droht.",
    ),
    "double.see.hints": (
        "Both rows slant, and they meet on d3.",
        "Beide Reihen sind schräg und treffen sich auf d3.",
    ),
    "double.see.reason": (
        "A cross there would not make five in a row.",
        "Ein Kreuz dort ergibt keine fünf in einer Reihe.",
    ),
    "double.see.explanation": (
        "That is a double threat: Rings can stop only one of the two.",
        "Das ist eine Doppeldrohung: Ring kann nur eine von beiden abwehren.",
    ),
    "double.finish": (
        "Rings have stopped one of your two threats. Win with the other!",
        "Ring hat eine deiner beiden Drohungen abgewehrt. Gewinne mit der anderen!",
    ),
    "double.finish.hints": (
        "Follow the crosses up and to the right from b1.",
        "Folge den Kreuzen von b1 nach rechts oben.",
    ),
    "double.make": (
        "Now make a double threat of your own. Lay one tile so that Rings cannot stop you any more.",
        "Jetzt stellst du selbst eine Doppeldrohung auf. Lege einen Stein so, dass Ring dich nicht mehr "
        "aufhalten kann.",
    ),
    "double.make.hints": (
        "Find two rows with three crosses each. Where do they meet?",
        "Suche zwei Reihen mit je drei Kreuzen. Wo treffen sie sich?",
    ),
    "double.make.explanation": (
        "Whatever Rings do, you win with your next tile. Now you are ready for a real game!",
        "Egal was Ring tut, du gewinnst mit dem nächsten Stein. Jetzt bist du bereit für ein "
        "richtiges Spiel!",
    ),
}
