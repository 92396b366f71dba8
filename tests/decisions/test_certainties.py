"""What is certain is exactly 1 and what is impossible exactly 0, whatever rounding the weights bring."""

import random

import pytest

import rangewise as rw

SEEDS = range(8)
LOCKS = [
    ("holdem", "Ks Qd 2c 7h 3d", ["KK,QQ", "AK,AQ,JT,55,KJ,QJ"]),
    ("holdem", "Ks Qd 2c 7h 3d", ["KK,QQ", "AK,AQ,JT,55", "44,65,AJ"]),
    ("holdem", "Ks Kd 2c 7h", ["KK", "22+,AK,QJ", "AQ,T9,55", "A9,88"]),
    ("omaha-hilo", "Ks Kd 9c 9h", ["KKQ,KK8", "AQJ,QQ2,T87"]),
]


def weighted(texts, seed):
    draw = random.Random(seed)
    return [",".join(f"{term}:{draw.choice([0.1, 0.13, 0.3, 0.7])}" for term in text.split(",")) for text in texts]


@pytest.mark.parametrize("options", [{"method": "exact"}, {"method": "sample", "error": 0.02}])
@pytest.mark.parametrize(("game", "board", "texts"), LOCKS)
def test_a_range_that_cannot_lose_has_all_the_equity(game, board, texts, options):
    for seed in SEEDS:
        winner, *losers = rw.equity(*weighted(texts, seed), board=board, game=game, seed=seed, **options)
        assert {winner.equity, winner.win, *winner.by_hand().values()} == {1}
        assert {figure for each in losers for figure in (each.equity, each.win, each.tie, winner.tie)} == {0}
    assert set(losers[0].by_hand().values()) == {0}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bet_that_cannot_lose_and_is_always_called(seed):
    _, board, texts = LOCKS[0]
    bet = rw.bet(*weighted(texts, seed), board=board, pot=133, bet=70, calls="*")
    assert (bet.equity, bet.equity_when_called, bet.fold_rate, bet.by_hand().share) == (1, 1, 0, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_holding_that_every_deal_has(seed):
    river = rw.hits(*weighted(["55,88,JJ"], seed), method="sample", trials=10, seed=seed).river
    assert (river["pocket_pair"], river.other["pocket_pair"], river["nothing+"]) == (1, 1, 1)
    assert rw.hits(*weighted(LOCKS[2][2][:2], seed), board=LOCKS[2][1]).distribution.equity == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flop_report_adds_up_to_one(seed):
    report = rw.flops(*weighted(["AA,KK,55", "AK,QJs"], seed), matching="KQJ,552", holdings=["pocket_pair"])
    figures = [report, *report.rows, *(each for kind in report.textures.values() for each in kind.values())]
    assert {each.holdings["pocket_pair"] for each in figures} == {(1, 0)}
    assert report.weight == 1
