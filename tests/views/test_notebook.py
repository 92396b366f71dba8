import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from plotly.graph_objects import Figure

import rangewise as rw
from rangewise.views.notebook import html_of
from sample_hands import RIVER_CALL, good

GALFOND = Path(__file__).parents[2] / "examples" / "galfond.toml"


def deuces(**options):
    return rw.equity("22", "AA,KK,AK", **options)


VIEWS = {
    "range": (lambda: rw.Range("AA, KK:0.25"), "--fill:25.0%"),
    "empty range": (lambda: rw.Range("*!*", game="omaha"), "The range is empty."),
    "range with a note": (lambda: rw.Range("76s+"), "Note: "),
    "Omaha range": (lambda: rw.Range("AA", game="omaha"), "4,392"),
    "equity": (deuces, "62.57%"),
    "player": (lambda: deuces()[0], "37.43%"),
    "by hand": (lambda: deuces()[1].by_hand(), 'title="AKo: 47.35%"'),
    "by card": (lambda: rw.equity("AcKc", "QsQh", board="Qc 9c 4s 2d")[0].by_card(), 'title="Jc: 100.00%"'),
    "by card on the river": (lambda: deuces(board="Qc Tc 4s 5d 4h")[0].by_card(), "No card is to come."),
    "call": (lambda: rw.call("22", "AA,KK,AK", pot=133, to_call=70), "+5.98"),
    "bet": (lambda: rw.bet("22", "AA,KK,AK", pot=100, bet=50, calls="AA"), "17.78%"),
    "spot": (lambda: rw.Spot.read(GALFOND).analyze(), "-3,857"),
    "hits": (lambda: rw.hits("AcKc", board="Qc 9c 4s 2d"), "flush"),
    "flops": (lambda: rw.flops("AA", "KK", matching="(QcTc4)"), "Equity"),
    "hand": (lambda: good(RIVER_CALL), "rw-card"),
}


@pytest.mark.parametrize("name", VIEWS)
def test_ranges_and_results_draw_themselves_without_a_script(name):
    make, expected = VIEWS[name]
    style, _, body = make()._repr_html_().partition("</style>")
    assert style.startswith("<style>")
    assert expected in body
    assert "<script" not in body
    assert "data-figure" not in body  # a chart would stay blank


CHARTS = {"by hand": 1, "by card": 1, "spot": 3, "hits": 1, "flops": 1}


@pytest.mark.parametrize("name", VIEWS)
def test_charts_follow_the_html_as_small_plotly_figures(name, monkeypatch):
    shown = []
    ipython = SimpleNamespace(display=lambda *outputs, raw: shown.extend(outputs))
    monkeypatch.setitem(sys.modules, "IPython.display", ipython)
    thing = VIEWS[name][0]()
    thing._ipython_display_()
    assert shown[0] == {"text/plain": repr(thing), "text/html": thing._repr_html_()}
    figures = [Figure(output["application/vnd.plotly.v1+json"]) for output in shown[1:]]
    assert len(figures) == CHARTS.get(name, 0)
    assert all(figure.data and figure.layout.title.text for figure in figures)
    assert len(json.dumps(shown, allow_nan=False)) < 50_000


def test_a_grid_keeps_its_rows_without_its_style():
    assert [row.count("<td><div") for row in rw.Range("AA")._repr_html_().split("<tr>")[1:14]] == [13] * 13


def test_anything_else_keeps_its_repr():
    assert html_of(object()) is None


def test_a_view_is_found_by_type_and_not_by_name():
    class Opening(rw.Range):
        pass

    assert html_of(Opening("AA")) == html_of(rw.Range("AA"))
    assert html_of(type("Range", (), {})()) is None
