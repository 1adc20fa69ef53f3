"""How the time to read a class list, and a platform's download, grows with the class."""

import io
from collections.abc import Callable, Iterator
from time import process_time
from zipfile import ZipFile

from stack5_widget.classroom.hand_ins import hand_ins_in
from stack5_widget.classroom.roster import read_roster
from stack5_widget.storage.files import named_bytes
from stack5_widget.teaching import Progress
from tests.benchmarks.figure import Figure

MOST_GROWTH = 13  # for ten times the class


def class_list(learners: int) -> Callable[[], int]:
    rows = "".join(f"{number};Family {number};Given {number};3b\n" for number in range(learners))
    content = f"No.;Last name;First name;Class\n{rows}".encode()
    return lambda: len(read_roster(named_bytes(content, "class.csv")).names)


def download(learners: int) -> Callable[[], int]:
    Progress().save(work := io.BytesIO())
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for number in range(learners):
            archive.writestr(f"Team {number}_{number}_assignsubmission_file/progress.json", work.getvalue())
    return lambda: len({each.label for each in hand_ins_in(named_bytes(file.getvalue(), "all.zip"))})


def seconds(read: Callable[[], int], learners: int) -> float:
    times = []
    for _ in range(3):
        start = process_time()
        assert read() == learners
        times.append(process_time() - start)
    return min(times)


def measure() -> Iterator[Figure]:
    for name, make, learners in (("A class list", class_list, 2000), ("A platform's zip", download, 300)):
        few, many = (seconds(make(count), count) for count in (learners, 10 * learners))
        yield Figure(
            f"{name} of {10 * learners:,} learners, against {learners:,}",
            f"{many / few:.1f}x ({many:.2f} s against {few:.3f})",
            f"about 10x, at most {MOST_GROWTH}x",
            many <= MOST_GROWTH * few,
        )
