"""Games and files for the readers' tests."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

import stack5_widget as s5

FOUR = "e5-f5 e4-d4 e5-e4 f4-f3"
NUMBERED = "1. e5-f5 e4-d4 2. e5-e4 f4-f3"
WON = "a1-a2 i9-i8 b1-b2 g9-g8 c1-c2 i6-i5 d1-d2 g6-g5 e1-f1"


def read(source, **options):
    """The games in a text, in bytes or in a file, and the warnings as text."""
    source = {str: io.StringIO, bytes: io.BytesIO}.get(type(source), lambda same: same)(source)
    said = []
    return list(s5.read_games(source, on_warning=said.append, **options)), list(map(str, said))


def quietly(source):
    games, said = read(source)
    assert said == []
    return games


def summary(games):
    return [(" ".join(map(str, game.moves)), game.result) for game in games]


def random_game(rng, least=3):
    game = s5.Game()
    for _ in range(rng.randint(least, 14)):
        if not game.position.outcome():
            game.push(rng.choice(game.position.legal_moves()))
    return game


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def xlsx(sheets, hidden=()):
    """Each sheet is a list of rows, or a dict of cells."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            if isinstance(rows, dict):
                sheet[row] = rows[row]
            else:
                sheet.append(row)
    book.save(data)
    return data.getvalue()


def ods(rows, repeated=1):
    def row(cells):
        times = f'table:number-columns-repeated="{repeated}" office:value-type="string"'
        inner = "".join(
            f"<table:table-cell {times}><text:p>{escape(c)}</text:p></table:table-cell>" for c in cells
        )
        return f'<table:table-row table:number-rows-repeated="{repeated}">{inner}</table:table-row>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Games">{"".join(map(row, rows))}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
