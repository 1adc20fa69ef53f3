import io
import pickle
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import stack5_widget as s5
from stack5_widget.players import Failure, Limit, PlayerFault, as_player
from stack5_widget.runtime.printing import TailFile, printed_to, recording
from stack5_widget.runtime.scheduler import finish
from tests.players.bots import write_bot

QUICK = {"seed": 1, "rules": s5.Rules(4, 4, line=4, tiles=8), "progress": False}


def stumbling(position):
    print("thinking")
    print("worried", file=sys.stderr)
    try:
        position.play("z9")
    except ValueError as error:
        raise KeyError("lost") from error


def test_a_functions_failure_shows_its_own_frames_the_position_and_its_prints(capsys):
    player, position, streams = as_player(stumbling), s5.Position().play("e5-f5"), (sys.stdout, sys.stderr)
    with pytest.raises(PlayerFault) as raised:
        finish(player.move(position, Limit(), None))
    failure = Failure.of(raised.value, player, position)
    assert (failure.reason, failure.output) == ("KeyError: 'lost'", "thinking\nworried\n")
    assert (capsys.readouterr(), (sys.stdout, sys.stderr)) == (("thinking\n", "worried\n"), streams)
    frames = [line for line in failure.traceback.splitlines() if line.startswith("  File")]
    assert [frame.split()[-1] for frame in frames] == ["stumbling", "stumbling"]
    assert 'position.play("z9")' in failure.traceback
    assert str(failure).endswith(
        "KeyError: 'lost'\n\nposition = s5.Position().play('e5-f5')\n\nIt printed:\nthinking\nworried"
    )


@pytest.mark.parametrize("in_a_process", [False, True])
def test_a_refused_move_says_what_was_returned_and_why(tmp_path, in_a_process):
    bot = s5.Bot(write_bot(tmp_path, "bot = lambda p: 'a1-c3'")) if in_a_process else lambda p: "a1-c3"
    first, why = s5.match(bot, 1, 1, **QUICK).forfeits[0].traceback.splitlines()
    assert first == "The bot returned 'a1-c3', which is refused:"
    assert (why.startswith("IllegalMoveError: "), "not neighbours" in why) == (True, True)


def test_a_forfeit_unpacks_and_pickles_and_its_details_stay_out_of_records():
    match = s5.match(stumbling, 1, 1, **QUICK)
    (forfeit,) = pickle.loads(pickle.dumps(match.forfeits))
    assert forfeit == (1, "stumbling", "KeyError: 'lost'")
    assert (forfeit.output, forfeit.position) == ("thinking\nworried\n", match.games[0].position)
    assert str(forfeit).startswith(f"Game 1, stumbling:\n{forfeit.traceback}")
    assert [word for word in ("Traceback", "worried") if word in str(match.games[0])] == []
    assert all(".forfeits[0].traceback" in shown for shown in (repr(match), match._repr_html_()))


def test_games_at_the_same_time_keep_their_prints_apart():
    both = Barrier(2, timeout=30)

    def bot(position):
        both.wait()
        print(position.turn.name)
        both.wait()
        raise ValueError

    with ThreadPoolExecutor(2) as pool:
        match = s5.match(bot, 1, 2, pool, **QUICK)
    assert [forfeit.output for forfeit in match.forfeits] == ["CROSS\n", "RING\n"]


def test_a_stream_that_was_put_in_meanwhile_stays(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    with recording(lambda text: None):
        sys.stdout = theirs = io.StringIO()
    assert sys.stdout is theirs


def test_a_process_gives_the_prints_of_its_start_and_of_that_game_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    code = """
    print("loaded")
    def bot(position):
        print(position.turn.name)
        return position.legal_moves()[0] if position.turn.value == 1 else None
    """
    with ThreadPoolExecutor(1) as pool:
        match = s5.match(s5.Bot(write_bot(tmp_path / "a", code)), 1, 2, pool, **QUICK)
    assert [(forfeit.game, forfeit.output) for forfeit in match.forfeits] == [(2, "loaded\nRING\n")]
    assert [file.name for file in tmp_path.iterdir()] == ["a"]


def test_endless_prints_keep_only_their_end(tmp_path):
    lines = [f"{number} ×\n" for number in range(100_000)]
    end = "".join(lines)[-10_000:]
    path = tmp_path / "output"
    path.touch()
    with TailFile(str(path)) as file:
        file.write(bytes(10**6))
        file.writelines(line.encode() for line in lines)
    assert (printed_to(str(path)), path.stat().st_size <= 400_000) == (end, True)
    assert s5.match(lambda p: sys.stdout.writelines(lines), 1, 1, **QUICK).forfeits[0].output == end
