"""The people whom learning platforms name in the folders and files of their downloads."""

import re
from typing import NamedTuple

# Each is tried on a path with / between its steps.
_PATTERNS = [
    # Moodle: Team A_11_assignsubmission_file/work.json, or with _ in place of the /
    r"(?<![^/])(?P<name>[^/]+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+",
    # Blackboard names the login: Week 2_teama_attempt_2026-03-11-09-30-00_work.json
    r"_(?P<name>[^/_]+)_attempt_\d{4}(?:-\d\d){5}",
    # Brightspace: 1234-56789 - Team A - Mar 11, 2026 930 AM/work.json
    r"(?<![^/])(?P<number>\d+)-\d+ - (?P<name>[^/]+?) ?- [^/]*?\b\d{4}\b",
    # Canvas runs the last and the first name together: ateam_LATE_1234_56789_work.json
    r"(?<![^/])(?P<name>[^/_\sA-Z\d][^/_\sA-Z]*)_(?:LATE_|late_)?(?P<number>\d{3,})_(?:\d{5,}_|text\.html)",
    # Teams: Submitted files/Team A/Week 2/Version 1/work.json
    r"(?<![^/])(?:Submitted|Working) files/(?P<name>[^/]+)/[^/]+/",
    r"(?<![^/])(?P<name>[^/]+)(?<!\.zip)/[^/]+/Version \d+/",
]


class Sender(NamedTuple):
    """Who handed a file in. Within one `download`, namesakes differ by their `number`, if there is one."""

    name: str
    number: str
    download: str


def sender_of(path: str) -> Sender | None:
    """Whom a learning platform names in a path, or None if that has no platform's form."""
    steps = path.replace("\\", "/")[-1000:]
    for pattern in _PATTERNS:
        found = re.search(pattern, steps)
        if found:
            number = found.groupdict().get("number") or ""
            return Sender(" ".join(found["name"].split()), number, steps[: found.start()])
    return None


def person_in(path: str) -> str:
    """The name of the person whom a learning platform names in a path, or ''.

    >>> person_in("Team A_11_assignsubmission_file/progress.json")
    'Team A'
    """
    sender = sender_of(path)
    return sender.name if sender else ""
