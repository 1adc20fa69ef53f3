"""Records as people type and save them."""

import io
import warnings

import pytest

import stack5_widget as s5
from stack5_widget.importing import parse_games

FOUR = "e5-f5 e4-d4 e5-e4 f4-f3"
NUMBERED = "1. e5-f5 e4-d4 2. e5-e4 f4-f3"
WON = "a1-a2 i9-i8 b1-b2 g9-g8 c1-c2 i6-i5 d1-d2 g6-g5 e1-f1"

pytestmark = pytest.mark.filterwarnings("error")


def summary(games):
    return [(" ".join(map(str, game.moves)), game.result) for game in games]


def refusal(text):
    with pytest.raises(s5.RecordError) as caught:
        parse_games(text)
    return caught.value


def skipping(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        games = list(s5.read_games(io.StringIO(text), on_error="skip"))
    return games, [warning.message for warning in caught]


@pytest.mark.parametrize(
    "text",
    [
        FOUR,
        NUMBERED,
        "E5 - F5, e4d4,\ne5-E4  f4-f3",
        "e5 f5 e4 d4 e5 e4 f4 f3",
        "e5--f5\te4—d4 e5‑e4 f4−f3",
        "e5\u00a0–\u00a0f5\u202fe4\u00add4\u200b e5\x1ee4\u3000ｆ４－ｆ３",
        "1.e5-f5\ne4-d4\n2.e5-e4\nf4-f3",
        "1) e5-f5 e4-d4\n2) e5-e4 f4-f3",
        "1.) e5-f5 e4-d4\n2.) e5-e4 f4-f3",
        "(1) e5-f5 e4-d4 (2) e5-e4 f4-f3",
        "#1 e5-f5 e4-d4 #2 e5-e4 f4-f3",
        "1: e5-f5 / e4-d4\n2: e5-e4 / f4-f3",
        "1\te5-f5\te4-d4\n2\te5-e4\tf4-f3",
        "01. e5-f5 - e4-d4\n02. e5-e4 - f4-f3.",
        "1 . e5-f5 e4-d4 2 .e5-e4 f4-f3",
        "1. e5-f5 2. e4-d4 3. e5-e4 4. f4-f3",
        "1. e5-f5\n1. e4-d4\n2. e5-e4\n2. f4-f3",
        "1. e5-f5\n1... e4-d4\n2. e5-e4\n2. ... f4-f3",
        "1. e5-f5 1…e4-d4 2. e5-e4 2. … f4-f3",
        "1. e5-f5 1. . . e4-d4 2. e5-e4 … f4-f3",
        "1.\ne5-f5 e4-d4 2.\ne5-e4 f4-f3",
        "1. e5-f5 e4-\nd4 2. e5-e4 f4-f3",
        "1. e5-f5\n\n1... e4-d4\n\n\n2. e5-e4\n\nf4-f3\n\n*\n\n",
        "e5-f5; e4-d4; e5-e4; f4-f3;",
        "1. e5-f5 e4-d4; 2. e5-e4 f4-f3",
        "• e5-f5\n• e4-d4\n- e5-e4\n- f4-f3",
        "\ufeff\n \n  1. e5-f5 e4-d4\r2. e5-e4 f4-f3\r\x0c\x1a",
        "1. e5-f5 e4-d4 () 2. e5-e4 {} f4-f3 3. *",
    ],
)
def test_spellings_of_the_same_moves(text):
    assert s5.parse_game(text) == s5.Game(moves=FOUR.split())


@pytest.mark.parametrize(
    ("spelling", "result"),
    [(text, "1-0") for text in ("1-0", "1–0", "1:0", "1 - 0", "1 : 0")]
    + [("0—1", "0-1")]
    + [
        (text, "1/2-1/2") for text in ("1/2-1/2", "½-½", "½–½", "½:½", "1⁄2 – 1⁄2", "0.5-0.5", "0,5:0,5", "½")
    ],
)
def test_spellings_of_results(spelling, result):
    assert s5.parse_game(f"{NUMBERED} {spelling}").result == result
    assert s5.parse_game(f'[Result "{spelling}"]\n{NUMBERED}').result == result


@pytest.mark.parametrize("text", [WON, f"{WON} *", f'[Result "*"]\n{WON}', f'[Result ""]\n{WON} 1-0'])
def test_the_board_decides_when_no_result_is_given(text):
    assert s5.parse_game(text).result == "1-0"


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        ('[Event "The "Winter" Cup"]', {"Event": 'The "Winter" Cup'}),
        (r'[Event "The \"Winter\" Cup"]', {"Event": 'The "Winter" Cup'}),
        ("[Event “Club night”]", {"Event": "Club night"}),
        ("[Event\u00a0„Der „Winter“ – Pokal“]", {"Event": "Der „Winter“ – Pokal"}),
        ("[Event 'Club night']", {"Event": "Club night"}),
        ("[Event Club night]", {"Event": "Club night"}),
        ('  [ Event:  "a [b] {c} ; 1-0" ]  ', {"Event": "a [b] {c} ; 1-0"}),
        (r'[Site "C:\new\"]', {"Site": "C:\\new\\"}),
        ('[Time Control "5"][Größe"L"]', {"Time Control": "5", "Größe": "L"}),
        ('[Event "A long\nname"]', {"Event": "A long name"}),
        ('[Event "A"]\n\n\n[Site "B"]', {"Event": "A", "Site": "B"}),
        ('[Event "A"]\n[Site "B"]\n[Site "B"]', {"Event": "A", "Site": "B"}),
        ('[Brett "3"]', {"Brett": "3"}),
    ],
)
def test_spellings_of_tags(line, tags):
    assert s5.parse_game(f"{line}\n{NUMBERED}") == s5.Game(moves=FOUR.split(), tags=tags)


def test_tags_give_the_rules_in_any_case_and_in_german():
    game = s5.parse_game('[board "7 × 6"] [Spielsteine "20"] [LINE "4"] [Ergebnis "Remis"] a1-a2')
    assert (game.rules, game.result, game.tags) == (s5.Rules(7, 6, 20, 4), "1/2-1/2", {})


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("", []),
        ("\ufeff \n\n", []),
        ("*", [0]),
        ('[Event "A"]\n\n[Event "B"]\n\n1. e5-f5', [0, 1]),
        ('[Event "A"]\n[Result "*"]\n[Event "B"]\n1. e5-f5', [0, 1]),
        ('[Event "A"]\n[Result "1-0"]\n\n[Round "2"]\n[Event "B"]\n1. e5-f5', [0, 1]),
        ('[Event "A"]\n*\n[Site "B"]\n1-0\n[Event "C"]', [0, 0, 0]),
        ('[Event "A"]\n\nRound 2\n\n[Event "B"]\n1. e5-f5', [0, 1]),
        ('[Event "A"]\n1. e5-f5\n[Site "B"]\n1. e5-f5', [1, 1]),
        ('[Event "A"] 1. e5-f5 *\ufeff[Event "B"] 1. e5-f5[Event "C"] e5-f5', [1, 1, 1]),
        (f"{NUMBERED} * {NUMBERED} 1-0", [4, 4]),
        (f"{NUMBERED}\n{NUMBERED}\n\n1. e5-f5\n\n1. e5-f5", [4, 4, 1, 1]),
        (f"{FOUR} *\n{FOUR} 0-1\n{FOUR}", [4, 4, 4]),
        (f"{WON}\n{WON}\n\n{FOUR}", [9, 9, 4]),
        (f'[Event "A"]\n{NUMBERED}\n\n{NUMBERED}', [4, 4]),
        ("1. e5-f5 e4-d4 2. e5-e4\n\n(2. a1-a2)", [3]),
        ("1. e5-f5\n\n(1. a1-a2)", [1]),
        ("```text\n1. e5-f5 *\n```", [1]),
        ("1;e5-f5;e4-d4\n2;e5-e4;", [3]),
        ("1. e5-f5 e4-d4 (\n1. e6-f6) *", [2]),
    ],
)
def test_where_games_start_and_end(text, lengths):
    assert [len(game) for game in parse_games(text)] == lengths


@pytest.mark.parametrize(
    "title",
    [
        "Spieleabend im März",
        "1. Runde",
        "14.03.2026",
        "2026",
        "U12 final: A - B 1-0",
        "# Club {night}",
        "=====",
        "[Draft]",
        "Moves",
        "Openings, moves, ideas",
        "*** Final ***",
        "(copy)",
    ],
)
@pytest.mark.parametrize("before", ["", f'[Event "A"]\n{NUMBERED} *\n', f'[Event "A"]\n{NUMBERED}\n\n'])
def test_a_title_is_the_opening_comment(title, before):
    *others, game = parse_games(f'{before}{title}\n\n[Event "B"]\n{NUMBERED}')
    assert (game.root.comment, game.tags, len(game)) == (title, {"Event": "B"}, 4)
    assert [len(other) for other in others] == [4] * bool(before)


def test_a_title_may_name_a_cell_or_a_move():
    assert s5.parse_game(f'B1-Jugend\n[Event "B"]\n{NUMBERED}').root.comment == "B1-Jugend"
    assert s5.parse_game(f'The e5-f5 opening\n[Event "B"]\n{NUMBERED}').root.comment == "The e5-f5 opening"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"My first game\n{NUMBERED}", "taken for a title"),
        ("1. e5-f5 e4-d4\n4. e5-e4 f4-f3", "move 2 is numbered 4"),
        ("1. e5-f5 e4-d4\n1. e5-e4 f4-f3", "move 2 is numbered 1"),
        ("e5-f5 e4-d4\n\ne5-e4 f4-f3", "goes on after a blank line"),
    ],
)
def test_a_guess_is_announced(text, cause):
    with pytest.warns(s5.RecordWarning, match=cause):
        assert summary(parse_games(text)) == [(FOUR, "*")]


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("e5-f5 {wrapped by\n   a person,\r\ntwice}", "wrapped by a person, twice"),
        ("e5-f5 {one\n\ntwo}", "one\n\ntwo"),
        ('e5-f5 {see\n[Event "X"]\n1. a1-a2 1-0\n}', 'see [Event "X"] 1. a1-a2 1-0'),
        (r"e5-f5 {C:\new :-\}", "C:\\new :-\\"),
        ("e5-f5 {sad :-{ (very) ; – …}", "sad :-{ (very) ; – …"),
        ("e5-f5 {one}{two}", "one two"),
        ("e5-f5 ; to the end of the line", "to the end of the line"),
        ("e5-f5 ; e6-f6 was better", "e6-f6 was better"),
        ("e5-f5\n% a note", "a note"),
        ("e5-f5 $14", "$14"),
        ("e5-f5 ({only words})", "only words"),
        ("e5-f5 {[%clk 0:01:00] [%eval high]}", "[%clk 0:01:00] [%eval high]"),
        ("1. e5-f5 1-0 resigned", "resigned"),
        ("1. e5-f5 1-0\n\nPage 1", "Page 1"),
        ("e5-f5 1-0 {rings resign}", "rings resign"),
        ("e5-f5 1-0\n\n{rings resign}\n", "rings resign"),
    ],
)
def test_comments(text, comment):
    game = s5.parse_game(text)
    assert (len(game), game.end.comment) == (1, comment)
    assert s5.parse_game(str(game)) == game


def test_comments_between_games_go_to_the_nearer():
    first, second = parse_games('e5-f5 *\n{after}\n\n{before}\n[Event "B"] ; among\n[Site "C"]\ne5-f5')
    assert (first.end.comment, second.root.comment, len(second.tags)) == ("after", "before among", 2)


def test_marks_and_commands():
    game = s5.parse_game("e5-f5‼ e4-d4 $6 {a [%eval #-2] b [%cal Ra1c3,\nGb2b3][%csl Ye5]} e5-e4 !?")
    assert [node.mark for node in game.mainline()] == ["!!", "?!", "!?"]
    node = game.mainline()[1]
    assert (node.comment, node.evaluation) == ("a b", "#-2")
    assert node.arrows == [((0, 0), (2, 2), "red"), ((1, 1), (1, 2), "green")]
    assert node.marks == [((4, 4), "yellow")]


def test_a_variation_that_repeats_the_move_does_not_lengthen_the_game():
    game = s5.parse_game("1. e5-f5 (1. e5-f5 e4-d4) 1-0")
    assert (len(game), game.result) == (1, "1-0")
    assert s5.parse_game(str(game)) == game


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("hello world", (1, 1, 1), "'hello' is not a move"),
        ("1. e5-f5 oops e4-d4", (1, 1, 10), "'oops'"),
        ("1. e4 e5 2. Nf3", (1, 1, 13), "'Nf3'"),
        ("1. e5-f5\nf5-e5", (1, 2, 1), "move 1 (f5-e5) would sit squarely on one tile"),
        ("e5-f5 *\n\ne5-f5 e5-e6", (2, 3, 7), "would not lie flat"),
        ("e5-f5 (j1-j2)", (1, 1, 8), "off the board"),
        ("İ1-K1", (1, 1, 1), "off the board"),
        ("a1-b2", (1, 1, 1), "not neighbours"),
        (f"{WON}\nh1-h2", (1, 2, 1), "the game is over"),
        (f"{WON} 0-1", (1, 1, 55), "0-1 contradicts the board"),
        (f'[Event "A"]\n[Result "½-½"]\n{WON}', (1, 2, 1), "1/2-1/2 contradicts the board"),
        ('[Result "1-0"]\ne5-f5 0-1', (1, 2, 7), "the tags say 1-0"),
        ("e5-f5 1-0 0-1", (1, 1, 11), "two results"),
        ('[Result "won"]', (1, 1, 1), "not a result"),
        ("1. e5-f5 * e4-d4", (1, 1, 12), "after the result"),
        ("1. e5-f5 e4-d4 1-0\n2. e5-e4", (1, 2, 1), "after the result"),
        ("1. e5-f5 1-0 e4-x", (1, 1, 14), "'e4-x'"),
        ("1. e5-f5 1-0\n\nPage 1\ne4-x", (2, 3, 1), "'Page'"),
        ('[Event "A"]\n1. e5-f5 e4-d4\n2. e5-x\n[Event "B"]', (1, 3, 4), "'e5-x'"),
        ('[Event "A"]\n1. e5-f5\n\nee4-d4 2. e5-e4\n[Event "B"]', (1, 4, 1), "'ee4-d4'"),
        ("e5-f5; e4-d4; e5-x", (1, 1, 15), "'e5-x'"),
        ("e5-f5; ee4-d4; e5-e4", (1, 1, 8), "'ee4-d4"),
        ("e5-f5 {never", (1, 1, 7), "never closed"),
        ("e5-f5 {oops e4-d4 {next} e5-e4", (1, 1, 7), "not closed"),
        ('e5-f5 {oops *\n[Event "B"]\ne5-f5 {next}', (1, 1, 7), "before the next game"),
        ("e5-f5 (e6-f6", (1, 1, 7), "never closed"),
        ("e5-f5 )", (1, 1, 7), "closes no variation"),
        ("(e5-f5)", (1, 1, 1), "must follow the move"),
        ("! e5-f5", (1, 1, 1), "must follow the move"),
        ("1. e5-f5 e4-d4 2.", (1, 1, 16), "cut off"),
        ("1. e5-f5 e4-", (1, 1, 10), "half a move"),
        ("e5-f5 {[%csl Gj1]}", (1, 1, 7), "j1, off the 9x9 board"),
        ('[Event "A\n[Site "B"]', (1, 1, 1), "not a whole tag"),
        ('[Event "A"]\n[Site "B"]\n[Site "C"]', (1, 3, 1), "given twice"),
        ('[Format "2"]\n[Board <hex>]\n???', (1, 1, 1), "upgrade"),
        ('[Format "Blitz"]', (1, 1, 1), "must be 1"),
        ('[Board "3"]', (1, 1, 1), "like 9x9"),
        ('[Board "9x9"]\n[Tiles "0"]', (1, 2, 1), "from 1 to 99"),
        ('[Board "4x4"]', (1, 1, 1), "No line of 5 fits"),
    ],
)
def test_errors_name_their_place_and_cause(text, place, cause):
    error = refusal(text)
    assert cause in str(error)
    assert (error.game, error.line, error.column) == place
    assert error.explain("de").startswith("Partie {}, Zeile {}, Spalte {}: ".format(*place))
    assert error.cause not in error.explain("de")


def test_errors_name_the_file(tmp_path):
    (tmp_path / "club.s5").write_text("e5-f5 *\n\n1. oops")
    games = s5.read_games(tmp_path / "club.s5")
    assert len(next(games)) == 1
    with pytest.raises(s5.RecordError, match=r"club\.s5, game 2, line 3, column 4: 'oops'"):
        next(games)


def test_parse_game_wants_exactly_one():
    for text in ("", "e5-f5 * 1. e5-f5 *"):
        with pytest.raises(s5.RecordError, match=r"no game|2 games"):
            s5.parse_game(text)


@pytest.mark.parametrize(
    "bad",
    [
        '[Event "B"]\n\n1. e5-f5 f5-e5\n2. a1-a2 *',
        '[Event "B"]\n\n1. e5-f5 {never closed *',
        '[Event "B"]\n\n1. e5-f5 (1. a1-a2 *',
        '[Event "B\n[Site "X"]\n\n1. e5-f5 *',
        '[Format "2"]\n[Event "B"]\n\n1. e5-f5 *',
        '[Event "B"]\n[Board "2x2"]\n\n1. a1-a2 *',
        '[Event "B"]\n[Board "2x2"]',
        f'[Event "B"]\n{WON} 0-1',
        '[Event "B"]\n1. e5-f5 * e4-d4',
        "1. e5-f5 oops\n2. a1-a2",
        '[Event "B"]\n{' + "x" * 1_100_000 + "} *",
        '[Event "B"]\n{' + ("x" * 99 + "\n") * 11_000 + "} *",
        '[Event "' + "x" * 1_100_000 + '"]\n[Site "X"]\n*',
    ],
    ids=range(13),
)
def test_skipping_loses_only_the_bad_game(bad):
    games, said = skipping(f'[Event "A"]\n{NUMBERED} *\n\n{bad}\n\n[Event "C"]\n{NUMBERED} {{fine}} *\n')
    assert [(game.tags, len(game)) for game in games] == [({"Event": "A"}, 4), ({"Event": "C"}, 4)]
    assert [(type(warning), warning.game) for warning in said] == [(s5.RecordWarning, 2)]


@pytest.mark.parametrize("game", [NUMBERED, f"{FOUR} *"])
def test_skipping_among_bare_games(game):
    games, said = skipping(f"{game}\n{game.replace('e4-d4', 'f5-e5')}\n{game}\n")
    assert summary(games) == [(FOUR, "*")] * 2
    assert [(warning.game, warning.line) for warning in said] == [(2, 2)]


def test_a_record_of_ours_cut_anywhere_is_refused():
    game = s5.Game(moves=FOUR.split(), tags={"Event": "A"})
    game.mainline()[0].comment = "long " * 30
    game.root.add("a1-a2").add("b1-b2")
    game.result = "0-1"
    text = str(game).rstrip()
    for cut in range(1, len(text)):
        assert refusal(text[:cut]).game == 1, text[:cut]


def test_variations_nest_100_deep_and_no_more():
    def nested(depth):
        return "e5-f5" + " (e5-f5" * depth + ")" * depth

    assert len(s5.parse_game(nested(100)).root.children) == 101
    assert "100 deep" in str(refusal(nested(101)))
