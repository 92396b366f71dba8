from itertools import pairwise

import pytest

import rangewise as rw
from decisions_by_brute_force import GAMES, random_table, spare_cards, text_of
from rangewise.spots.examples import example_texts
from rangewise.views.reads import read_sentence

RIVER = "Qc Tc 4s 5d 4h"


def gain_at(spot, read, frequency):
    decision = spot.with_frequency(read.step, read.read, frequency).analyze().decision
    return getattr(decision, "gain", decision.ev), decision.action


def check_every_read(spot):
    """Returns how many flip the decision."""
    reads = spot.analyze().reads
    assert [read.swing for read in reads] == sorted((read.swing for read in reads), reverse=True)
    for read in reads:
        frequency, gain = read.curve[3]
        assert gain_at(spot, read, frequency)[0] == pytest.approx(gain, abs=1e-7)
        if read.break_even is None:
            assert len({gain > 1e-7 for _, gain in read.curve[1:-1]}) == 1
        for flip in read.flips:
            decision = spot.with_frequency(read.step, read.read, flip.frequency).analyze().decision
            raising = "bet" in (flip.action_below, flip.action_above)
            assert (decision.gain if raising else getattr(decision, "check_ev", decision.ev)) == pytest.approx(
                0, abs=1e-7
            )
    return sum(read.break_even is not None for read in reads)


def test_galfonds_call_needs_river_bluffs_of_67_percent():
    spot = rw.Spot.from_toml(example_texts()["galfond"])
    first = spot.analyze().reads[0]
    assert (first.name, first.break_even) == ("river bluffs", pytest.approx(0.670194, abs=1e-6))
    assert (gain_at(spot, first, 0.66)[1], gain_at(spot, first, 0.68)[1]) == (first.action_below, first.action_above)
    assert check_every_read(spot) == 2


def random_spot(game, players):
    rng, board, ranges = random_table(f"reads {game} {players}", game, players, hands=4)
    players_ranges = {f"p{seat}": text_of(weights) for seat, weights in enumerate(ranges)}
    spot = rw.Spot(players_ranges, game=game, dead=spare_cards(game, board, ranges)).deal(board)
    for seat in [*range(players), 1]:
        hands = ["".join(hand) for hand in rng.sample(list(ranges[seat])[1:], 2)]
        reads = {f"{hands[0]}:0.5": rng.choice([0, 0.4]), hands[1]: 0.7}
        spot = spot.step(f"p{seat}", reads=reads, otherwise=0.9 if seat == 1 else None)
    return spot, text_of(dict.fromkeys(list(ranges[1])[::2], 0.8))


@pytest.mark.parametrize(("game", "players"), [("holdem", 2), ("holdem", 3), ("shortdeck", 2), ("omaha-hilo", 2)])
def test_a_read_at_its_break_even_makes_the_call_worth_nothing(game, players):
    spot, _ = random_spot(game, players)
    equity = spot.decide("p0", pot=1, to_call=1).analyze().decision.equity
    assert check_every_read(spot.decide("p0", pot=100 * (1 - equity), to_call=100 * equity + 0.3))


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_the_curves_of_a_bet_with_a_folded_player_match_the_spot(game):
    spot, calls = random_spot(game, 3)
    check_every_read(spot.fold("p2").decide("p0", pot=10, bet=8, calls=calls, put_in=[0, 2]))


def test_a_bluff_breaks_even_when_enough_weak_hands_get_there():
    spot = rw.Spot({"a": "7h6h", "b": "AA, KJs"}).step("b", deal=RIVER, reads={"no_pair": 0.2})
    spot = spot.decide("a", pot=100, bet=50, calls="AA")
    [read] = spot.analyze().reads
    assert (read.break_even, read.action_below, read.action_above) == (pytest.approx(0.75), "check", "bet")
    assert check_every_read(spot) == 1


def test_a_read_that_a_later_equity_read_depends_on_flips_at_a_jump():
    spot = rw.Spot({"a": "QsJs, 7h6h", "b": "AA, JhJd, KhJh"}).step("a", deal=RIVER, reads={"no_pair": 0.5})
    spot = spot.step("b", reads=[{"equity_below": 0.3, "frequency": 0.1}]).decide("a", pot=1000, to_call=100)
    read = next(read for read in spot.analyze().reads if read.step == 0)
    for frequency, gain in read.curve:
        assert gain_at(spot, read, frequency)[0] == pytest.approx(gain)
    # With 3 bluffs to every 7 top pairs, b's weak hands pass 30% and stop being discounted.
    assert read.break_even == pytest.approx(3 / 7)
    assert (read.action_below, read.action_above) == ("fold", "call")


def two_bounds_close_together():
    """a has top pair or a bluff, at weights 1 and f. b's jacks beat only the bluff, so their equity is f / (1 + f).

    From 30% to 31% of equity they stay in, and a's call is worth 1,100 / (2 + 2 f) - 100. Otherwise b has
    only aces.
    """
    spot = rw.Spot({"a": "QsJs, 7h6h", "b": "AsAh, JhJd"}).step("a", deal=RIVER, reads={"no_pair": 0.9})
    reads = [{"equity_above": 0.3, "equity_below": 0.31, "frequency": 1}, {"hands": "JJ", "frequency": 0}]
    return spot.step("b", reads=reads).decide("a", pot=1000, to_call=100)


def first_read(analysis):
    return next(read for read in analysis.reads if (read.step, read.read) == (0, 0))


def test_two_flips_close_together_are_both_found():
    read = first_read(two_bounds_close_together().analyze())
    assert [flip.frequency for flip in read.flips] == pytest.approx([30 / 70, 31 / 69])
    assert (read.complete, read.break_even) == (True, read.flips[1].frequency)
    assert read.swing == pytest.approx(1100 / (2 + 2 * 30 / 70))
    assert read_sentence(read) == (
        "As the frequency for no pair in step 1 rises, the answer turns from fold to call at 42.9%, "
        "then to fold at 44.9%; you said 90%."
    )


def test_a_search_claims_no_more_than_it_tried():
    analysis = two_bounds_close_together().step("a", reads=[{"equity_above": 0.99, "frequency": 0.5}]).analyze()
    read = first_read(analysis)
    assert (read.complete, read.flips) == (False, ())
    assert read_sentence(read).startswith("No frequency that was tried for no pair in step 1 changes")
    assert any(note.startswith("Step 1: a later read by equity") for note in analysis.notes)


def test_a_search_closes_in_on_a_jump():
    spot = rw.Spot({"a": "QsJs, 7h6h", "b": "AA, JhJd"}).step("a", deal=RIVER, reads={"no_pair": 0.9})
    spot = spot.step("b", reads=[{"equity_below": 0.3, "frequency": 0}])
    spot = spot.step("a", reads=[{"equity_above": 0.99, "frequency": 1}]).decide("a", pot=1900, to_call=100)
    read = first_read(spot.analyze())
    assert (read.complete, read.break_even) == (False, pytest.approx(3 / 7, abs=1e-5))


@pytest.mark.parametrize(("reader", "players", "raising"), [(0, 2, False), (1, 2, False), (0, 2, True), (0, 3, False)])
def test_every_stretch_between_flips_has_the_action_that_the_spot_gives_there(reader, players, raising):
    spot, calls = random_spot("holdem", players)
    equities = spot.analyze().steps[-1].players
    bound = equities[f"p{reader}"].equity
    spot = spot.step(f"p{reader}", reads=[{"equity_above": bound, "frequency": 0.3}])
    equity = spot.analyze().steps[-1].players["p0"].equity
    action = {"bet": 100, "calls": calls, "put_in": [0, 100 * equity]} if raising else {"to_call": 100 * equity + 0.1}
    spot = spot.decide("p0", pot=max(100 * (1 - equity), 100 * equity * raising), **action)
    reads = [read for read in spot.analyze().reads if read.player != f"p{reader}"]
    assert all(read.complete for read in reads)
    assert any(read.flips for read in reads)
    for read in reads:
        assert gain_at(spot, read, read.curve[7][0])[0] == pytest.approx(read.curve[7][1])
        cuts = [0, *(flip.frequency for flip in read.flips), 1]
        actions = [read.flips[0].action_below if read.flips else read.action_below]
        actions += [flip.action_above for flip in read.flips]
        for (low, high), action in zip(pairwise(cuts), actions, strict=True):
            assert {gain_at(spot, read, low + share * (high - low))[1] for share in (0.01, 0.99)} == {action}


def test_a_raise_that_is_never_best_still_flips_from_fold_to_call():
    spot = rw.Spot({"a": "QsJs", "b": "AA, KJs"}).step("b", deal=RIVER, reads={"no_pair": 0.2})
    [read] = spot.decide("a", pot=400, bet=300, put_in=[0, 100], calls="AA").analyze().reads
    # Calling 100 for 500 needs one bluff to four of the six aces, and there are three bluffs.
    assert (read.break_even, read.action_below, read.action_above) == (pytest.approx(0.5), "fold", "call")
    assert read_sentence(read) == "Calling needs b to take step 1 with no pair at least 50% of the time; you said 20%."


def test_a_raise_is_called_a_raise_and_a_tie_at_zero_is_not_enough():
    spot = rw.Spot({"a": "QsQh", "b": "AA, KJs"}).step("b", deal=RIVER, reads={"AA": 0.2})
    [read] = spot.decide("a", pot=400, bet=300, put_in=[0, 100], calls="AA").analyze().reads
    assert read_sentence(read) == "Raising needs b to take step 1 with AA more than 0% of the time; you said 20%."


def test_hands_that_a_read_rules_out_still_face_later_equity_reads():
    spot = rw.Spot({"a": "QsJs", "b": "AA, KJs"}).step("b", deal=RIVER, reads={"no_pair": 0})
    spot = spot.step("b", reads=[{"equity_below": 0.5, "frequency": 0.5}]).decide("a", pot=1100, to_call=100)
    assert spot.analyze().reads[0].break_even == pytest.approx(6 / 11 / 1.5)


def test_a_read_of_the_whole_range_changes_nothing():
    spot = rw.Spot({"a": "QsJs", "b": "AA, KJs"}).step("b", deal=RIVER, reads={"*": 0.5})
    [read] = spot.decide("a", pot=200, to_call=50).analyze().reads
    assert (read.break_even, read.swing, read.action_below) == (None, 0, "call")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_ranks_its_reads(game):
    spot, _ = random_spot(game, 2)
    spot = spot.decide("p0", pot=10, to_call=5)
    read = spot.analyze().reads[0]
    gains = [gain for _, gain in read.curve]
    assert read.swing == pytest.approx(max(gains) - min(gains))
    assert gain_at(spot, read, 1)[0] == pytest.approx(read.curve[-1][1])
