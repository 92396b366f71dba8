import pytest

import brute_force
import rangewise as rw
from decisions_by_brute_force import GAMES, bet_figures, call_ev, random_table, text_of

RIVER = "Kh 9h 4c 2s 2d"
POLAR = "AA, QhJh, JhTh, QhTh"


def can_be_dealt(hand, others, board, game):
    return any(True for _ in brute_force.deals([{hand: 1}, *others], [board], (), game))


@pytest.mark.parametrize("game", GAMES)
def test_each_hands_call_agrees_with_brute_force(game):
    _, board, (own, *others) = random_table(game, game, 3, hands=3)
    money = {"pot": 15, "to_call": 6, "put_in": [1, 3, 7]}
    gains = rw.call(*map(text_of, [own, *others]), board=board, game=game, **money).by_hand()
    dealt = [hand for hand in own if can_be_dealt(hand, others, board, game)]
    wanted = {"".join(hand): call_ev([{hand: 1}, *others], board, game, **money) for hand in dealt}
    assert len(gains) == len(wanted)
    assert {hand: gains[hand] for hand in wanted} == pytest.approx(wanted)
    assert {hand for hand in wanted if hand in gains.range} == {hand for hand, ev in wanted.items() if ev > 1e-9}


@pytest.mark.parametrize("game", GAMES)
def test_each_hands_bet_agrees_with_brute_force(game):
    _, board, (own, other) = random_table(game, game, 2)
    calls = dict.fromkeys(list(other)[1:], 0.6)
    decision = rw.bet(text_of(own), text_of(other), board=board, game=game, pot=10, bet=7, calls=text_of(calls))
    for hand in (hand for hand in own if can_be_dealt(hand, [other], board, game)):
        wanted = bet_figures([{hand: 1}, other], board, game, 10, 7, calls)
        assert decision.by_hand()["".join(hand)] == pytest.approx(wanted["ev"] - wanted["check_ev"], abs=1e-9)


def test_calling_with_the_right_hands_is_worth_their_chance_times_their_value():
    gains = rw.call("9s9d:0.5, 3s3d, 3h3c", "AA", board=RIVER, pot=200, to_call=100).by_hand()
    assert next(iter(gains)) == "9s9d"
    assert gains.range == rw.Range("9s9d:0.5")
    assert (gains.share, gains.gain) == pytest.approx((0.2, 40))


def test_the_worst_bluff_catcher_blocks_the_bluffs_and_the_best_blocks_the_value():
    [blockers] = rw.call("AsKs, KsQh, KsQs", POLAR, board=RIVER, pot=300, to_call=100).by_hand().blockers
    assert (blockers.hands, blockers.best, blockers.worst) == (3, "AsKs", "KsQh")
    assert (blockers.best_gain, blockers.worst_gain) == pytest.approx((400 * 3 / 6 - 100, 400 / 7 - 100))


def test_hands_of_different_strength_are_not_compared_as_blockers():
    assert rw.call("9s9d, KsQs, 3s3d", f"{POLAR}, 55", board=RIVER, pot=300, to_call=100).by_hand().blockers == ()


def test_a_low_is_part_of_strength():
    question = {"board": "Kh 8h 4c 2s Td", "game": "omaha-hilo", "pot": 300, "to_call": 100}
    assert rw.call("KsKdAs3s, KsKdQsQd", "7s6s9d9c, TsTh5d6d", **question).by_hand().blockers == ()


def test_before_the_river_a_draw_is_not_a_blocker():
    question = {"board": "Kh 9h 4c 2s", "pot": 300, "to_call": 100}
    assert rw.call("QhJh, QdJd", "KsKd", **question).by_hand().blockers == ()
    [blockers] = rw.call("QdJd, QsJs", "KsKd, QsTs", **question).by_hand().blockers
    assert (blockers.best, blockers.worst) == ("QdJd", "QsJs")


def test_a_hand_outside_the_range_is_a_missing_key():
    gains = rw.call("KQs", POLAR, board=RIVER, pot=300, to_call=100).by_hand()
    assert ("KsQs" in gains, "KhQh" in gains, "AsAd" in gains, "nonsense" in gains) == (True, False, False, False)


def test_sampled_hands_have_errors_and_no_inflated_total():
    options = {"method": "sample", "trials": 20_000, "seed": 3}
    gains = rw.call("KQs, 55", "AA, QJs", board="Kh 9h 4c", pot=300, to_call=100, **options).by_hand()
    assert (gains.exact, gains.gain) == (False, None)
    assert gains.stderr("KsQs") > 0
