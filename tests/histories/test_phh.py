import sys
from decimal import Decimal

import pytest

from rangewise.errors import RangewiseError
from rangewise.histories.reader import hands_in_text
from rangewise.histories.record import BadHand
from sample_hands import RIVER_CALL, RIVER_CALL_PHH, bad, changed, good, results

WINNINGS = "winnings = [0, 36.58, 0, 0]"


def test_it_is_the_same_hand_as_in_text():
    hand, expected = good(RIVER_CALL_PHH), good(RIVER_CALL)
    for name in ("id", "game", "stakes", "currency", "hero", "actions", "boards", "pot", "rake"):
        assert getattr(hand, name) == getattr(expected, name)
    assert set(hand.players) == set(expected.players)


@pytest.mark.parametrize(
    ("payouts", "result", "rake"),
    [
        ("finishing_stacks = [80, 137.58, 100, 81]", 17.58, "1.92"),
        ("", 19.5, "0"),
        ("winnings = [0, 0, 0, 0]", 19.5, "0"),
    ],
)
def test_payouts_come_from_the_history_or_else_the_cards(payouts, result, rake):
    hand = good(changed(RIVER_CALL_PHH, (WINNINGS, payouts)))
    assert (results(hand)["Big"], hand.rake) == (result, Decimal(rake))


def test_a_code_fence_is_passed_over():
    assert good(f"```toml\n{RIVER_CALL_PHH}```").id == "1001"


def test_unknown_stacks():
    hand = good(changed(RIVER_CALL_PHH, ("[80.50, 120, 100, 100]", "[inf, inf, inf, inf]")))
    assert (hand.player().stack, hand.player().result) == (None, -19)


def test_heads_up_blinds_are_reversed_and_winnings_may_hold_the_uncalled_bet():
    hand = good(
        """variant = "PO"
        antes = [0, 0]
        blinds_or_straddles = [5, 10]
        min_bet = 10
        starting_stacks = [500, 500]
        actions = ["d dh p1 ????????", "d dh p2 ????????", "p2 f"]
        winnings = [15, 0]"""
    )
    assert (hand.game, hand.hero, hand.pot, results(hand)) == ("omaha", None, 10, {"p1": 5, "p2": -5})
    assert {action.player: action.kind for action in hand.actions[:2]} == {"p1": "big blind", "p2": "small blind"}


def test_a_broken_table_spoils_no_other():
    nameless = changed(RIVER_CALL_PHH, ("hand = 1001\n", ""))
    hands = list(hands_in_text(f"Session one\n[1]\n{nameless}\n[2]\n{nameless[:200]}\n[3]\n{nameless}"))
    assert [(hand.id, isinstance(hand, BadHand)) for hand in hands] == [("1", False), ("2", True), ("3", False)]
    assert [hand.line for hand in hands] == [2, 28, 29]


@pytest.mark.parametrize(
    ("pairs", "reason"),
    [
        ([('"NT"', '"F7S"')], "its variant, 'F7S', is not one that can be read"),
        ([('"p3 f", ', "")], "action 5, 'p4 cbr 3', cannot be played at that point"),
        ([("p4 cbr 4", "p4 cbr 400")], "action 11, 'p4 cbr 400', cannot be played at that point"),
        ([(', "p4 cc",\n  "p2 sm KhQh", "p4 sm"', "")], "its actions stop before the hand is over"),
        (
            [('"p2 sm KhQh", "p4 sm",', ""), (WINNINGS, "")],
            "it gives neither the cards at the showdown nor the winnings",
        ),
        ([("KhQh", "????"), (WINNINGS, "")], "it gives neither the cards"),
        ([("d db 5d", "d db ??")], "its board has unknown cards"),
        ([("36.58", "50")], "the pot is $38.50, but $50 is paid out"),
        ([("min_bet = 1\n", "")], "it has no min_bet"),
        ([("[0, 0, 0, 0]", "[0, 0]")], "antes must list one value for each of the 4 players"),
        ([("80.50", "nan")], "starting_stacks: an amount must be from 0"),
        ([("80.50", '"lots"')], "starting_stacks must hold numbers"),
        ([("QsJs", "QcJs")], "Qc is dealt twice"),
    ],
)
def test_faults(pairs, reason):
    assert bad(changed(RIVER_CALL_PHH, *pairs)).reason.startswith(reason)


def test_without_pokerkit_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pokerkit", None)
    with pytest.raises(RangewiseError, match=r"needs pokerkit: pip install 'rangewise\[phh\]'"):
        list(hands_in_text(RIVER_CALL_PHH))
    assert good(RIVER_CALL).id == "1001"
