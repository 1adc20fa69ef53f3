"""Files that are not text at all: what each is, and what to do about it."""

import codecs
import re

from ..text.errors import Message
from .errors import ForeignFileError

_KINDS = [
    (rb"PK\x03\x04.*opendocument\.spreadsheet", "ods", "csv"),
    (rb"PK\x03\x04.*opendocument\.text", "odt", "text"),
    (rb"PK\x03\x04.*xl/(?:_rels|workbook|worksheets|theme|styles)", "xlsx", "csv"),
    (rb"PK\x03\x04.*word/(?:_rels|document)", "docx", "text"),
    (rb"PK\x03\x04.*\.iwa", "iwork", "either"),
    (rb"PK(?:\x03\x04|\x05\x06)", "zip", "zip"),
    (rb"\xd0\xcf\x11\xe0", "office", "either"),
    (rb"\{\\rtf", "rtf", "text"),
    (rb"%PDF-", "pdf", "copy"),
    (rb"\x1f\x8b", "gzip", "unpack"),
    (
        rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar(?:\x00| {2}\x00)",
        "archive",
        "unpack",
    ),
    (rb"\x89PNG", "png", "type"),
    (rb"\xff\xd8\xff", "jpeg", "type"),
    (rb"GIF8[79]a", "gif", "type"),
    (rb"SQLite format 3\x00", "sqlite", "export"),
    (rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table|meta|svg)", "markup", "either"),
    (rb'\s*\{\s*"cells"\s*:', "notebook", "run"),
    (rb'\s*(?:\[\s*)?\{\s*"\w+"\s*:', "json", "export"),
]


def own_kind(head: bytes) -> str:
    """What one of our own JSON files holds, such as "progress" or "tournament". '' for any other file."""
    found = re.match(rb'\{\s*"kind": "stack5[ -](\w+)"', head)
    return found[1].decode() if found else ""


def known_kind(head: bytes) -> ForeignFileError | None:
    """The error that names a file by its first bytes, or None if it may be plain text."""
    for signature, kind, advice in _KINDS:
        if re.match(signature, head, re.DOTALL):
            return _foreign(kind, advice)
    return None


def wordless_kind(head: bytes) -> ForeignFileError | None:
    """As `known_kind`, but None also for a kind that is written as text, such as JSON or a web page."""
    is_written = head.removeprefix(codecs.BOM_UTF8).lstrip().startswith((b"{", b"[", b"<"))
    return None if is_written else known_kind(head)


def packed_kind(names: list[str], mimetype: bytes) -> ForeignFileError | None:
    """The error that names a document packed as a zip file with these members, or None for a plain zip."""
    if b"opendocument.text" in mimetype:
        return _foreign("odt", "text")
    if "word/document.xml" in names:
        return _foreign("docx", "text")
    if "Index/Document.iwa" in names:
        return _foreign("iwork", "either")
    return _foreign("binary", "either") if mimetype or "[Content_Types].xml" in names else None


def office_kind(data: bytes) -> ForeignFileError | None:
    """The error that names an older office file, or None if it may be a workbook."""
    is_document = any(name.encode("utf-16-le") in data for name in ("WordDocument", "PowerPoint Document"))
    return _foreign("office", "either") if is_document else None


def binary_kind(text: str) -> ForeignFileError | None:
    """The error for a binary file of no known kind, or None for text. A stray control code is allowed."""
    sample = text[:512]
    controls = len(re.findall(r"[\x00-\x08\x0e-\x19]", sample))
    return _foreign("binary", "either") if controls > max(2, len(sample) // 30) else None


def _foreign(kind: str, advice: str) -> ForeignFileError:
    return ForeignFileError(
        "files.foreign", kind=Message(f"files.kind.{kind}"), advice=Message(f"files.advice.{advice}")
    )
