import pytest

import rangewise as rw
from decisions_by_brute_force import GAMES, call_ev, random_table, spare_cards, text_of

TURN = "Qc Tc 4s 5d"
SPOT = rw.Spot({"hero": "QsJs", "villain": "AA, KJs"}).deal(TURN)
CALL = SPOT.decide("hero", pot=200, to_call=100)


def value(hero, villain):
    return 300 * rw.equity(hero, villain, board=TURN)[0].equity - 100


def test_the_four_values_of_a_call():
    values = CALL.showdown(hands={"villain": "AhAd"}, range="top_pair+", deal="Jd").analyze().showdown
    assert values.real_result == pytest.approx(200)
    assert values.sklansky_dollars == pytest.approx(300 * 5 / 44 - 100)
    assert values.g_bucks_range_vs_hand == pytest.approx(value("top_pair+", "AhAd"))
    assert values.g_bucks_hand_vs_range == pytest.approx(value("QsJs", "AA, KJs"))


def test_what_is_not_given_is_not_guessed():
    values = CALL.showdown(hands={"villain": "AhAd"}).analyze().showdown
    assert (values.real_result, values.g_bucks_range_vs_hand) == (None, None)
    values = CALL.showdown(range="top_pair+", result=-100).analyze().showdown
    assert (values.real_result, values.sklansky_dollars, values.g_bucks_range_vs_hand) == (-100, None, None)


def test_a_decider_who_holds_a_range_shows_the_hand_instead():
    spot = rw.Spot({"hero": "QJs, TT", "villain": "AA, KJs"}).deal(TURN).decide("hero", pot=200, to_call=100)
    values = spot.showdown(hands={"hero": "QsJs", "villain": "AhAd"}).analyze().showdown
    assert values.g_bucks_range_vs_hand == pytest.approx(value("QJs, TT", "AhAd"))
    assert values.g_bucks_hand_vs_range == pytest.approx(value("QsJs", "AA, KJs"))
    with pytest.raises(rw.RangewiseError, match="nothing can be valued"):
        spot.showdown(deal="2h").analyze()


def test_a_bet_is_valued_against_the_hands_that_call():
    spot = SPOT.decide("hero", pot=100, bet=100, calls="AA").showdown(hands={"villain": "KcJc"})
    analysis = spot.analyze()
    assert analysis.showdown.g_bucks_hand_vs_range == pytest.approx(value("QsJs", "AA"))
    assert analysis.notes == ("Showdown: villain showed KcJc, which the range rules out.",)


def test_a_whole_hands_money_is_valued_against_the_hands_that_call_only_if_the_bet_went_in():
    bet = SPOT.decide("hero", pot=100, bet=100, calls="AA")

    def values(player, each):
        money = {"player": player, "pot": 2 * each, "put_in": {"hero": each, "villain": each}}
        return bet.showdown(hands={"villain": "AhAd"}, **money).analyze().showdown

    assert values("hero", 150).g_bucks_hand_vs_range == pytest.approx(value("QsJs", "AA") - 50)
    assert values("villain", 150).g_bucks_range_vs_hand == pytest.approx(value("AA", "QsJs") - 50)
    assert values("hero", 50).g_bucks_hand_vs_range == pytest.approx((value("QsJs", "AA, KJs") + 100) / 3 - 50)


def test_a_whole_hands_money_needs_no_decision():
    money = {"player": "hero", "pot": 360, "put_in": {"hero": 200, "villain": 150}, "ante": 10}
    values = SPOT.showdown(hands={"villain": "AhAd"}, deal="2h", **money).analyze().showdown
    assert (values.put_in, values.final_pot, values.real_result) == (160, 310, -160)


@pytest.mark.parametrize("game", GAMES)
def test_values_with_side_pots_agree_with_brute_force(game):
    _, board, ranges = random_table(game, game, 3, hands=2)
    dead = spare_cards(game, board, ranges)
    hands = [{next(iter(weights)): 1} for weights in ranges]
    spot = rw.Spot(dict(zip("abc", map(text_of, ranges), strict=True)), game=game, dead=dead).deal(board)
    shown = {name: "".join(next(iter(hand))) for name, hand in zip("abc", hands, strict=True)}
    values = spot.decide("a", pot=12, to_call=8, put_in=[0, 3, 8]).showdown(hands=shown).analyze().showdown
    found = (values.sklansky_dollars, values.g_bucks_range_vs_hand, values.g_bucks_hand_vs_range)
    tables = (hands, [ranges[0], *hands[1:]], [hands[0], *ranges[1:]])
    assert found == pytest.approx([call_ev(table, board, game, 12, 8, [0, 3, 8], dead=dead) for table in tables])
