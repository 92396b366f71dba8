import pytest

import brute_force
from sample_hands import RIVER_CALL, SIDE_POT, TURN_SHOVE, changed, good, stars

BLINDS = "Bob: posts small blind $1; Cy: posts big blind $2; *** HOLE CARDS ***"


def equities(hands, board, game="holdem", seats=None):
    ranges = [{brute_force.split(hand): 1} for hand in hands]
    return [seat["equity"] for seat in brute_force.equity(ranges, brute_force.split(board), game=game, seats=seats)]


def test_equity_on_the_turn_times_the_raked_pot():
    hand = good(TURN_SHOVE)
    assert hand.all_in_adjusted() == pytest.approx(35 / 44 * 11.25 - 6)  # nine hearts lose
    assert hand.all_in_adjusted("9f3a") == pytest.approx(9 / 44 * 11.25 - 6)


def test_a_cash_out_or_a_second_run_changes_only_the_real_result():
    cashed_out = changed(TURN_SHOVE, ("*** SUMMARY", "Hero cashed out the hand for $8.86\n*** SUMMARY"))
    twice = changed(TURN_SHOVE, ("*** SHOWDOWN", "*** SECOND RIVER *** [Kh 8h 2c 3s] [9h]\n*** SHOWDOWN"))
    assert good(cashed_out).all_in_adjusted() == good(twice).all_in_adjusted() == good(TURN_SHOVE).all_in_adjusted()


def test_side_pots_are_shared_among_their_own_players_while_every_hand_blocks():
    hand, cards = good(SIDE_POT), ["AcKc", "JcJd", "QsQh"]
    main, side = equities(cards, "9c7c2d"), equities(cards, "9c7c2d", seats=[1, 2])
    for seat, (name, put_in) in enumerate([("Short", 16), ("Deep", 106), ("Hero", 106)]):
        assert hand.all_in_adjusted(name) == pytest.approx((main[seat] * 64 + side[seat] * 190) * 251 / 254 - put_in)
    assert hand.all_in_adjusted("Folder") == -26


@pytest.mark.parametrize(
    "text",
    [RIVER_CALL, changed(TURN_SHOVE, ("9f3a: shows [Qh Jh] (King High)\n", ""), ("showed [Qh Jh] and won", "won"))],
    ids=["no all-in", "a hand not shown"],
)
def test_otherwise_it_is_the_real_result(text):
    hand = good(text)
    assert hand.all_in_adjusted() == float(hand.player().result)


@pytest.mark.parametrize(
    ("turn", "river", "paid", "main_board", "side_board", "side_pot"),
    [
        ("Bob: bets $40 and is all-in; Cy: calls $40", "", 116, "Kh8h2c", "Kh8h2c3s", 80),
        ("Bob: checks; Cy: checks", "Bob: bets $5; Cy: calls $5", 46, "Kh8h2c", "Kh8h2c3s4h", 10),
    ],
    ids=["a later all-in", "played to the river"],
)
def test_each_pot_is_valued_when_its_own_money_went_in(turn, river, paid, main_board, side_board, side_pot):
    body = f"""{BLINDS}; Ann: calls $2; Bob: calls $1; Cy: checks; *** FLOP *** [Kh 8h 2c]; Bob: bets $10; Cy: calls $10
        Ann: calls $10 and is all-in; *** TURN *** [3s]; {turn}; *** RIVER *** [4h]; {river}; Ann: shows [As Ad]
        Bob: shows [Qh Jh]; Cy: shows [Ks Qd]; Bob collected ${paid} from pot; *** SUMMARY ***; Total pot ${paid}"""
    hand, cards = good(stars(body, {"Ann": "$12", "Bob": "$52", "Cy": "$90"})), ["AsAd", "QhJh", "KsQd"]
    main, side = equities(cards, main_board), equities(cards, side_board, seats=[1, 2])
    assert hand.all_in_adjusted("Ann") == pytest.approx(main[0] * 36 - 12)
    assert hand.all_in_adjusted("Bob") == pytest.approx(main[1] * 36 + side[1] * side_pot - 12 - side_pot / 2)


def test_a_later_fold_moves_the_valuation_to_its_street():
    body = f"""{BLINDS}; Ann: raises $8 to $10 and is all-in; Bob: calls $9; Cy: calls $8; *** FLOP *** [Kh 8h 2c]
        *** TURN *** [3s]; Bob: bets $20; Cy: folds; Uncalled bet ($20) returned to Bob; *** RIVER *** [4h]
        Ann: shows [As Ad]; Bob: shows [Qh Jh]; Bob collected $30 from pot; *** SUMMARY ***; Total pot $30"""
    hand = good(stars(body, {"Ann": "$10", "Bob": "$90", "Cy": "$90"}))
    assert hand.all_in_adjusted("Ann") == pytest.approx(35 / 44 * 30 - 10)


@pytest.mark.parametrize(
    ("heading", "game", "hands", "board"),
    [
        ("6+ Hold'em", "shortdeck", ["9s9d", "JhTh"], "9h 8c 6h Kd"),
        ("Omaha Hi/Lo", "omaha-hilo", ["As2sKdKc", "Ah3h4dQc"], "Kh 8h 7c Td"),
        ("6 Card Omaha", "omaha6", ["As2sKdKc9d9c", "Ah3h4dQcJc5s"], "Kh 8h 7c 6d"),
    ],
)
def test_other_games(heading, game, hands, board):
    shows = "; ".join(f"{name}: shows [{hand}]" for name, hand in zip(("Bob", "Cy"), hands, strict=True))
    body = f"""{BLINDS}; Bob: calls $1; Cy: checks; *** FLOP *** [{board[:8]}]; *** TURN *** [{board[9:]}]
        Cy: bets $48 and is all-in; Bob: calls $48 and is all-in; *** RIVER *** [Qd]; {shows}
        Bob collected $100 from pot; *** SUMMARY ***; Total pot $100"""
    hand = good(stars(body, {"Bob": "$50", "Cy": "$50"}, f"{heading} ($1/$2)"))
    assert hand.all_in_adjusted("Bob") == pytest.approx(equities(hands, board, game)[0] * 100 - 50)
