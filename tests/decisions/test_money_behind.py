"""`call` and `bet` with a stack, against games worked by hand and a solver that deals every card."""

import subprocess
import sys

import numpy as np
import pytest

import brute_force
import rangewise as rw
from command_line import run
from dense_solver import DenseGame

RIVER = {"board": "2c2d3h7s8s", "bets": "allin", "raises": "", "accuracy": 1e-5}
TURN = "Kh9h4s2d"
DEAD = "".join(card for card in brute_force.deck("holdem") if card[0] in "3567TJ")
DRAWS, BETTOR = "Ah8h, 9s9c, AsQs, KsQc", "KcKd, AdKd, Qd8d, Qh4h"


def evs_of(verdict):
    return {each.action: each.ev for each in verdict.actions}


def test_a_bluff_catcher_is_indifferent_and_the_nuts_are_not():
    """Aces and half as many queens shove the pot. Kings win 200 one time in three, and lose 100 the other two."""
    asked = {"pot": 200, "to_call": 100, "stack": 100, **RIVER}
    kings = rw.call("KK", "AA, QQ:0.5", hand="KsKh", **asked)
    assert evs_of(kings) == pytest.approx({"fold": 0, "call": 0}, abs=1e-3)
    assert {kings.action, *kings.close} == {"fold", "call"}
    full_house = rw.call("KK", "AA, QQ:0.5", hand="8h8d", **asked)
    assert (full_house.action, full_house.ev) == ("call", pytest.approx(200))
    assert "8h8d is not in hero's range" in full_house.notes[0]


def test_a_bet_is_solved_unless_the_hands_that_call_are_given():
    asked = {"pot": 100, "bet": "allin", "stack": 100, "position": "second", **RIVER}
    solved = rw.bet("AA, QQ", "KK", **asked)
    assert (solved.action, solved.ev) == (None, pytest.approx(75, abs=0.01))
    assert solved.actions[1].frequency == pytest.approx(0.75, abs=0.001)
    read = rw.bet("AA, QQ", "KK", hand="QsQh", calls="KK:0.25", **asked)
    assert evs_of(read) == pytest.approx({"check": 0, "allin": 0.75 * 100 - 0.25 * 100}, abs=1e-3)
    assert [each.implied for each in read.actions] == [0, 0]


@pytest.mark.parametrize("rake", [0, 0.05])
def test_a_turn_call_agrees_with_the_dense_solver(rake):
    def share(first, second, cards):
        first, second = (brute_force.high(hand, (*brute_force.split(TURN), *cards)) for hand in (first, second))
        return (first > second) + (first == second) / 2

    hands = tuple([tuple(brute_force.split(hand)) for hand in text.split(", ")] for text in (BETTOR, DRAWS))
    dense = DenseGame(
        hands,
        (np.ones(4), np.ones(4)),
        [card for card in brute_force.deck("holdem") if card not in brute_force.split(TURN + DEAD)],
        1,
        share,
        pot=20,
        stack=50,
        totals=lambda street, pot, faced, raises: [50] if faced or street else [10],
        rake=lambda pot: rake * pot,
        locks=lambda line, hand: {} if line else {"bet 10": 1.0},
    )
    asked = {"board": TURN, "dead": DEAD, "pot": 30, "to_call": 10, "rake": rake}
    tree = {"stack": 50, "position": "second", "bets": "allin", "raises": "allin", "accuracy": 1e-3}
    verdict = rw.call(DRAWS, BETTOR, hand="Ah8h", **asked, **tree)

    def strategy(line, node):
        if line[:1] != ("bet 10",):
            return node["forced"]
        ours = verdict.solution.at(", ".join(line[1:]))
        live = [ours.strategy("".join(hand)) if not set(hand) & set(line) else {} for hand in hands[node["player"]]]
        return np.array([[each.get(action, 0) for each in live] for action in node["children"]])

    strategies = {line: strategy(line, node) for line, node in dense.decisions().items()}
    assert dense.exploitability(strategies) < 0.002
    for each in verdict.actions:
        value = dense.values(("bet 10", each.action), 1, np.ones(4), strategies, dense.following(strategies))[0] / 4
        assert each.ev == pytest.approx(value, abs=1e-3)
    draw = verdict.actions[1]
    assert draw.no_more_betting_ev == pytest.approx(rw.call("Ah8h", BETTOR, **asked).ev)
    assert draw.implied == pytest.approx(draw.ev - draw.no_more_betting_ev)


def test_a_raise_with_no_more_betting_is_what_bet_gives():
    asked = {"board": TURN, "dead": DEAD, "pot": 30, "put_in": [0, 10], "bet": "3x", "calls": "KK, Qh4h:0.5"}
    verdict = rw.bet(DRAWS, BETTOR, hand="Ah8h", stack=90, position="first", **asked)
    [raised] = [each for each in verdict.actions if each.action == "raise 30"]
    assert raised.no_more_betting_ev == pytest.approx(rw.bet("Ah8h", BETTOR, **asked).ev)
    assert verdict.solution.at("raise 30").strategy("Qh4h")["call"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("hero", "changes", "message"),
    [
        ("Ah8h", {}, "would play as if seeing it"),
        (DRAWS, {"position": None}, "position is needed"),
        (DRAWS, {"position": "button"}, "position cannot be 'button'"),
        (DRAWS, {"stack": 5}, "cannot be less than 10"),
        (DRAWS, {"stack": None}, "position is for playing the hand out"),
        (DRAWS, {"hand": "Kh8h"}, "holds Kh, which is on the board"),
        (DRAWS, {"board": None}, "solving starts on the flop"),
        (DRAWS, {"pot": 10}, "must include the bet being faced"),
    ],
)
def test_what_cannot_be_played_out_is_refused(hero, changes, message):
    asked = {"board": TURN, "pot": 30, "to_call": 10, "stack": 50, "position": "first"}
    with pytest.raises(rw.RangewiseError, match=message):
        rw.call(hero, BETTOR, **asked | changes)


def test_an_amount_that_is_not_legal_is_refused():
    with pytest.raises(rw.RangewiseError, match="the most that can be added is 50"):
        rw.bet(DRAWS, BETTOR, board=TURN, pot=30, bet=60, stack=50, position="first")


def test_the_command_gives_every_action():
    arguments = ["call", DRAWS, BETTOR, "--board", TURN, "--pot", "30", "--to-call", "10", "--stack", "50"]
    arguments += ["--position", "second", "--raises", "allin", "--by", "hand"]
    data = run(*arguments, "--hand", "9s9c", "--json").json
    assert [each["action"] for each in data["actions"]] == ["fold", "call", "allin"]
    assert data["by_hand"]["9s9c"]["ev"][data["action"]] == data["ev"]
    assert "Played out, with 9s9c" in run(*arguments, "--hand", "9s9c").stdout
    assert "the range is worth" in run(*arguments).stdout


def test_the_solver_is_loaded_only_for_a_stack():
    code = "import sys, rangewise as rw; rw.call, rw.bet, rw.Spot; assert 'rangewise.solver' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
