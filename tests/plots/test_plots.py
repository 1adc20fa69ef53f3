import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text

import stack5_widget as s5
from stack5_widget import plots
from stack5_widget.picture import palette
from tests.widget.remote import Remote

NAME = r"$\broken{$ <b>"
GAME = s5.Game(
    s5.Rules(9, 7),
    "a5-a6 i7-i6 b5-b4 a5-b5 c5-c6 i1-i2 d5-d4 g1-g2 a1-a2 e4-e5",
    {"Crosses": NAME, "Result": "1-0"},
)
TINY = s5.Rules(3, 3, 9, 3)
NAMED_ROWS = ("class_heat_map", "insights", "openings", "shapes", "wrong_answers")  # rows or boards are named


@pytest.fixture(scope="module")
def data():
    review = s5.review(s5.Game(moves="a5-a6 i9-i8 b5-b4 g9-g8 c5-c6 i1-i2 d5-d4 g1-g2 a9-a8"), nodes=2_000)
    review.game.tags["Crosses"] = NAME
    stats = s5.tree_stats(TINY, depth=2, samples=500, seed=1)
    analysis = s5.Engine().analyse(GAME.position, nodes=5_000, lines=None)
    week = s5.Assignment("Week 2", [s5.lessons()[2]])
    board = Remote(s5.learn(week, name="Team A"))
    board.lay("a2-b2")
    code = board.widget.progress.to_code(week)
    return {
        **dict.fromkeys(["class_heat_map", "wrong_answers"], s5.gradebook([code], assignment=week)),
        **dict.fromkeys(["heights", "stacks", "growth", "diagrams"], GAME),
        **dict.fromkeys(["branching", "nodes", "outcomes", "lengths"], stats),
        **dict.fromkeys(["search_tree", "move_quality"], analysis),
        "mean_heights": [GAME, s5.Game(GAME.rules)],
        "cells": GAME.position.heights,
        "openings": [GAME],
        "shapes": s5.shapes(s5.match(1, 1, 6, seed=1, progress=False), before_end=1),
        "winning_chance": review,
        "insights": s5.insights(review),
    }


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def drawn(ax):
    """Every text in the figure, once it has really been rendered."""
    ax.figure.savefig(io.BytesIO(), format="png", dpi=30)
    return [text.get_text() for text in ax.figure.findobj(Text)]


@pytest.mark.parametrize("name", plots.__all__)
def test_each_plot_draws_on_the_axes_it_is_given_in_both_languages(data, name):
    ax = Figure().add_subplot(projection="3d" if name == "stacks" else None)
    assert getattr(plots, name)(data[name], ax=ax) is ax
    assert plt.get_fignums() == []
    assert ax.get_title()
    assert name == "diagrams" or (ax.get_xlabel() and (ax.get_ylabel() or name in NAMED_ROWS))
    assert getattr(plots, name)(data[name], lang="de").get_title() in set(drawn(plt.gcf().axes[0])) - set(
        drawn(ax)
    )


@pytest.mark.parametrize("name", plots.__all__)
def test_each_plot_names_what_it_takes(name):
    with pytest.raises(TypeError, match="42"):
        getattr(plots, name)(42)


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning", "ignore::DeprecationWarning")
def test_nothing_to_show_is_no_error():
    over = s5.tree_stats(s5.Game(s5.Rules(tiles=1), ["a1-a2"]), depth=2, samples=2)
    empty_review = s5.review(s5.Game())
    for plot in (plots.mean_heights, plots.outcomes, plots.lengths):
        assert "No games" in drawn(plot([]))
    assert "No games" in drawn(plots.outcomes([s5.Game(moves=["a1-a2"])]))
    for plot, source in [
        *((plot, s5.Game()) for plot in (plots.heights, plots.stacks, plots.growth, plots.diagrams)),
        *((plot, over) for plot in (plots.branching, plots.nodes, plots.outcomes, plots.lengths)),
        *((plot, empty_review) for plot in (plots.winning_chance, plots.diagrams)),
        (plots.insights, s5.insights([])),
        (plots.shapes, s5.shapes([])),
        *((plots.openings, games) for games in ([], [s5.Game(moves=["a1-a2"])])),
    ]:
        assert any(drawn(plot(source)))


def test_heat_maps_have_rank_1_at_the_bottom(data):
    ax = plots.heights(GAME.position)
    assert np.array_equal(ax.images[0].get_array(), GAME.position.heights)
    assert ax.get_ylim() == (-0.5, 6.5)
    assert len(ax.patches) == (GAME.position.symbols == 2).sum()
    assert np.array_equal(
        plots.mean_heights(data["mean_heights"]).images[0].get_array(), GAME.position.heights / 2
    )


def test_mixed_board_sizes_show_the_commonest_and_say_so():
    with pytest.warns(UserWarning, match="the 2 on 9x7, and leaves out 1"):
        ax = plots.mean_heights([s5.Game(), GAME, GAME])
    assert ax.images[0].get_array().shape == (7, 9)


@pytest.mark.parametrize("azimuth", [-70, 20, 110, 200])
def test_stacks_show_their_symbols_from_every_side(azimuth):
    figure, (_, flat) = plt.subplots(1, 2, figsize=(8, 4))
    ax = plots.stacks(s5.Position(TINY).play("a1-a2", "b2-b1", "a1-b1"), flat)
    assert (ax.name, len(figure.axes), ax.get_subplotspec().num1) == ("3d", 2, 1)
    ax.view_init(50, azimuth)
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[..., :3] / 255
    for colour in (palette.CROSS, palette.RING):
        assert np.isclose(pixels, to_rgb(colour), atol=0.01).all(axis=2).sum() > 150


def test_outcomes_and_lengths_count_only_finished_games():
    games = [GAME, GAME, s5.Game(moves=["a1-a2"], tags={"Result": "0-1"}), s5.Game()]
    assert [bar.get_height() for bar in plots.outcomes(games).patches] == pytest.approx([2 / 3, 0, 1 / 3])
    bars = {round(bar.get_center()[0]): bar.get_height() for bar in plots.lengths(games).patches}
    assert bars == pytest.approx({10: 2 / 3, 1: 1 / 3})


def test_trees_can_be_compared_on_one_axes(data):
    ax = plots.branching(
        s5.tree_stats(s5.Rules(5, 5), samples=50), plots.branching(data["nodes"]), label=NAME
    )
    first, second = (line for line in ax.lines if line.get_gid() == "tree")
    assert (first.get_ydata()[0], second.get_ydata()[0]) == (24, 80)
    assert first.get_linestyle() != second.get_linestyle()
    assert NAME in drawn(ax)


def test_the_graph_marks_each_error_and_shows_names_as_text(data):
    review = data["winning_chance"]
    ax = plots.winning_chance(review)
    assert list(ax.lines[0].get_ydata()) == review.chances
    marked = sorted(ply for line in ax.lines if line.get_marker() != "None" for ply in line.get_xdata())
    assert marked == [ply.ply for ply in review.plies if ply.label] != []
    assert f"× {NAME} ahead" in drawn(ax)


def test_move_quality_shows_the_best_move_for_each_cell(data):
    analysis = data["move_quality"]
    shown = plots.move_quality(analysis).images[0].get_array()
    for line in analysis.lines:
        best = max(other.chance for other in analysis.lines if other.move.cross == line.move.cross)
        assert shown[line.move.cross.rank, line.move.cross.file] == pytest.approx(100 * best)
    assert shown.count() == len({line.move.cross for line in analysis.lines})


def test_the_search_tree_branches_where_it_has_an_analysis():
    engine, root = s5.Engine(), s5.Position().play("e5-f5")
    top = engine.analyse(root, nodes=2_000, lines=2)
    below = engine.analyse(root.play(top.lines[1].move), nodes=2_000, lines=3)
    texts = drawn(plots.search_tree([top, below], plies=2))
    assert all(f"○ {line.move}\n{line.chance:.0%}" in texts for line in top.lines)
    assert all(f"× {line.move}\n{1 - line.chance:.0%}" in texts for line in below.lines)


def test_a_sheet_has_an_inset_for_each_diagram(data):
    ax = plots.diagrams(GAME, plies=[0, 4, 10], columns=2)
    assert [inset.texts[0].get_text() for inset in ax.child_axes] == ["Start", "2... a5-b5", "5... e4-e5"]
    assert any("a9-a8" in text and "→" in text for text in drawn(plots.diagrams(data["winning_chance"])))
    with pytest.raises(ValueError, match="from 0 to 10"):
        plots.diagrams(GAME, plies=[11])


def test_half_an_emoji_in_a_name_breaks_no_plot():
    game = s5.Game(moves=["e5-f5"], tags={"Crosses": "Team \ud83d"})
    ax = plots.diagrams(game)
    ax.figure.canvas.draw()
    assert "Team ?" in ax.get_title(loc="left") + ax.get_title()


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_legend_of_growth_is_in_a_small_figure_and_off_its_data(layout, lang):
    figure = Figure((3.5, 2.5), layout=layout)
    ax = plots.growth(s5.sample_games()[:20], figure.add_subplot(), lang=lang)
    figure.savefig(io.BytesIO())
    legend = ax.get_legend().get_window_extent()
    assert ax.bbox.x1 <= legend.x0 < legend.x1 <= figure.bbox.x1
    assert figure.bbox.y0 <= legend.y0 < legend.y1 <= figure.bbox.y1


@pytest.mark.parametrize("name", ["winning_chance", "move_quality", "search_tree", "lengths"])
def test_titles_and_legends_stay_inside_a_small_figure(data, name):
    figure = Figure((4, 3), layout="constrained")
    ax = getattr(plots, name)(data[name], figure.add_subplot())
    figure.savefig(io.BytesIO())
    for part in filter(None, [ax.title, ax.get_legend()]):
        box = part.get_window_extent()
        assert figure.bbox.x0 <= box.x0 < box.x1 <= figure.bbox.x1


def test_german_plots_write_a_decimal_comma():
    games = [GAME, s5.Game(GAME.rules, "a1-a2", {"Result": "0-1"})]
    texts = {
        text.get_text()
        for plot in (plots.outcomes, plots.lengths, plots.mean_heights)
        for text in plot(games, Figure().add_subplot(), lang="de").findobj(Text)
    }
    assert {"50,0%", "Mittel 5,5", "0,5"} <= texts


def test_small_shares_of_mistakes_get_a_decimal_comma(data):
    ax = plots.insights(data["insights"], Figure().add_subplot(), lang="de")
    assert [ax.xaxis.get_major_formatter()(share) for share in (0.005, 0.3)] == ["0,5%", "30%"]
