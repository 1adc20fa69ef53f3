"""Files that are not text at all: what each is, and what to do about it."""

import re

_AS_CSV = "Open it in a spreadsheet and save it as CSV UTF-8."
_AS_TEXT = "Open it and save it as plain text (.txt)."
_UNPACK = "Unpack it and open the record inside."
_TYPE_IN = "Type its moves into a text file."

_KINDS = [
    (rb"PK\x03\x04.*opendocument\.spreadsheet", "an OpenDocument spreadsheet (.ods)", _AS_CSV),
    (rb"PK\x03\x04.*opendocument\.text", "an OpenDocument text (.odt)", _AS_TEXT),
    (rb"PK\x03\x04.*xl/(?:_rels|workbook|worksheets|theme|styles)", "an Excel workbook (.xlsx)", _AS_CSV),
    (rb"PK\x03\x04.*word/(?:_rels|document)", "a Word document (.docx)", _AS_TEXT),
    (rb"PK\x03\x04.*\.iwa", "a Numbers or Pages document", "Export it as CSV or plain text."),
    (
        rb"PK(?:\x03\x04|\x05\x06)",
        "a zip archive, or a workbook or document packed as one",
        "Unpack an archive; save a workbook as CSV, and a document as plain text.",
    ),
    (
        rb"\xd0\xcf\x11\xe0",
        "an Excel workbook (.xls) or a Word document (.doc)",
        "Save a workbook as CSV, and a document as plain text.",
    ),
    (rb"\{\\rtf", "a Rich Text document (RTF)", _AS_TEXT),
    (rb"%PDF-", "a PDF document", "Copy its text into a plain text file."),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a compressed archive", _UNPACK),
    (rb"\x89PNG", "a PNG picture", _TYPE_IN),
    (rb"\xff\xd8\xff", "a JPEG picture", _TYPE_IN),
    (rb"GIF8[79]a", "a GIF picture", _TYPE_IN),
    (rb"SQLite format 3\x00", "an SQLite database", "Export its games as CSV."),
    (
        rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table|meta)",
        "a web page or an XML document (HTML, XML)",
        "Save it as plain text or CSV.",
    ),
    (rb'\s*\{\s*"cells"\s*:', "a Jupyter notebook", "Run it, and save its games with game.save(path)."),
    (rb'\s*(?:\[\s*)?\{\s*"\w+"\s*:', "JSON data", "Save its games as CSV, with a column called Moves."),
]


def known_kind(head: bytes) -> str:
    """Why a file that starts with `head` is no record, or '' if it may be one."""
    for signature, kind, advice in _KINDS:
        if re.match(signature, head, re.DOTALL):
            return f"this is {kind}, not a game record. {advice}"
    return ""


def binary_kind(text: str) -> str:
    """The same for a file of no known kind, from its first characters."""
    sample = text[:512]
    if "\0" in sample[:64] or len(re.findall(r"[\x00-\x08\x0e-\x19]", sample)) > 16:
        return "this is a binary file, not a game record. Save the games as plain text or CSV."
    return ""
