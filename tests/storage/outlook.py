"""Writes Outlook's .msg, a compound file, for the tests."""

import struct

END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def message(text="", attached=(), subject=""):
    """A mail's streams. An attachment is a name with its bytes, or a forwarded message."""
    streams = {
        "__substg1.0_1000001F": text.encode("utf-16-le"),
        "__substg1.0_0037001F": subject.encode("utf-16-le"),
    }
    for number, each in enumerate(attached):
        if isinstance(each, dict):
            attachment = {"__substg1.0_3701000D": each}
        else:
            attachment = {
                "__substg1.0_3707001F": each[0].encode("utf-16-le"),
                "__substg1.0_37010102": each[1],
            }
        streams[f"__attach_version1.0_#{number:08X}"] = attachment
    return streams


def compound_file(streams):
    """The bytes of a file with these streams, of less than 64 KB in all."""
    sectors, table, small, small_table = bytearray(512), [TABLE], bytearray(), []

    def stored(data, into=sectors, links=table, size=512):
        first, count = len(links), -(-len(data) // size)
        links += [*range(first + 1, first + count), END][:count]
        into += data.ljust(count * size, b"\0")
        return first if count else END

    entries = [None]

    def entry(name, kind, next_one, child, start, size):
        wide = name.encode("utf-16-le")
        return struct.pack(
            "<64sHBBIII36xIQ", wide, len(wide) + 2, kind, 1, FREE, next_one, child, start, size
        )

    def listed(folder):
        next_one = FREE
        for name, content in sorted(folder.items(), reverse=True):
            if isinstance(content, dict):
                made = entry(name, 1, next_one, listed(content), 0, 0)
            else:
                start = stored(content) if len(content) >= 4096 else stored(content, small, small_table, 64)
                made = entry(name, 2, next_one, FREE, start, len(content))
            next_one = len(entries)
            entries.append(made)
        return next_one

    def packed(links):
        return struct.pack(f"<{len(links)}I", *links).ljust(-(-len(links) // 128) * 512, b"\xff")

    first = listed(streams)
    entries[0] = entry("Root Entry", 5, FREE, first, stored(small), len(small))
    directory, small_links = stored(b"".join(entries)), packed(small_table)
    places = (1, directory, 0, 4096, stored(small_links), len(small_links) // 512, END, 0, 0)
    sectors[:512] = packed(table)
    head = struct.pack("<8s16x5H10x9I", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 62, 3, 0xFFFE, 9, 6, *places)
    return head.ljust(512, b"\xff") + sectors
