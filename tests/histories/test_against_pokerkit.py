"""Random hands played by pokerkit, which keeps its own account of pots and prices, and written out in each format."""

import random
import warnings
from functools import cache

import pokerkit
import pytest
from pokerkit import AntePosting, Automation, BlindOrStraddlePosting, HandHistory, Mode, NoLimitTexasHoldem

from rangewise.histories.replay import DecisionPoint, decisions_of
from sample_hands import good, stars


@cache
def played(seed):
    """The game, its final state, its lines in PokerStars' words, each decision's pot and price, and the final pots."""
    rng = random.Random(seed)
    random.seed(seed)  # pokerkit shuffles with the global generator
    stacks = [rng.choice([2, 7, 30, 55, 100, 200]) for _ in range(rng.randint(3, 6))]
    automations = tuple(
        set(Automation) - {Automation.CHIPS_PUSHING, Automation.HAND_KILLING, Automation.HOLE_CARDS_SHOWING_OR_MUCKING}
    )
    game = NoLimitTexasHoldem(automations, True, rng.choice([0, 1]), (1, 2), 2, mode=Mode.CASH_GAME)
    state = game(stacks, len(stacks))
    lines = []
    for step in state.operations:
        if isinstance(step, AntePosting | BlindOrStraddlePosting):
            post = "the ante" if isinstance(step, AntePosting) else ["small blind", "big blind"][step.player_index]
            lines.append(f"p{step.player_index + 1}: posts {post} {step.amount}")
    lines.append("*** HOLE CARDS ***")
    prices, dealt = [], 0

    def write_board():
        nonlocal dealt
        board = [repr(card) for card in state.get_board_cards(0)]
        for street, size in (("FLOP", 3), ("TURN", 4), ("RIVER", 5)):
            if dealt < size <= len(board):
                lines.append(f"*** {street} *** [{' '.join(board[dealt:size])}]")
                dealt = size

    while state.actor_index is not None:
        write_board()
        name, price, choice = f"p{state.actor_index + 1}", state.checking_or_calling_amount, rng.random()
        prices.append((name, state.total_pot_amount, price))
        if choice < 0.25 and state.can_complete_bet_or_raise_to():
            least, most = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            to, highest = rng.choice([least, least, rng.randint(least, most)]), max(state.bets)
            lines.append(f"{name}: raises {to - highest} to {to}" if highest else f"{name}: bets {to}")
            state.complete_bet_or_raise_to(to)
        elif choice < 0.5 and price:
            lines.append(f"{name}: folds")
            state.fold()
        else:
            lines.append(f"{name}: calls {price}" if price else f"{name}: checks")
            state.check_or_call()
    pots = [(pot.amount, tuple(f"p{seat + 1}" for seat in pot.player_indices)) for pot in state.pots]
    while state.can_show_or_muck_hole_cards(True):
        state.show_or_muck_hole_cards(True)
    write_board()
    while state.can_kill_hand():
        state.kill_hand()
    while state.can_push_chips():
        state.push_chips()
    return game, state, lines, prices, pots


def as_phh(seed):
    game, state, *_ = played(seed)
    return HandHistory.from_game_state(game, state, ante_trimming_status=True).dumps()


def as_stars(seed):
    """Old text, which leaves an uncalled bet in the pot, so that all that is written is what each player pushed in."""
    _, state, lines, *_ = played(seed)
    names = [f"p{seat + 1}" for seat in state.player_indices]
    pushed, on_street = dict.fromkeys(names, 0), {}
    for line in lines:
        name, _, words = line.partition(": ")
        if line.startswith("***") and "HOLE" not in line:
            on_street = {}
        elif words[-1:].isdigit():
            amount = int(words.split()[-1]) - (on_street.get(name, 0) if "raises" in words else 0)
            pushed[name] += amount
            on_street[name] = on_street.get(name, 0) + (0 if "ante" in words else amount)
    wins = [
        f"{name} collected {won} from pot"
        for name, payoff in zip(names, state.payoffs, strict=True)
        if (won := pushed[name] + payoff)
    ]
    body = "\n".join([*lines, *wins, "*** SUMMARY ***", f"Total pot {sum(pushed.values())} | Rake 0"])
    return stars(body, dict(zip(names, state.starting_stacks, strict=True)), "Hold'em No Limit (1/2)")


@pytest.mark.parametrize("written", [as_stars, as_phh])
def test_results_prices_and_side_pots(written):
    with_side_pots = 0
    for seed in range(80):
        with warnings.catch_warnings(action="ignore"):
            _, state, _, prices, pots = played(seed)
        hand = good(written(seed))
        assert [player.result for player in hand.players] == state.payoffs, seed
        places = sorted((place, player) for player in hand.players for place in decisions_of(hand, player.name))
        points = [DecisionPoint(hand, place) for place, player in places]
        # Card rooms charge a full big blind when it is posted short. pokerkit does not, which only a call can show.
        is_short = sum(action.amount for action in hand.actions if action.kind == "big blind") < hand.big_blind
        for point, (name, pot, price) in zip(points, prices, strict=True):
            assert (point.hero.name, point.pot) == (name, pot), seed
            is_unraised = all(action.kind != "raise" for action in point.before)
            if not (is_short and is_unraised and point.action.street == "preflop" and point.action.kind != "call"):
                assert point.to_call == price, seed
        if len(hand.pots[0].players) > 1:
            assert [(pot.amount, pot.players) for pot in hand.pots] == pots, seed
            with_side_pots += len(pots) > 1
    assert with_side_pots > 20


VARIANTS = {
    "NT": (pokerkit.NoLimitTexasHoldem, (2,)),
    "NS": (pokerkit.NoLimitShortDeckHoldem, (2,)),
    "FT": (pokerkit.FixedLimitTexasHoldem, (2, 4)),
    "PO": (pokerkit.PotLimitOmahaHoldem, (2,)),
    "FO/8": (pokerkit.FixedLimitOmahaHoldemHighLowSplitEightOrBetter, (2, 4)),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("variant", VARIANTS)
def test_phh_of_every_variant_is_paid_as_pokerkit_pays_it(variant):
    rules, bets = VARIANTS[variant]
    showdowns = 0
    for seed in range(40):
        rng = random.Random(seed)
        random.seed(seed)
        stacks = [rng.choice([3, 9, 30, 55, 200]) for _ in range(rng.randint(2, 6))]
        antes = rng.choice([0, 1, {1: 2}])
        blinds = rng.choice([(1, 2), (1, 2), (1, 2, 4)][: len(stacks)])
        game = rules(tuple(Automation), antes == 1, antes, blinds, *bets, mode=Mode.TOURNAMENT)
        state = game(stacks, len(stacks))
        while state.status:
            choice = rng.random()
            if choice < 0.3 and state.can_complete_bet_or_raise_to():
                least = state.min_completion_betting_or_raising_to_amount
                most = least if variant[0] == "F" else state.max_completion_betting_or_raising_to_amount
                state.complete_bet_or_raise_to(rng.randint(least, most))
            elif choice < 0.45 and state.checking_or_calling_amount:
                state.fold()
            else:
                state.check_or_call()
        history = HandHistory.from_game_state(game, state, ante_trimming_status=antes == 1)
        hand = good(history.dumps())
        assert ([player.result for player in hand.players], hand.notes) == (state.payoffs, ()), seed
        history.actions = [action for action in history.actions if " sm" not in action]
        unshown = [float(player.result) for player in good(history.dumps()).players]
        assert unshown == pytest.approx(state.payoffs, abs=len(hand.pots) * 2), seed  # odd chips go by pot
        showdowns += len(hand.pots[0].players) > 1
    assert showdowns > 20
