"""Takes a saved mail apart: the .eml of most programs, or Outlook's .msg."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import Message
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

from .decoding import decode
from .errors import UnreadableFileError
from .markup import text_of_html

Attached: TypeAlias = "tuple[str, bytes | Mail]"

_OUTLOOK = b"\xd0\xcf\x11\xe0"
# Outlook keeps each property in a stream that is named by its number.
_PROPERTY = "__substg1.0_"
_SUBJECT, _TEXT, _HTML, _CONTENT, _LONG_NAME, _SHORT_NAME = "0037", "1000", "1013", "3701", "3707", "3704"
_MEDIA_TYPE, _CONTENT_ID = "370E", "3712"


class Mail(NamedTuple):
    """A mail's subject and text, and the files and forwarded mails attached to it, with their names."""

    subject: str
    text: str
    attached: list[Attached]


def read_mail(data: bytes) -> Mail:
    """The mail in a file's bytes. Pictures within its text, such as a logo, are left out.

    Raises UnreadableFileError.
    """
    try:
        if data.startswith(_OUTLOOK):
            return _from_outlook(_outlook_streams(data))
        return _from_message(message_from_bytes(data, policy=policy.default))
    except (OSError, ValueError, LookupError, OverflowError, RecursionError, struct.error) as error:
        raise UnreadableFileError("files.damaged_mail", error=str(error)) from None


def _mail(subject: str, texts: list[str], attached: list[Attached]) -> Mail:
    """A mail whose attachments each have a name of their own, which can be a step of a path."""
    named: dict[str, bytes | Mail] = {}
    for number, (given, content) in enumerate(attached, 1):
        name = re.sub(r"[/\\\s]+", " ", given).strip()
        named[name if name and name not in named else f"{number} {name}".strip()] = content
    return Mail(subject, "\n".join(texts), list(named.items()))


def _from_message(message: Message) -> Mail:
    sections = list(_sections(message))
    texts = [each for each in sections if isinstance(each, str)]
    attached = [each for each in sections if not isinstance(each, str)]
    return _mail(str(message["Subject"] or ""), texts, attached)


def _sections(message: Message) -> Iterator[str | Attached]:
    """The texts and attachments of a mail, in their order."""
    kind = message.get_content_maintype()
    if not message.is_multipart():
        content: Any = message.get_payload(decode=True)
        if kind == "text" and not message.get_filename():
            text = decode(content)
            yield text_of_html(text) if message.get_content_subtype() == "html" else text
        elif not (kind == "image" and message["Content-ID"]):
            yield message.get_filename() or "", content
        return
    inner: Any = message.get_payload()
    if kind == "message":
        yield from (_forwarded(_from_message(each)) for each in inner)
        return
    is_said = False
    for each in inner:
        sections = list(_sections(each))
        yield from (section for section in sections if not (is_said and isinstance(section, str)))
        # Alternatives say the same, the plainest first, but Apple Mail attaches files to the last.
        if message.get_content_subtype() == "alternative":
            is_said = is_said or any(isinstance(section, str) and section.strip() for section in sections)


def _forwarded(mail: Mail) -> Attached:
    return f"{mail.subject[:60]}.eml", mail


def _outlook_streams(data: bytes) -> dict[str, Any]:
    """The streams of an Outlook file, as folders within folders."""
    from olefile import OleFileIO

    # The library believes the sizes that a file states, and would follow a damaged one in circles.
    (table_sectors,) = struct.unpack_from("<I", data, 44)
    (small_table_sectors,) = struct.unpack_from("<I", data, 64)
    if max(table_sectors, small_table_sectors) > 16 + len(data) // 4096:
        raise ValueError("it is shorter than it says")
    root: dict[str, Any] = {}
    with OleFileIO(BytesIO(data)) as file:
        paths = file.listdir()
        if max(file.root.size, sum(map(file.get_size, paths))) > len(data):
            raise ValueError("it is shorter than it says")
        for path in paths:
            folder = root
            for step in path[:-1]:
                folder = folder.setdefault(step, {})
            folder[path[-1]] = file.openstream(path).read()
    return root


def _from_outlook(streams: dict[str, Any]) -> Mail:
    attached: list[Attached] = []
    for key, attachment in sorted(streams.items()):
        if not (key.startswith("__attach_") and isinstance(attachment, dict)):
            continue
        forwarded = attachment.get(f"{_PROPERTY}{_CONTENT}000D")
        is_picture = _text_in(attachment, _MEDIA_TYPE).startswith("image/")
        if isinstance(forwarded, dict):
            attached.append(_forwarded(_from_outlook(forwarded)))
        elif not (is_picture and _text_in(attachment, _CONTENT_ID)):
            name = _text_in(attachment, _LONG_NAME) or _text_in(attachment, _SHORT_NAME)
            attached.append((name, _bytes_in(attachment, f"{_CONTENT}0102")))
    text = _text_in(streams, _TEXT).strip() or text_of_html(_text_in(streams, _HTML))
    return _mail(_text_in(streams, _SUBJECT), [text], attached)


def _text_in(streams: dict[str, Any], number: str) -> str:
    """A property as text, whether it is stored in UTF-16, in a code page or as bytes. '' if it is missing."""
    wide = _bytes_in(streams, f"{number}001F").decode("utf-16-le", errors="replace")
    return (
        wide or decode(_bytes_in(streams, f"{number}001E") or _bytes_in(streams, f"{number}0102"))
    ).rstrip("\0")


def _bytes_in(streams: dict[str, Any], tag: str) -> bytes:
    content = streams.get(_PROPERTY + tag)
    return content if isinstance(content, bytes) else b""
