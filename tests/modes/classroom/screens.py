"""Reading and working a teacher's screens."""


def at(board, link):
    board.do("follow", link=link)
    return board


def table(board, key):
    return next((each["rows"] for each in board.blocks("table") if each["key"] == f"table {key}"), [])


def texts(board):
    return [each["text"] for each in board.blocks("text")]


def drafted(board):
    return [row["cells"][1] for row in board.blocks("rows")[0]["rows"]]


def press_in(board, key, label, row=0):
    """Press a button in a row of a table."""
    board.do(**next(each for each in table(board, key)[row][-1] if each["label"] == label)["action"])


def publish(board, title):
    """Hand the draft out under a title, and return its link."""
    board.type("title", title)
    board.press("Done: hand it out")
    return board.blocks("copy")[0]["text"].partition("#")[2]
