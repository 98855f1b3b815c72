import io
import warnings

import matplotlib
import pytest
from matplotlib.figure import Figure

import bgtools
from bgtools import plots
from tests.support import CLUB, OPENING, transcript, write

CHARTS = [getattr(plots, name) for name in plots.__all__]


def drawn(chart, matches, analysis):
    figure = Figure(layout="constrained")
    ax = figure.add_subplot()
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph is a warning
        assert chart(matches.dice() if chart is plots.dice_map else analysis, ax=ax) is ax
        figure.savefig(io.BytesIO())
    return ax


@pytest.mark.parametrize("chart", CHARTS)
def test_names_stay_text_and_settings_stay_untouched(club, chart):
    settings = dict(matplotlib.rcParams)
    ax = drawn(chart, bgtools.load(CLUB), club.with_aliases({"Bo Blot": "山田 $\\bad{$"}))
    assert chart is plots.dice_map or "山田" in ax.get_title("left") + ax.get_ylabel()
    assert ax.get_xlabel()
    assert dict(matplotlib.rcParams) == settings


@pytest.mark.parametrize("chart", CHARTS)
@pytest.mark.parametrize(
    "text",
    [transcript(*OPENING), transcript(*OPENING, length=0), transcript(*OPENING, length=30), transcript()],
    ids=range(4),
)
def test_scant_data_still_gives_a_titled_chart(tmp_path, chart, text):
    matches = bgtools.load(write(tmp_path / "a.mat", text))
    assert drawn(chart, matches, matches.analyze("quick")).get_title("left")


def test_the_course_runs_from_even_to_the_result(club):
    first, ax = club.matches.iloc[0], plots.match_course(club, Figure().add_subplot())
    chances = ax.lines[0].get_ydata()
    assert (chances[0], chances[-1]) == (pytest.approx(50, abs=4), 100 * (first["winner"] == first["left"]))
    assert ax.get_title("left").startswith(first["left"] + (" won" if first["winner"] == first["left"] else " lost"))


def test_the_course_has_a_cross_of_its_own_for_each_blunder():
    text = transcript("1) 31: 6/3 6/5 | Doubles => 2", "2) Drops |")
    analysis = bgtools.loads(text).analyze("quick", jobs=1)
    ax = plots.match_course(analysis, Figure().add_subplot())
    crosses = {tuple(at) for marks in ax.collections if "blunder" in marks.get_label() for at in marks.get_offsets()}
    assert len(crosses) == analysis.players["blunders"].sum() == 3


def test_the_map_of_scores_asks_for_no_font_that_is_missing(caplog):
    explanation = bgtools.Position("XGID=--A--A------------------a-:0:0:1:00:0:0:0:5:10").explain(depth="quick")
    explanation.draw(Figure()).savefig(io.BytesIO())
    assert "findfont" not in caplog.text


def test_luck_and_skill_end_at_the_players_totals(club):
    lines = {
        line.get_label(): line.get_ydata()[-1] for line in plots.luck_and_skill(club, Figure().add_subplot()).lines
    }
    assert (lines["luck"], lines["skill"]) == pytest.approx(tuple(100 * club.players.loc[0, ["net_luck", "net_skill"]]))


def test_the_trend_states_its_finding(club):
    assert plots.pr_trend(club, "Bo Blot", Figure().add_subplot()).get_title("left").startswith("Bo Blot is improving")


@pytest.mark.parametrize(
    "chart",
    [plots.error_sizes, plots.losses_by_kind, plots.leaks_against_peers, plots.pr_trend, plots.cube_errors_by_score],
)
def test_a_chart_says_whom_it_chose_and_refuses_unknown_names(club, chart):
    def texts(player):
        return " ".join(text.get_text() for text in chart(club, player, Figure().add_subplot()).texts)

    assert "Bo Blot has the most decisions" in texts(None)
    assert "most decisions" not in texts("Bo Blot")
    with pytest.raises(bgtools.BgtoolsError, match="did you mean 'Bo Blot'"):
        texts("bo blott")


def test_the_dice_map_suggests_the_nearest_name():
    with pytest.raises(bgtools.BgtoolsError, match="did you mean 'Bo Blot'"):
        plots.dice_map(bgtools.load(CLUB).dice(player="Bo Blot"), "Bo Blott", Figure().add_subplot())


def test_losses_are_split_by_plan_and_add_up_to_the_pr(club):
    ax = plots.losses_by_kind(club, "Bo Blot", Figure().add_subplot())
    plans = set(club.decisions.query("player == 'Bo Blot'")["plan"])
    assert {label.get_text() for label in ax.get_yticklabels()} == plans
    pr = club.standings().set_index("player").loc["Bo Blot", "pr"]
    assert sum(bar.get_width() for bar in ax.patches) == pytest.approx(pr)
