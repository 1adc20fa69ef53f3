"""Files that are not text at all: what each is, and what to do about it."""

import re

from ..errors import Words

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
    (rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "archive", "unpack"),
    (rb"\x89PNG", "png", "type"),
    (rb"\xff\xd8\xff", "jpeg", "type"),
    (rb"GIF8[79]a", "gif", "type"),
    (rb"SQLite format 3\x00", "sqlite", "export"),
    (rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table|meta|svg)", "markup", "either"),
    (rb'\s*\{\s*"cells"\s*:', "notebook", "run"),
    (rb'\s*(?:\[\s*)?\{\s*"\w+"\s*:', "json", "export"),
]


def known_kind(head: bytes) -> Words | None:
    """Why a file that starts with `head` is no record, or None if it may be one."""
    for signature, kind, advice in _KINDS:
        if re.match(signature, head, re.DOTALL):
            return _foreign(kind, advice)
    return None


def binary_kind(text: str) -> Words | None:
    """The same for a file of no known kind, from its first characters. A stray control code is allowed."""
    sample = text[:512]
    controls = len(re.findall(r"[\x00-\x08\x0e-\x19]", sample))
    return _foreign("binary", "either") if controls > max(2, len(sample) // 30) else None


def _foreign(kind: str, advice: str) -> Words:
    return Words("foreign", kind=Words(f"kind.{kind}"), advice=Words(f"advice.{advice}"))
