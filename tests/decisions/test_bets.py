import pytest

import rangewise as rw
from decisions_by_brute_force import GAMES, bet_figures, random_table, text_of

RIVER = "Ac Td 8s 3d 2c"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("owed", [0, 4])
def test_bets_and_raises_agree_with_brute_force(game, owed):
    for seed in range(3):
        rng, board, ranges = random_table(f"{game} {owed} {seed}", game, 2)
        calls = {hand: rng.choice([1, 0.3]) for hand in rng.sample(list(ranges[1]), 2)}
        money = {"pot": rng.randint(10, 20), "bet": rng.randint(5, 30), "rake": rng.choice([0, 0.05])}
        found = rw.bet(
            *map(text_of, ranges), board=board, game=game, calls=text_of(calls), put_in=[1, 1 + owed], **money
        )
        wanted = bet_figures(ranges, board, game, calls=calls, owed=owed, **money)
        assert {key: getattr(found, key) for key in wanted} == pytest.approx(wanted)
        assert found.gain == pytest.approx(wanted["ev"] - max(wanted["check_ev"], 0))


def test_a_pure_bluff_needs_the_bets_share_of_the_pot_in_folds():
    decision = rw.bet("6h5h", "AA, KQ", board=RIVER, pot=100, bet=75, calls="set")
    assert decision.fold_rate == pytest.approx(16 / 19)
    assert decision.required_fold_rate == decision.zero_ev_fold_rate == pytest.approx(75 / 175)
    assert (decision.action, decision.equity_when_called, decision.check_ev) == ("bet", 0, 0)


def test_our_cards_change_how_often_they_fold():
    assert rw.bet("Ah5h", "AA, KQ", board=RIVER, pot=100, bet=75, calls="AA").fold_rate == pytest.approx(16 / 17)


def test_the_required_fold_rate_matches_checking():
    decision = rw.bet("Jc9c", "AQ, 77, 65s", board="Qc Tc 4s 2d", pot=100, bet=200, calls="AQ")
    rate = decision.required_fold_rate
    assert rate * 100 + (1 - rate) * decision.ev_when_called == pytest.approx(decision.check_ev)
    assert 0 < decision.zero_ev_fold_rate < rate


def test_a_bet_that_folds_out_only_worse_hands_is_a_check():
    assert rw.bet("KhKd", "AA, KQ", board=RIVER, pot=100, bet=75, calls="AA").action == "check"


@pytest.mark.parametrize(("hand", "action"), [("KhKd", "call"), ("6h5h", "fold")])
def test_a_bad_raise_gives_way_to_the_better_of_calling_and_folding(hand, action):
    assert rw.bet(hand, "AA, KQ:0.1", board=RIVER, pot=100, put_in=[0, 5], bet=900, calls="AA").action == action


def test_when_no_hand_calls_the_bet_wins_the_pot_with_a_note():
    decision = rw.bet("AhAd", "AsKs, KQ", board=RIVER, pot=100, bet=75, calls="AA")
    assert (decision.ev, decision.fold_rate, decision.equity_when_called) == (pytest.approx(100), 1, None)
    assert "No hand" in decision.notes[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bet": 0}, "bet must be more than 0"),
        ({"put_in": [0, 75]}, "would only call"),
        ({"put_in": [20, 10]}, "more in the pot than the opponent"),
        ({"calls": "AAA"}, "^calls: "),
        ({"calls": None}, "^calls: "),
    ],
)
def test_bad_bets_are_refused(changes, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rw.bet("6h5h", "AA, KQ", **{"board": RIVER, "pot": 100, "bet": 75, "calls": "AA"} | changes)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_sampling_leaves_the_fold_rate_exact(game):
    _, board, (own, other) = random_table(game, game, 2, board_size=4, hands=30)
    question = {"board": board, "game": game, "pot": 10, "bet": 7, "calls": text_of(dict(list(other.items())[::2]))}
    exact = rw.bet(text_of(own), text_of(other), **question)
    sampled = rw.bet(text_of(own), text_of(other), **question, method="sample", error=0.005, seed=1)
    assert sampled.fold_rate == pytest.approx(exact.fold_rate, abs=1e-12)
    assert abs(sampled.gain - exact.gain) < 4 * sampled.stderr
    gains = sampled.by_hand()
    assert all(abs(gain - exact.by_hand()[hand]) < 5 * gains.stderr(hand) + 1e-9 for hand, gain in gains.items())


def test_with_no_calling_hand_the_folds_needed_are_said_to_be_the_worst_case():
    decision = rw.bet("6h5h", "AA", board="Ac Td 8s 3d 2c", pot=100, bet=50, calls="JJ")
    assert decision.required_fold_rate == pytest.approx(50 / 150)
    assert "worst case" in decision.notes[0]
