"""Why a record cannot be read. Each message follows its place: 'game 1, line 2, column 3: ...'."""

MESSAGES = {
    "place": ("game {game}, line {line}, column {column}", "Partie {game}, Zeile {line}, Spalte {column}"),
    "skipped": (
        "{cause} Skipped the game, to line {line}.",
        "{cause} Die Partie wurde bis Zeile {line} übersprungen.",
    ),
    "no_game": ("there is no game in this text.", "In diesem Text steht keine Partie."),
    "many_games": (
        "this text holds {games} games. Use read_games(io.StringIO(text)).",
        "Dieser Text enthält {games} Partien. Nimm read_games(io.StringIO(text)).",
    ),
    "foreign": (
        "this is {kind}, not a game record. {advice}",
        "Das ist {kind}, keine Partiedatei. {advice}",
    ),
    "kind.ods": ("an OpenDocument spreadsheet (.ods)", "eine OpenDocument-Tabelle (.ods)"),
    "kind.odt": ("an OpenDocument text (.odt)", "ein OpenDocument-Text (.odt)"),
    "kind.xlsx": ("an Excel workbook (.xlsx)", "eine Excel-Arbeitsmappe (.xlsx)"),
    "kind.docx": ("a Word document (.docx)", "ein Word-Dokument (.docx)"),
    "kind.iwork": ("a Numbers or Pages document", "ein Numbers- oder Pages-Dokument"),
    "kind.zip": (
        "a zip archive, or a workbook or document packed as one",
        "ein ZIP-Archiv oder ein so verpacktes Office-Dokument",
    ),
    "kind.office": (
        "an Excel workbook (.xls) or a Word document (.doc)",
        "eine Excel-Arbeitsmappe (.xls) oder ein Word-Dokument (.doc)",
    ),
    "kind.rtf": ("a Rich Text document (RTF)", "ein Rich-Text-Dokument (RTF)"),
    "kind.pdf": ("a PDF document", "ein PDF-Dokument"),
    "kind.gzip": ("a gzip archive", "ein gzip-Archiv"),
    "kind.archive": ("a compressed archive", "ein gepacktes Archiv"),
    "kind.png": ("a PNG picture", "ein PNG-Bild"),
    "kind.jpeg": ("a JPEG picture", "ein JPEG-Bild"),
    "kind.gif": ("a GIF picture", "ein GIF-Bild"),
    "kind.sqlite": ("an SQLite database", "eine SQLite-Datenbank"),
    "kind.markup": (
        "a web page or an XML document (HTML, XML)",
        "eine Webseite oder ein XML-Dokument (HTML, XML)",
    ),
    "kind.notebook": ("a Jupyter notebook", "ein Jupyter-Notebook"),
    "kind.json": ("JSON data", "eine JSON-Datei"),
    "kind.binary": ("a binary file", "eine Binärdatei"),
    "advice.csv": (
        "Open it in a spreadsheet and save it as CSV UTF-8.",
        "Öffne sie in der Tabellenkalkulation und speichere sie als CSV UTF-8.",
    ),
    "advice.text": (
        "Open it and save it as plain text (.txt).",
        "Öffne die Datei und speichere sie als reinen Text (.txt).",
    ),
    "advice.either": (
        "Save a table as CSV, and a document as plain text.",
        "Speichere eine Tabelle als CSV und ein Dokument als reinen Text.",
    ),
    "advice.zip": (
        "Unpack an archive; save a workbook as CSV, and a document as plain text.",
        "Entpacke ein Archiv; speichere eine Tabelle als CSV und ein Dokument als reinen Text.",
    ),
    "advice.unpack": ("Unpack it and open the record inside.", "Entpacke es und öffne die Datei darin."),
    "advice.copy": ("Copy its text into a plain text file.", "Kopiere den Text in eine reine Textdatei."),
    "advice.type": ("Type its moves into a text file.", "Tippe die Züge in eine Textdatei."),
    "advice.export": (
        "Export its games as CSV, with a column called Moves.",
        "Exportiere die Partien als CSV mit einer Spalte namens Züge.",
    ),
    "advice.run": (
        "Run it, and save its games with game.save(path).",
        "Führe es aus und speichere die Partien mit game.save(path).",
    ),
    "large_game": (
        "this game is larger than 1 MB, which is the limit.",
        "Diese Partie ist größer als die erlaubten 1 MB.",
    ),
    "long_line": (
        "this line is longer than 1 MB, which is the limit for a whole game.",
        "Diese Zeile ist länger als 1 MB; so groß darf eine ganze Partie höchstens sein.",
    ),
    "wrong_encoding": (
        "this is not {encoding} text: it is damaged, or in another encoding.",
        "Das ist kein Text in {encoding}: Er ist beschädigt oder anders kodiert.",
    ),
    "unknown_encoding": (
        "this is neither UTF-8 nor Windows-1252. Save it as UTF-8, or name its encoding, such as "
        "encoding='cp850' or 'mac-roman'.",
        "Das ist weder UTF-8 noch Windows-1252. Speichere die Datei als UTF-8 oder gib ihre Kodierung an,"
        " etwa encoding='cp850' oder 'mac-roman'.",
    ),
    "windows_1252": (
        "this is not UTF-8, so it was read as Windows-1252. If letters look wrong, name the encoding.",
        "Das ist kein UTF-8 und wurde als Windows-1252 gelesen. Wenn Buchstaben falsch aussehen, gib die "
        "Kodierung an.",
    ),
    "endless_line": (
        "this line never ends; the limit for a game is 1 MB.",
        "Diese Zeile nimmt kein Ende; eine Partie darf höchstens 1 MB groß sein.",
    ),
    "undecodable": (
        "the text from here on cannot be decoded ({error}). Give the file's path instead.",
        "Ab hier lässt sich der Text nicht dekodieren ({error}). Gib stattdessen den Pfad der Datei an.",
    ),
    "comment_in_comment": (
        "this comment is not closed with }} before the next one opens.",
        "Dieser Kommentar wird nicht mit }} geschlossen, bevor der nächste beginnt.",
    ),
    "open_comment": (
        "this comment is never closed with }}. Is the file cut off?",
        "Dieser Kommentar wird nie mit }} geschlossen. Ist die Datei abgeschnitten?",
    ),
    "long_comment": (
        "this comment is not closed with }} within 1 MB, which is the limit for a game.",
        "Dieser Kommentar endet nicht innerhalb von 1 MB; so groß darf eine Partie höchstens sein.",
    ),
    "game_in_comment": (
        "this comment is not closed with }} before the next game starts.",
        "Dieser Kommentar wird nicht mit }} geschlossen, bevor die nächste Partie beginnt.",
    ),
    "drawn_off_board": (
        "an arrow or mark is on {cell}, off the {board} board.",
        "Ein Pfeil oder eine Markierung liegt auf {cell}, außerhalb des {board}-Spielplans.",
    ),
    "open_variation": (
        "this variation is never closed with ). Is the file cut off?",
        "Diese Variante wird nie mit ) geschlossen. Ist die Datei abgeschnitten?",
    ),
    "lone_number": (
        "no move follows the number {number}. Is the file cut off?",
        "Auf die Nummer {number} folgt kein Zug. Ist die Datei abgeschnitten?",
    ),
    "illegal": ("move {number} ({move}) {problem}.", "Zug {number} ({move}) ist nicht erlaubt. {rule}"),
    "misnumbered": (
        "move {number} is numbered {given}. Check that no move is missing or doubled.",
        "Zug {number} trägt die Nummer {given}. Prüfe, ob ein Zug fehlt oder doppelt steht.",
    ),
    "moves_in_comment": (
        "the rest of this line, with the moves in it, was taken for a comment.",
        "Der Rest dieser Zeile wurde samt seinen Zügen als Kommentar gelesen.",
    ),
    "half_move": (
        "{text} is only half a move. Is the file cut off?",
        "{text} ist nur ein halber Zug. Ist die Datei abgeschnitten?",
    ),
    "nul": (
        "this holds NUL characters: the file is damaged, or part of it is in UTF-16.",
        "Hier stehen NUL-Zeichen: Die Datei ist beschädigt oder teilweise in UTF-16.",
    ),
    "not_a_move": (
        "{text} is not a move. Write moves like e5-f5, and other text in {{braces}}.",
        "{text} ist kein Zug. Schreibe Züge wie e5-f5 und anderen Text in {{geschweifte Klammern}}.",
    ),
    "not_a_table": (
        "{text} is not a move like e5-f5. If this is a table, it needs a column called Moves or Züge.",
        "{text} ist kein Zug wie e5-f5. Falls das eine Tabelle ist, braucht sie eine Spalte namens Züge "
        "oder Moves.",
    ),
    "early_variation": (
        "a variation must follow the move that it replaces.",
        "Eine Variante muss nach dem Zug stehen, den sie ersetzt.",
    ),
    "deep": (
        "variations are nested more than {limit} deep, which is the limit.",
        "Varianten dürfen höchstens {limit}-fach verschachtelt sein.",
    ),
    "stray_bracket": ("this ) closes no variation.", "Diese ) schließt keine Variante."),
    "early_mark": (
        "{text} must follow the move that it judges.",
        "{text} muss nach dem Zug stehen, den es bewertet.",
    ),
    "two_results": (
        "the game has two results, {first} and {second}.",
        "Die Partie hat zwei Ergebnisse: {first} und {second}.",
    ),
    "not_a_result": (
        "{text} is not a result. Write 1-0, 0-1, 1/2-1/2 or *.",
        "{text} ist kein Ergebnis. Schreibe 1-0, 0-1, 1/2-1/2 oder *.",
    ),
    "wrong_result": (
        "the result {result} contradicts the board, which says {board}. {why}",
        "Das Ergebnis {result} widerspricht dem Spielplan; dort steht es {board}. {why}",
    ),
    "results_differ": (
        "the moves end with {moves}, but the tags say {tags}.",
        "Die Züge enden mit {moves}, in den Angaben zur Partie steht aber {tags}.",
    ),
    "tag_twice": (
        "the tag {name} is given twice: {first}, {second}.",
        "Die Angabe {name} steht zweimal da: {first}, {second}.",
    ),
    "title": (
        "{text} was taken for a title and kept as a comment.",
        "{text} wurde als Überschrift gelesen und als Kommentar behalten.",
    ),
    "blank_line": (
        "the game goes on after a blank line. If a new one starts here, put * before it.",
        "Die Partie geht nach einer Leerzeile weiter. Wenn hier eine neue beginnt, setze * davor.",
    ),
    "after_result": (
        "{text} comes after the result, which ends the game.",
        "{text} steht hinter dem Ergebnis, mit dem die Partie endet.",
    ),
    "cut_off": (
        "the file ends before the game's result, so it may be cut off. If not, end the moves with {result}",
        "Die Datei endet vor dem Ergebnis der Partie und ist vielleicht abgeschnitten. Wenn nicht, beende"
        " die Züge mit {result}",
    ),
    "open_cell": (
        "this cell's quotation mark is never closed. Is the file cut off?",
        "Das Anführungszeichen dieser Zelle wird nie geschlossen. Ist die Datei abgeschnitten?",
    ),
    "stray_in_cell": (
        "{text} does not belong among one game's moves.",
        "{text} gehört nicht zu den Zügen einer einzelnen Partie.",
    ),
    "two_move_columns": (
        "two columns hold moves. Give one of them another heading.",
        "Zwei Spalten enthalten Züge. Gib einer davon eine andere Überschrift.",
    ),
    "column_twice": (
        "two columns give the {name}. Give one of them another heading.",
        "Zwei Spalten stehen für {name}. Gib einer davon eine andere Überschrift.",
    ),
    "no_moves_cell": (
        "the row {text} ends before the column of moves. Is the file cut off?",
        "Die Zeile {text} endet vor der Spalte mit den Zügen. Ist die Datei abgeschnitten?",
    ),
    "short_row": (
        "the last row is short. Is the file cut off?",
        "Der letzten Zeile fehlen Zellen. Ist die Datei abgeschnitten?",
    ),
    "no_heading": (
        "{text} has no heading above it. Quote any cell that holds {separator}.",
        "Über {text} steht keine Überschrift. Setze Zellen, die {separator} enthalten, in Anführungszeichen.",
    ),
    "date_result": (
        "the result {text} looks like one that a spreadsheet turned into a date or a time. Format the "
        "column as text, and type 1-0, 0-1 or 1/2-1/2 again.",
        "Das Ergebnis {text} hat wohl die Tabellenkalkulation in ein Datum oder eine Uhrzeit verwandelt. "
        "Formatiere die Spalte als Text und tippe 1-0, 0-1 oder 1/2-1/2 neu ein.",
    ),
    "date_result_mended": (
        "the result {text} looks like one that a spreadsheet turned into a date or a time; {result} was "
        "taken from the moves.",
        "Das Ergebnis {text} hat wohl die Tabellenkalkulation in ein Datum oder eine Uhrzeit verwandelt; "
        "{result} wurde aus den Zügen übernommen.",
    ),
    "no_moves": (
        "this row has no moves, and was read as a game that has not begun.",
        "Diese Zeile hat keine Züge und wurde als noch nicht begonnene Partie gelesen.",
    ),
    "broken_tag": (
        '{text} is not a whole tag. Write a name and a value in quotation marks, like [Event "Club night"].',
        "{text} ist keine vollständige Angabe. Schreibe einen Namen und einen Wert in Anführungszeichen, "
        'etwa [Event "Spieleabend"].',
    ),
    "later_format": (
        "this record is in format {given}, and this release reads format {known}. Please upgrade: pip "
        "install --upgrade stack5-widget",
        "Diese Datei hat das Format {given}, diese Version liest Format {known}. Bitte aktualisiere: pip "
        "install --upgrade stack5-widget",
    ),
    "not_a_format": (
        "Format is {text}, but must be {known}. If it means something else here, give it another name.",
        "Format ist {text}, muss aber {known} sein. Falls hier etwas anderes gemeint ist, benenne es um.",
    ),
    "not_a_size": (
        "{name} is {text}, but must be a size like 9x9. If it means something else here, give it another "
        "name.",
        "{name} ist {text}, muss aber eine Größe wie 9x9 sein. Falls hier etwas anderes gemeint ist, "
        "benenne es um.",
    ),
    "not_a_number": (
        "{name} is {text}, but must be a whole number. If it means something else here, give it another "
        "name.",
        "{name} ist {text}, muss aber eine ganze Zahl sein. Falls hier etwas anderes gemeint ist, benenne"
        " es um.",
    ),
    "no_rules": (
        "{name} {text} gives no playable rules: {error}",
        "Mit {name} {text} lässt sich nicht spielen. Erlaubt sind Seiten von 3 bis 12 Feldern, 1 bis 99 "
        "Spielsteine und Reihen von 3 bis 5, die auf den Spielplan passen.",
    ),
}
