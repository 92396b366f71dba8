"""Equities and batches as pandas tables."""

import sys

import pytest

import rangewise as rw


def test_an_equity_and_its_breakdowns():
    result = rw.equity("AA, 76s:0.5", "AK", board="Qc Tc 4s")
    players, hands, cards = result.to_frame(), result[0].by_hand().to_frame(), result[0].by_card().to_frame()
    assert (list(players.player), list(players.equity)) == ([1, 2], [player.equity for player in result])
    assert list(zip(hands.hand, hands.equity, strict=True)) == list(result[0].by_hand().items())
    assert hands.set_index("hand").weight["7s6s"] == 0.5
    assert hands.chance @ hands.equity == pytest.approx(result[0].equity)
    assert list(zip(cards.card, cards.equity, strict=True)) == list(result[0].by_card().items())


def test_a_table_with_no_rows_keeps_its_columns():
    cards = rw.equity("AA", "KK", board="Qc Tc 4s 2d 3h")[0].by_card().to_frame()
    assert (list(cards), len(cards)) == (["card", "equity", "stderr"], 0)


def test_a_batch_gives_the_answers_that_remain():
    players = [["22", "33"], ["AA", "KK"], ["AA", "K?"], ["AA", "KK", "QQ"]]
    answers = rw.batch({"ranges": ranges, "board": "2c 7d 9h"} for ranges in players)
    assert next(answers).id == 1
    frame = answers.to_frame()
    assert (list(frame.id), list(frame.error.notna())) == ([2, 3, 4], [False, True, False])
    assert frame.equity_2[0] == rw.equity("AA", "KK", board="2c 7d 9h")[1].equity
    assert list(frame.equity_3.notna()) == [False, False, True]


def test_a_closed_batch_gives_no_more():
    answers = rw.batch([{"ranges": ["AA", "KK"]}] * 3)
    next(answers)
    answers.close()
    assert list(answers) == []


def test_without_pandas_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        rw.equity("AA", "KK").to_frame()
