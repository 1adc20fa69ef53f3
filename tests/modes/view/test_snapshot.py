"""Real snapshots, checked by the TypeScript compiler against the view's own types."""

import io
import json
import subprocess
from pathlib import Path
from threading import Thread
from typing import get_args, get_type_hints

import stack5_widget as s5
from stack5_widget.modes.view.snapshot import Block
from stack5_widget.runtime import scheduler
from tests.live.tablet import Tablet
from tests.widget.remote import FOUR_EACH, Remote

JS = Path(__file__).parents[3] / "js"


def tour(folder):
    board = Remote(s5.play(None, "cross", game=s5.Game(moves=FOUR_EACH), coach=True))
    steps = [
        ("choose", {"open": True}),
        ("lay", {"first": "e1", "second": "e2"}),
        ("insist", {}),
        ("review", {}),
        ("seek", {"ply": 9}),
        ("draw", {"first": "a1", "second": "c3", "colour": "red"}),
        ("seek", {"ply": 2}),
        ("switch", {"name": "threats"}),
        *(("tab", {"name": tab}) for tab in ("notes", "games", "openings", "file")),
        ("export", {"format": "s5"}),
        ("retry", {"side": "cross"}),
    ]
    for do, arguments in steps:
        board.do(do, **arguments)
        yield board.snapshot
    yield Remote(s5.view(s5.parse_game("e5-f5 {Why?} (a1-a2 c1-c2)"))).snapshot
    yield Remote(s5.editor()).snapshot
    yield Remote(s5.view(s5.tournament(["A", "B", "C"]))).snapshot
    yield Remote(s5.play(None, clock="5+3")).snapshot
    yield Remote(s5.home(folder=folder)).snapshot
    learner = Remote(s5.puzzles(plies=1, lang="de"))
    learner.lay(learner.widget.game.position.legal_moves()[0])
    yield learner.snapshot
    yield Remote(s5.learn()).snapshot
    teacher = Remote(s5.home(folder=folder))
    teacher.do("follow", link="gradebook?view=heat")
    s5.Assignment("Week 1", s5.load_puzzles()[0]).save(week := io.BytesIO())
    teacher.upload(week.getvalue())
    teacher.do("paste", text=learner.widget.progress.to_code())
    yield teacher.snapshot
    teacher.do("follow", link="share")
    yield teacher.snapshot


def room_tour(folder):
    """The snapshots of a room's host and of a player in it."""
    host = Remote(room := s5.room(folder / "room"))
    tablet = Tablet(room.url, "Ann")
    room.pair("Ann", 1, clock="5+3")
    host.press("Boards")
    yield from (host.snapshot, tablet.look().snapshot)
    room.close()


def complaints(snapshots, folder):
    (folder / "snapshot.ts").write_text((JS / "src" / "snapshot.ts").read_text("utf-8"), "utf-8")
    (folder / "real.ts").write_text(
        f'import type {{ Snapshot }} from "./snapshot";\nconst all: Snapshot[] = {json.dumps(snapshots)};'
    )
    command = ["node", JS / "node_modules/typescript/bin/tsc", "--noEmit", "--strict", "real.ts"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_real_snapshots_have_the_types_that_the_view_expects(tmp_path, monkeypatch):
    monkeypatch.setenv("STACK5_SITE", "https://example.org/")
    snapshots = list(tour(tmp_path))
    with monkeypatch.context() as desktop:  # a browser hosts no room
        desktop.setattr(scheduler, "has_threads", True)
        desktop.setattr(scheduler, "Thread", Thread)
        snapshots += room_tour(tmp_path)
    sent = {block["kind"] for each in snapshots for block in each["bar"] + each["panel"] + each["below"]}
    assert sent == {get_args(get_type_hints(block)["kind"])[0] for block in get_args(Block)}
    assert complaints(snapshots, tmp_path) == ""

    snapshots[0]["board"]["surplus"] = 1
    del snapshots[1]["head"]["title"]
    found = complaints(snapshots[:2], tmp_path)
    assert "surplus" in found
    assert "title" in found
