"""Files that are not text at all: what each is, and what to do about it."""

import re

from ..errors import Unreadable, Words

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


class Foreign(Unreadable):
    """A file that is sound, and plainly holds no games."""


def known_kind(head: bytes) -> Words | None:
    """Why a file that starts with `head` is no record, or None if it may be one."""
    for signature, kind, advice in _KINDS:
        if re.match(signature, head, re.DOTALL):
            return _foreign(kind, advice)
    return None


def packed_kind(names: list[str], mimetype: bytes) -> Words | None:
    """The same for a document that is packed as a zip archive with these members."""
    if b"opendocument.text" in mimetype:
        return _foreign("odt", "text")
    if "word/document.xml" in names:
        return _foreign("docx", "text")
    if "Index/Document.iwa" in names:
        return _foreign("iwork", "either")
    return _foreign("binary", "either") if mimetype or "[Content_Types].xml" in names else None


def office_kind(data: bytes) -> Words | None:
    """The same for an older office file that is no workbook."""
    is_document = any(name.encode("utf-16-le") in data for name in ("WordDocument", "PowerPoint Document"))
    return _foreign("office", "either") if is_document else None


def binary_kind(text: str) -> Words | None:
    """The same for a file of no known kind, from its first characters. A stray control code is allowed."""
    sample = text[:512]
    controls = len(re.findall(r"[\x00-\x08\x0e-\x19]", sample))
    return _foreign("binary", "either") if controls > max(2, len(sample) // 30) else None


def _foreign(kind: str, advice: str) -> Words:
    return Words("foreign", kind=Words(f"kind.{kind}"), advice=Words(f"advice.{advice}"))
