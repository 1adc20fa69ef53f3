"""What people type around and among their moves."""

import io

import pytest

import stack5_widget as s5
from stack5_widget.collection import packed
from stack5_widget.importing.reading import scan
from tests.records.helpers import FOUR, NUMBERED, WON, quietly, read, summary

NEXT = f'[Event "B"]\n{NUMBERED} *\n'


@pytest.mark.parametrize(
    "comment",
    [
        "says {0.2} here",
        "{a} and {b {c}}",
        "after e6-f6 {0.2} d5-d6",
        "a smile :-} and more",
        "one {two\nthree} four\nfive",
    ],
)
def test_braces_in_a_comment(comment):
    (game,) = quietly(f"1. e5-f5 {{{comment}}} e4-d4 {{next}} *")
    assert [node.comment for node in game.mainline()] == [comment.replace("\n", " "), "next"]


def test_a_lost_opening_brace_swallows_no_move():
    with pytest.raises(s5.RecordError, match="not a move"):
        read("1. e5-f5 {one} e4-d4 two} 2. e5-e4")


@pytest.mark.parametrize("space", ["", " "])
@pytest.mark.parametrize(
    "sign", ["+", "++", "#", "=", "+=", "=+", "+-", "-+", "+/-", "-/+", "±", "∞", "(=)", "+0.35"]
)
def test_chess_signs_are_kept_as_comments(sign, space):
    (game,) = quietly(f"1. e5-f5{space}{sign} e4-d4!{space}{sign} 2. e5-e4(?) f4-f3{space}{sign} 0-1")
    assert summary([game]) == [(FOUR, "0-1")]
    assert [(node.mark, node.comment) for node in game.mainline()] == [
        ("", sign),
        ("!", sign),
        ("?", ""),
        ("", sign),
    ]


@pytest.mark.parametrize("after", ["", "\n", f"\n{NEXT}", f"\n\n{NEXT}"])
@pytest.mark.parametrize(
    ("words", "result"),
    [
        (" resigns", "0-1"),
        (" 3. Resigns.", "0-1"),
        (" resigns 1-0", "1-0"),
        (" resigns\n1-0", "1-0"),
        (" 1-0 resigned", "1-0"),
        (" 1-0 (Rings resign)", "1-0"),
        (" 1-0, a fine game", "1-0"),
        (" 1-0\nRings resigned", "1-0"),
        (", and Black resigned", "1-0"),
        ("; Ring gibt auf", "1-0"),
        ("\nTeam B hat aufgegeben", "1-0"),
        ("\n\nTeam A resigns", "0-1"),
        ("\nWinner: Team A", "1-0"),
        (" 1-0\nSieger: Team C", "1-0"),
        ("\nCrosses win", "1-0"),
        ("\nThe winner is Team B", "0-1"),
        ("\nWinner: draw", "1/2-1/2"),
        ("\nRings ran out of time", "1-0"),
        (" aufgegeben", "0-1"),
        (" Aufgabe", "0-1"),
        (" draw agreed", "1/2-1/2"),
        (" Remis ½-½", "1/2-1/2"),
        ("\nUnentschieden", "1/2-1/2"),
        ("\nErgebnis: 1:0", "1-0"),
        ("\nResult: Rings win", "0-1"),
    ],
)
def test_words_end_a_game(words, result, after):
    game, *others = quietly(f'[Crosses "Team A"]\n[Rings "Team B"]\n{NUMBERED}{words}{after}')
    assert summary([game]) == [(FOUR, result)]
    assert others == quietly(after)
    assert all(word in game.end.comment for word in words.split() if word.isalpha())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{NUMBERED} Crosses resign 1-0", "two results"),
        (f"{NUMBERED} draw 1-0", "two results"),
        (f"{WON} Crosses resign", "contradicts the board"),
        (f"{NUMBERED} draw offered 3. a1-a2", "'draw' is not a move"),
        (f"{NUMBERED} resigns\n3. a1-a2", "after the result"),
        (f"{NUMBERED} a1-x resigns", "not a move"),
        (f"{NUMBERED} 1-0 and then 3. a1-a2", "not a move"),
        (f"{NUMBERED}\na1-x", "not a move"),
        (f"{NUMBERED} *\n\n1. e5-", "half a move"),
        (f"{NUMBERED} *\n\n[", "not a move"),
        (f"Board: 3\n{NUMBERED}", "like 9x9"),
    ],
)
def test_words_hide_no_mistake(text, cause):
    with pytest.raises(s5.RecordError, match=cause):
        read(text)


def test_a_result_tag_in_words():
    (game,) = quietly(f"Ergebnis: Ring gewinnt\n{NUMBERED}")
    assert (game.result, game.end.comment) == ("0-1", "Ring gewinnt")


@pytest.mark.parametrize(
    ("crosses", "rings", "words"),
    [
        ("", "", "Team C resigns"),
        ("Team A", "Teamwork", "Team resigns"),
        ("Club", "Teamwork", "Team resigns"),
        ("Team A", "Team B", "Team resigns"),
        ("Team A", "Team A", "Team A resigns"),
        ("Team A", "Team White", "White resigns"),
        ("Team A", "Team B", "\n\nTeam C wins"),
        ("Team A", "Team B", "\nWinner: Team C"),
    ],
)
def test_words_that_fit_neither_player_or_both_need_a_result(crosses, rings, words):
    tags = f'[Crosses "{crosses}"]\n[Rings "{rings}"]\n'
    with pytest.raises(s5.RecordError, match=r"does not say clearly who won.*whole name"):
        read(f"{tags}{NUMBERED} {words}")
    assert summary(quietly(f'{tags}[Result "1-0"]\n{NUMBERED} {words}')) == [(FOUR, "1-0")]


@pytest.mark.parametrize(
    ("tags", "result", "ending"),
    [
        ('[Termination "Team A won on time"]\n[Result "1-0"]', "1-0", "time"),
        ('[Termination "Team B won on time"]', "0-1", "time"),
        ('[Termination "Team B won by resignation"]', "0-1", "resignation"),
        ('[Termination "Time forfeit"]\n[Result "0-1"]', "0-1", "time"),
        ('[Termination "Normal"]', "*", "unfinished"),
        ('[Winner "team a"]', "1-0", "resignation"),
    ],
)
def test_tags_as_chess_programs_write_them(tags, result, ending):
    games = quietly(f'[White "Team A"]\n[Black "Team B"]\n{tags}\n\n{NUMBERED} *')
    row = s5.games_frame(games).loc[0, ["crosses", "rings", "result", "ending"]]
    assert row.tolist() == ["Team A", "Team B", result, ending]


def test_a_termination_that_names_the_other_winner():
    with pytest.raises(s5.RecordError, match="'Team A won on time', but the result is 0-1"):
        read(f'[White "Team A"]\n[Black "Team B"]\n[Termination "Team A won on time"]\n\n{NUMBERED} 0-1')


@pytest.mark.parametrize("indent", ["", " "])
def test_in_our_records_such_tags_stay_only_tags(indent):
    game = s5.Game(
        moves=FOUR, tags={"White": "A", "Winner": "A", "Score": "1", "Termination": "O won on time"}
    )
    assert quietly(indent + str(game)) == [game]


@pytest.mark.parametrize("game", [f"{NUMBERED} 1-0", NUMBERED, WON, f'[Event "A"]\n\n{NUMBERED} *'])
@pytest.mark.parametrize(
    "text",
    [
        "See you next week",
        "Page 1",
        "May the best player win",
        "Bis bald!\n\nDer Vorstand, Raum B2",
        "Next time try e6-f6",
        "-- \nSent from my phone",
    ],
)
def test_text_below_the_last_game(game, text):
    (found,) = quietly(f"{game}\n\n{text}\n")
    assert summary([found]) == summary(quietly(game))
    assert found.end.comment.split() == text.split()


def test_moves_in_the_text_below_are_announced():
    games, (said,) = read(f"{NUMBERED} *\n\nGame two went a1-a2 b1-b2")
    assert (len(games), "taken for a comment" in said) == (1, True)


@pytest.mark.parametrize(
    "heading",
    [
        "Event: Club: night\nCrosses: Team A1\nRings: Team B\nBoard: 7x7\nResult: 0-1\n",
        "Event: Club: night\nKreuz:Team A1, Ring: Team B\n\nSpielplan: 7 x 7\nErgebnis: 0:1\nOrt:\nZüge:\n",
        "Event:;Club: night\nWhite;Team A1;;Black;Team B\n;;\nBoard:\t7x7\nResult:,0-1\nMoves: ",
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n", " 0-1\n"])
def test_headings_are_tags(heading, between):
    game = s5.Game(
        s5.Rules(7, 7),
        FOUR,
        {"Event": "Club: night", "Crosses": "Team A1", "Rings": "Team B", "Result": "0-1"},
    )
    assert quietly(f"{heading}{NUMBERED}{between}" * 2) == [game, game]


def test_what_is_no_tag_in_a_heading_is_kept():
    (game,) = quietly(f"Our final\nNote: one\nNote: two\n{NUMBERED}")
    assert (game.tags, game.root.comment) == ({"Note": "one"}, "Our final Note: two")


def test_a_game_of_ours_cut_anywhere_before_a_whole_one_is_never_silent():
    whole = s5.Game(moves=WON, tags={"Event": "A"})
    text = str(whole).rstrip()
    for cut in range(len("[F"), len(text)):
        games, said = read(f"{text[:cut]}\n{text}", on_error="skip")
        assert said, text[:cut]
        assert games[-1:] == [whole] or cut < len('[Format "1"]'), text[:cut]


def test_a_game_a_line():
    games, (said,) = read(f"{FOUR}\ne5-f5 e4-d4 c6-c5\na1-a2 b1-b2\nh8-h9 g8-g9 1-0")
    assert [len(game) for game in games] == [4, 3, 2, 2]
    assert "a game of its own" in said
    assert summary(quietly("e5-f5 e4-d4\ne5-e4 f4-f3")) == [(FOUR, "*")]


@pytest.mark.parametrize("heading", ["", "Event: A\n"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_lines_that_could_be_one_game_or_two(heading, between):
    first, second = "e5-f5 e4-d4 c6-c5", "a1-a2 b1-b2 h8-h9"
    with pytest.raises(s5.RecordError, match=r"could go on with the game above.*with a comma"):
        read(f"{heading}{first}{between}{second}")
    assert list(map(len, read(f"{heading}{first},{between}{second}")[0])) == [6]
    assert list(map(len, quietly(f"{heading}{first} *\n\n{second} *"))) == [3, 3]
    assert list(map(len, read(f"{heading}{first}{between}{first}")[0])) == [3, 3]


@pytest.mark.parametrize(
    ("marks", "cause"),
    [("--", "could go on"), (("1.", "2."), "numbers count games"), (("1;", "2;"), "count games")],
)
def test_a_list_of_games_is_not_one_game(marks, cause):
    with pytest.raises(s5.RecordError, match=cause):
        read(f"{marks[0]} e5-f5 e4-d4 c6-c5\n{marks[1]} a1-a2 b1-b2 h8-h9")


def test_lines_that_end_on_the_board_are_one_game():
    assert summary(quietly(WON.replace(" c1", "\nc1"))) == [(WON, "1-0")]


@pytest.mark.parametrize("between", [" ", "\n"])
def test_numbers_that_start_again_do_not_lengthen_a_game(between):
    with pytest.raises(s5.RecordError, match="numbers start again"):
        read(f'[Event "A"]\n{NUMBERED}{between}1. a1-a2 b1-b2')


@pytest.mark.parametrize(("above", "below"), [("\n", ""), ("", ""), ("\n", "\n")])
def test_a_heading_between_games_is_the_next_ones(above, below):
    text = f"Event: Cup\n\n{NUMBERED} 1-0\n{above}Crosses: Team A\nRings: Team B\n{below}{NUMBERED} *\n"
    first, second = quietly(text)
    assert (first.tags, second.player("cross")) == ({"Event": "Cup"}, "Team A")


@pytest.mark.parametrize(
    "between", [" 1-0\nCrosses: A\nRings: B\n\n", "\n\nResult: 1-0\n\nEvent: B\n", "\n\nWinner: X\n\n"]
)
def test_players_or_a_result_that_may_be_about_the_game_before_are_refused(between):
    with pytest.raises(s5.RecordError, match="about the game above or the one below"):
        read(f"Event: Cup\n{NUMBERED}{between}{NUMBERED} *\n")


def test_any_other_heading_that_may_be_about_the_game_before_is_doubted():
    games, (said,) = read(f"{NUMBERED} 1-0\nEvent: Cup\n\n{NUMBERED} *\n")
    assert (games[1].tags, "heading of the next game" in said) == ({"Event": "Cup"}, True)


FORFEIT = "Round: 1\nCrosses: A\nRings: B\nResult: 0-1\n"


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_heading_with_no_moves_does_not_take_the_next_games(gap):
    played = f"Round: 2\nCrosses: C\nRings: D\n{NUMBERED} 1-0\n"
    games = quietly(gap.join([FORFEIT, played, FORFEIT, FORFEIT, played]))
    seen = [(game.tags["Round"], game.player("ring"), len(game), game.result) for game in games]
    forfeit, other = ("1", "B", 0, "0-1"), ("2", "D", 4, "1-0")
    assert seen == [forfeit, other, forfeit, forfeit, other]


def test_a_bad_heading_with_no_moves_is_skipped_alone():
    text = f"{FORFEIT.replace('0-1', '3-3')}\nCrosses: C\nRings: D\n{NUMBERED} 1-0\n"
    said = []
    (game,) = s5.read_games(io.StringIO(text), on_error="skip", on_warning=said.append)
    assert (game.player("ring"), len(game), len(said)) == ("D", 4, 1)


def test_a_heading_below_the_last_game_is_refused_alone():
    games, (said,) = read(f"{NUMBERED} 1-0\n\n{FORFEIT}", on_error="skip")
    assert summary(games) == [(FOUR, "1-0")]
    assert "or be a game with no moves" in said


@pytest.mark.parametrize(
    ("words", "result", "ending"),
    [
        ("Two resigns", "1-0", "resignation"),
        ("Two lost on time", "1-0", "time"),
        ("Rings win on time", "0-1", "time"),
        ("Score: 0-1", "0-1", "resignation"),
        ("Loser: Team One", "0-1", "resignation"),
        ("Two lost on\u00a0time", "1-0", "time"),
        ("Final score 0-1", "0-1", "resignation"),
    ],
)
def test_endings_by_part_of_a_name_or_on_time(words, result, ending):
    games = quietly(f"Crosses: Team One\nRings: Team Two\n{NUMBERED}\n{words}\n")
    assert s5.games_frame(games).loc[0, ["result", "ending"]].tolist() == [result, ending]


@pytest.mark.parametrize(
    "tag",
    ['Winner "Team B"', 'Score "1-0"', 'Termination "Team A won on time"', 'Winner "Team C"', 'Site "A"'],
)
@pytest.mark.parametrize("first", ["", '[Format "1"]\n'])
@pytest.mark.parametrize("result", ["*", "1-0"])
def test_a_collections_fast_reader_gives_the_same(monkeypatch, tag, first, result):
    monkeypatch.setattr(packed, "MANY_GAMES", 0)
    text = f'{first}[White "Team A"]\n[Black "Team B"]\n[{tag}]\n\n{NUMBERED} {result}\n\n' * 3
    said = []
    fast = list(scan(io.StringIO(text), None, "skip", said.append, packed.FastReader(0)))
    games = [game if isinstance(game, s5.Game) else game.unpack() for game in fast]
    assert (games, list(map(str, said))) == read(text, on_error="skip")
    if first or tag.startswith("Site"):
        assert isinstance(fast[0], packed.PackedGame)
