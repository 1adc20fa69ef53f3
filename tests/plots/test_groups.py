import gc
import io
from random import Random
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib import rc_context

import stack5_widget as s5
from stack5_widget import plots

SMALL = s5.Rules(4, 4, 20, 4)
NAME = "_$\\broken{$\x00 <b>"


def played(seed):
    chance, game = Random(seed), s5.Game(SMALL, tags={"Crosses": NAME})
    while not game.position.outcome():
        game.push(chance.choice(game.position.legal_moves()))
    return game


GAMES = [played(seed) for seed in range(8)]
GROUPS = {NAME: GAMES[:5], "A name that goes on " * 9: GAMES[5:], 2025: GAMES[0], "None": []}


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def top_edge(area):
    points = area.get_paths()[0].vertices
    return [points[points[:, 0] == ply, 1].max() for ply in range(int(points[:, 0].max()) + 1)]


def test_growth_is_the_mean_of_the_games_that_lasted_so_long():
    boards = [[position.heights for position in game.positions()] for game in GAMES]
    areas = plots.growth(iter(GAMES)).collections
    for level, area in ((1, areas[0]), (2, areas[1]), (99, areas[-1])):
        cells = [
            np.mean([((each[ply] > 0) & (each[ply] <= level)).sum() for each in boards if ply < len(each)])
            for ply in range(max(map(len, boards)))
        ]
        assert top_edge(area) == pytest.approx(cells)


def test_branching_in_games_is_the_mean_of_their_choices():
    choices = s5.moves_frame(GAMES).groupby("ply").choices
    ax = plots.branching({"Club": iter(GAMES), "Tree": s5.tree_stats(SMALL, depth=1)})
    assert list(ax.lines[0].get_ydata()) == pytest.approx(list(choices.mean()))
    assert top_edge(ax.collections[0])[3] == pytest.approx(choices.mean()[4] + 2.365 * choices.sem()[4], 1e-3)
    assert [text.get_text() for text in ax.get_legend().texts] == ["Club (8 games)", "Tree"]


def test_groups_share_one_scale():
    first, second, third, _ = (pane.images[0] for pane in plots.heights(GROUPS).child_axes)
    assert np.allclose(second.get_array(), np.mean([game.position.heights for game in GAMES[5:]], axis=0))
    assert (
        first.get_clim()
        == second.get_clim()
        == (0, max(each.get_array().max() for each in (first, second, third)))
    )
    panes = plots.growth(GROUPS).child_axes
    assert len({(pane.get_xlim(), pane.get_ylim()) for pane in panes}) == 1
    assert len({pane.collections[1].get_facecolor().tobytes() for pane in panes[:3]}) == 1


def test_many_curves_differ_without_colour():
    lines = plots.branching(dict(enumerate(GAMES))).lines
    assert len({(str(line._unscaled_dash_pattern), line.get_marker()) for line in lines}) == len(GAMES)


@pytest.mark.parametrize("plot", [plots.heights, plots.growth, plots.branching, plots.lengths])
@pytest.mark.thorough
def test_games_are_not_kept(plot):
    def alive():
        gc.collect()
        return sum(type(each) is s5.Game for each in gc.get_objects())

    def stream():
        yield from (GAMES[0].copy() for _ in range(30))
        counts.append(alive())

    counts = [alive()]
    plot(stream())
    assert counts[1] - counts[0] <= 2


@pytest.mark.parametrize("plot", [plots.heights, plots.growth, plots.branching])
def test_mixed_boards_and_empty_groups(plot):
    with pytest.warns(UserWarning, match="games of 'Club' are on 2 board sizes.*leaves out 1"):
        plot({"Club": [*GAMES, s5.Game()]})
    for nothing in ({}, [], {"Club": []}, [s5.Game()] * (plot is not plots.heights)):
        ax = plot(nothing)
        assert any(text.get_text().startswith("No ") for each in (ax, *ax.child_axes) for text in each.texts)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["heights", "growth", "branching", "insights"])
def test_print_has_names_as_text_and_nothing_cut_off(name):
    source = s5.insights(GAMES[:2], NAME, nodes=100) if name == "insights" else dict(list(GROUPS.items())[:2])
    figure = getattr(plots, name)(source, lang="de").figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # laying it out again for each format is slow
    figure.savefig(pdf := io.BytesIO(), format="pdf")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg := io.BytesIO(), format="svg")
    assert pdf.getvalue().startswith(b"%PDF")
    assert "_$\\broken{$ <b>" in "".join(ElementTree.fromstring(svg.getvalue()).itertext())
    used, page = figure.get_tightbbox(), figure.bbox_inches.padded(0.01)
    assert page.contains(*used.min)
    assert page.contains(*used.max)
