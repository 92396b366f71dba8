import re

import numpy as np
import pytest
from plotly.graph_objects import Figure

import rangewise as rw
from rangewise.cards.deck import parse_cards
from rangewise.cards.grid import grid_cells
from rangewise.engine.breakdowns import best_and_worst, cell_equities
from rangewise.views import charts, html
from rangewise.views.html import chart_html, page_html, section_html
from rangewise.views.terminal import PlainTable

MARKUP = '</script><img src=x onerror="alert(1)">'


def test_the_grid_fills_each_cell_to_its_weight_and_writes_it():
    grid = html.grid_html(grid_cells(rw.Range("AA, KK:0.25, QcJc").hand_weights, parse_cards("Qc")))
    assert len(re.findall('class="rw-(in|out|blocked)"', grid)) == 169
    assert re.search(r"--fill:100\.0%[^>]*>AA</div>", grid)
    assert re.search(r"--fill:25\.0%[^>]*>KK <small>25%</small>", grid)
    assert re.findall(r'rw-blocked"[^>]*>(\w+)', grid) == ["QJs"]


def test_suits_have_four_colours_and_their_symbols():
    cards = re.findall(r"color:([^\"]+)\">(..)<", html.cards_html("As Kh Qd Jc"))
    assert [name for _, name in cards] == ["A♠", "K♥", "Q♦", "J♣"]
    assert len({colour for colour, _ in cards}) == 4


def test_users_text_stays_text_on_a_page():
    chart = charts.distribution_chart([(MARKUP, np.array([0.5]), np.array([1.0]))])
    table = html.table_html(PlainTable([MARKUP], [[MARKUP]]))
    parts = table, html.notes_html([MARKUP]), html.setting_html(MARKUP, MARKUP), chart_html(chart)
    assert "<img" not in page_html(MARKUP, section_html(MARKUP, *parts)).partition("<script>")[0]
    assert "<" not in chart["data"][0]["name"]


def test_a_page_without_a_chart_has_no_script():
    assert "<script" not in page_html("Title", html.paragraph('<div class="rw-chart" data-figure="'))


def test_plotly_accepts_every_chart():
    curves = charts.distribution_chart([("a", np.array([0.2, 0.9]), np.array([3.0, 1.0]))])
    assert (Figure(curves).data[0].x, Figure(curves).data[0].y) == ((0, 0.25, 1), (0.9, 0.2, 0.2))
    assert Figure(charts.hands_chart({"22": 0.3, "AA": 0.8}, 0.5)).data[0].x == ("AA", "22")
    by_suit = {trace.name: trace.y for trace in Figure(charts.cards_chart({"As": 0.3, "2c": 0.8}, 0.5)).data}
    assert by_suit == {"spades": (0.3,), "hearts": (), "diamonds": (), "clubs": (0.8,)}


def test_a_curve_of_very_many_hands_is_thinned_but_keeps_its_area():
    equities, chances = np.random.default_rng(1).random((2, 200_000)) ** 2
    curve = charts.distribution_chart([("a", equities, chances)])["data"][0]
    assert len(curve["x"]) < 2000
    assert np.diff(curve["x"]) @ curve["y"][:-1] == pytest.approx(np.average(equities, weights=chances), abs=1e-4)


def test_a_cell_of_the_heat_map_is_the_equity_of_its_hands_as_a_range():
    villain, board = "AcQh, KcKd, 77:0.3", "Qc Tc 4s"
    cells = cell_equities(rw.equity("AsKs, AcKc:0.5, AhKh:0.1, KK", villain, board=board)[0].by_hand())
    assert cells == {
        "AKs": pytest.approx(rw.equity("AsKs, AcKc:0.5, AhKh:0.1", villain, board=board)[0].equity),
        "KK": pytest.approx(rw.equity("KK", villain, board=board)[0].equity),
    }


def test_the_best_and_worst_of_a_large_range_are_its_extremes():
    by_hand = rw.equity("JT98", "AsAhKsKh", game="omaha", board="Qc Tc 4s 2d")[0].by_hand()
    best, worst = best_and_worst(by_hand, 6)
    ordered = sorted(by_hand.values(), reverse=True)
    assert [hand.equity for hand in best + worst] == pytest.approx(ordered[:3] + ordered[-3:])
    assert all(by_hand[hand.name] == hand.equity for hand in best + worst)
