"""The controls around lessons, exercises and puzzles."""

MESSAGES = {
    "exercises": ("Exercises", "Aufgaben"),
    "puzzles": ("Puzzles, grade {grade}", "Rätsel, Stufe {grade}"),
    "defences": ("Defend, grade {grade}", "Verteidigen, Stufe {grade}"),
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
    "save": ("Download my progress", "Fortschritt herunterladen"),
    "load": ("Open saved progress …", "Fortschritt öffnen …"),
}
