"""The controls around lessons, exercises and puzzles."""

MESSAGES = {
    "lesson": ("{number}. {title}", "{number}. {title}"),
    "set": ("{title} (set {number})", "{title} (Teil {number})"),
    "exercises": ("Exercises", "Aufgaben"),
    "puzzles": ("Puzzles, grade {grade}", "Rätsel, Schwierigkeit {grade}"),
    "defences": ("Defend, grade {grade}", "Verteidigen, Schwierigkeit {grade}"),
    "task": ("Task {number}", "Aufgabe {number}"),
    "task.solved": ("Task {number}, solved", "Aufgabe {number}, gelöst"),
    "progress": ("{done} of {total} solved", "{done} von {total} gelöst"),
    "overview": ("Overview", "Übersicht"),
    "judge.True": ("Allowed", "Erlaubt"),
    "judge.False": ("Not allowed", "Nicht erlaubt"),
    "check": ("Check my cells", "Felder prüfen"),
    "again": ("Try again", "Noch einmal"),
    "restart": ("Start over", "Von vorn"),
    "skip": ("Skip", "Überspringen"),
    "next": ("Next", "Weiter"),
    "chapter_done": ("This part is done!", "Dieser Teil ist geschafft!"),
    "all_done": ("You have solved every task. Well done!", "Du hast alle Aufgaben gelöst. Super!"),
    "unreadable": ("No progress could be read from {file}.", "In {file} steht kein lesbarer Fortschritt."),
    "foreign": (
        "That is the progress of {name}, not yours.",
        "Das ist der Fortschritt von {name}, nicht deiner.",
    ),
    "save": ("Download my progress", "Fortschritt herunterladen"),
    "load": ("Open saved progress …", "Fortschritt öffnen …"),
}
