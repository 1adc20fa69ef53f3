from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import stack5_widget as s5
from stack5_widget.modes.view.links import _FIELDS, Link
from stack5_widget.text.packing import LONGEST_LINK
from tests.widget.remote import Remote

SITE = "https://example.org/stack5/"
SAMPLES = [
    line.split("\t")
    for format in (1, 2)
    for line in Path(__file__).with_name(f"links-format-{format}.tsv").read_text().splitlines()
]


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setenv("STACK5_SITE", SITE)
    return Remote(s5.home(folder=tmp_path))


def link_of(board):
    return board.blocks("link")[0]["address"].removeprefix(SITE)


@pytest.mark.parametrize(("link", "title", "ply"), SAMPLES)
def test_links_of_every_format_open(board, link, title, ply):
    board.do("follow", link=link)
    assert (board.title, board.ply) == (title, int(ply))


def test_any_board_has_a_link_that_shows_the_same(board):
    game = s5.parse_game("e5-f5 (a1-a2 b1-b2) c3-c4")
    own_task = s5.Exercise(game.position, "Lay a tile.", answers=["a1-a2"])
    widgets = [
        s5.play(None, game=game),
        s5.view(game),
        s5.editor(game),
        s5.learn(lesson=5),
        s5.learn(own_task),
    ]
    for other in map(Remote, [*widgets, s5.puzzles(defence=True)]):
        if other.snapshot["mode"] == "replay":
            other.do("move", move="a1-a2")
        board.do("follow", link=link_of(other))
        assert board.scene["tiles"] == other.scene["tiles"]


@pytest.mark.parametrize(
    "added",
    ["&utm_source=chat&utm_medium=a", "?utm_source=chat", "&fbclid=Iw_0-", "&gclid=1", ".", ").", " \n"],
)
@pytest.mark.parametrize("link", [link for link, _, _ in SAMPLES], ids=lambda link: link[:20])
def test_what_a_chat_adds_to_a_link_is_passed_over(link, added):
    assert Link.parse(f"{SITE}?utm_source=mail#{link}{added}") == Link.parse(link)


@pytest.mark.parametrize("caption", ["Who wins?", "Look.", "a_", "a-", "a,", "a/", "a~"])
def test_no_link_ends_in_punctuation(caption):
    text = str(Link("editor", {"caption": caption}))
    assert (text[-1].isalnum(), Link.parse(text).fields["caption"]) == (True, caption)
    assert Link.parse(f"editor?caption={caption}").fields["caption"] == caption


def test_there_is_no_link_without_a_site():
    assert Remote(s5.play()).snapshot["bar"] == []


def test_a_link_opened_twice_adds_one_game(board):
    for link in 2 * [
        "view?moves=a1-a2",
        "play?level=friend&side=cross&moves=b1-b2",
        "play?level=1&side=cross&moves=c1-c2",
    ]:
        board.do("follow", link=link)
    assert len(board.widget.games) == 3


def test_the_fullest_board_fits_a_link(board):
    editor = Remote(s5.editor(s5.Rules(12, 12, 99)))
    editor.do("set", name="caption", value="😀" * 10_000)
    cells = [f"{file}{rank}" for file in "abcdefghijkl" for rank in range(1, 13)]
    for cell in cells:
        editor.do("draw", first=cell, second=cell, colour="yellow")
    board.do("follow", link=link_of(editor))
    assert len(board.scene["marks"]) == 144


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("plya", "“plya”"),
        ("play?levle=3", "levle=3"),
        ("play?level=9", "level=9"),
        ("play?level=1&level=2", "level=1"),
        ("play?level=os.system", "level=os.system"),
        ("play?lang=../x", "lang=../x"),
        ("play?size=99x99&lang=de", "size=99x99"),
        ("view?moves=e5-f5,e5-f", "move “e5-f”"),
        ("view?moves=e5-f5&ply=2", "ply=2"),
        ("view?moves=e5-f5&result=2-0", "result=2-0"),
        ("editor?marks=red+z9", "marks=red z9"),
        ("learn?lesson=14", "lesson=14"),
        ("learn?task=none", "task=none"),
        ("puzzles?theme=none", "No puzzle"),
        ("play?v=2&game=../x&moves=e5-f5", "game=../x"),
        ("play?v=2&level=auto&grown=9", "grown=9"),
        ("view?v=2&ended=never", "ended=never"),
        ("future?v=3&clock=5", "newer Stack5"),
        ("view?moves=" + "a" * LONGEST_LINK, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_link_is_explained_and_changes_nothing(board, link, said):
    board.do("follow", link="play?level=friend&moves=a1-a2")
    board.do("follow", link=link)
    assert said in board.notice
    assert (board.snapshot["mode"], len(board.widget.games), board.snapshot["lang"]) == ("play", 1, "en")


VALUES = st.sampled_from(
    ["", "0", "1", "3", "-1", "9" * 5000, "٣", "3x3", "x", "ring", "a1-a2", "a1-a2,b1-b2", "1-0", "%ff"]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.sampled_from(list(_FIELDS)), st.data())
def test_any_link_opens_or_is_explained(board, place, data):
    fields = data.draw(
        st.dictionaries(st.sampled_from([*_FIELDS[place], "v"]), VALUES | st.text(max_size=5), max_size=3)
    )
    board.do("follow", link=f"{place}?{'&'.join(map('='.join, fields.items()))}")
    assert "did not work" not in board.notice
