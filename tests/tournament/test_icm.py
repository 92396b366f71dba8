import random
from math import comb

import numpy as np
import pytest

import rangewise as rw
from command_line import run
from rangewise.betting.payoff import award
from rangewise.betting.pots import side_pots
from rangewise.tournament.payoff import PrizePayoff
from tournament_by_brute_force import Table, finishing_chances, prize_values


def test_known_answers():
    assert rw.icm([5000, 3000, 2000], [50, 30, 20]).values == pytest.approx([38.392857, 32.75, 28.857143], abs=1e-6)
    stacks = [41200, 30150, 22800, 18000, 9900, 7300, 5100, 2600, 950]
    values = rw.icm(stacks, [3000, 2100, 1500, 1080, 780, 560, 400, 290, 210]).values
    assert (values[0], values[-1]) == pytest.approx((1931.661727, 326.131971), abs=1e-6)
    large = rw.icm([1000 + 37 * i * i % 50000 for i in range(1000)], [round(10000 / place) for place in range(1, 151)])
    assert (large.values[0], large.values[-1]) == pytest.approx((2.305745, 60.530998), abs=1e-6)
    assert sum(large.values) == pytest.approx(large.pool, rel=1e-12)
    assert sum(large.in_the_money) == pytest.approx(150, rel=1e-12)


@pytest.mark.parametrize(("players", "paid", "digits"), [(2, 1, 3), (6, 6, 3), (7, 4, 14), (14, 3, 2), (18, 3, 12)])
def test_values_and_places_match_the_recursion(players, paid, digits):
    draw = random.Random(players)
    stacks = tuple(round(10 ** draw.uniform(0, digits)) for _ in range(players))
    payouts = tuple(draw.uniform(1, 100) for _ in range(paid))
    result = rw.icm(stacks, payouts)
    assert result.values == pytest.approx(prize_values(stacks, payouts), abs=1e-10)
    assert np.array(result.places) == pytest.approx(np.array(finishing_chances(stacks, paid)), abs=1e-12)


@pytest.mark.parametrize(("stack", "paid"), [(1, 2000), (30_000, 300)])
def test_one_stack_in_the_largest_field(stack, paid):
    """Against equal stacks, each place in turn is a plain draw."""
    expected, unplaced = 0.0, 1.0
    for place in range(paid):
        chance = stack / (stack + 100 * (9999 - place))
        expected, unplaced = expected + unplaced * chance * (paid - place), unplaced * (1 - chance)
    result = rw.icm([stack], range(paid, 0, -1), others=(9999, 999_900))
    assert result.values[0] == pytest.approx(expected, rel=1e-9)
    assert result.values[0] + 9999 * result.others.value == pytest.approx(comb(paid + 1, 2), rel=1e-10)


def test_stacks_of_zero_share_the_last_places():
    result = rw.icm([300, 0, 100, 0], [50, 30, 20])
    assert result.values == pytest.approx([45, 10, 35, 10])
    assert (result.places[1], result.in_the_money[1]) == ((0, 0, 0.5), 0.5)
    assert result.chip_deal == pytest.approx([45, 10, 35, 10])


def test_a_chip_deal_pays_the_least_prize_first():
    assert rw.icm([5000, 3000, 2000], [50, 30, 20]).chip_deal == pytest.approx([40, 32, 28])
    assert rw.icm([5000, 3000, 2000], [70, 30]).chip_deal == pytest.approx([50, 30, 20])


@pytest.mark.parametrize(
    "payouts",
    [
        "1000,600,200,200",
        "$1,000, $600, 3-4: $200",
        "$1,000,$600,$200,$200",
        "1st: €1k; 2nd: €600; 3rd - 4th: €200",
        "1000,600,3-4:200",
        "1\t$1,000.00\r\n2\t$600.00\r\n3 - 4\t$200.00\r\n",
        '1;1000\n"2","$600"\n3-4,$200\n',
        "1000\n600\n200\n200\n",
        [1000, "600", "3-4: 200"],
        np.array([1000, 600, 200, 200]),
    ],
)
def test_payouts_as_lobbies_give_them(payouts):
    assert rw.icm([1, 2, 3, 4], payouts).payouts == (1000, 600, 200, 200)


def test_rising_payouts_get_a_note():
    assert rw.icm([1, 2, 3], "50%, 30%, 20%").notes == ()
    assert "Place 2 pays 30, which is more than the 20" in rw.icm([1, 2, 3], [20, 30, 50]).notes[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stacks": [5, -3, 2]}, r"stacks \(player 2\) cannot be negative, but it is -3"),
        ({"stacks": [5, float("nan")]}, "player 2.*nan"),
        ({"stacks": "12,500,8,200"}, "could mark thousands"),
        ({"stacks": "5 000 3 000"}, "If a space marks thousands"),
        ({"stacks": "10bb 5000"}, "big blinds"),
        ({"stacks": {5, 3}}, "list of amounts in order"),
        ({"stacks": [5], "payouts": [1]}, "at least 2 players"),
        ({"stacks": range(1, 10**9)}, "limit of 10,000"),
        ({"payouts": [5, 4, 3, 2]}, "2 for place 4, but only 3 players"),
        ({"payouts": "10, 3: 2"}, "no prize for place 2"),
        ({"payouts": "10, 1-2: 2"}, "two prizes for place 1"),
        ({"payouts": "1-999999999: 2"}, "limit of 10,000"),
        ({"payouts": "50%, 30"}, "mixes percentages"),
        ({"payouts": [0]}, "no prize above 0"),
        ({"payouts": []}, "is empty"),
        ({"others": (2.5, 100)}, "2.5 players"),
        ({"others": (3, 0)}, "3 players with 0 chips"),
        ({"others": (10_000, 5)}, "10,003 players, past the limit"),
        ({"bounties": [1, 2]}, "each of the 3 stacks"),
        ({"bounties": [1, -2, 1]}, r"bounties \(player 2\)"),
        ({"bounty_paid": 50}, "bounty_paid must be from 0 to 1"),
    ],
)
def test_what_cannot_be_right_is_named(changes, message):
    for make in [rw.Tournament] + [rw.icm] * (not any(key.startswith("bount") for key in changes)):
        with pytest.raises(rw.RangewiseError, match=message):
            make(**{"stacks": [5, 3, 2], "payouts": [7, 3]} | changes)


@pytest.mark.parametrize("others", [0, 14])
def test_the_payoff_matches_playing_out_and_keeps_the_pool(others):
    draw = random.Random(others)
    for _ in range(1 if others else 30):
        put_in = [draw.choice([10, 20, 20, 35]) for _ in range(4)]
        behind = [draw.choice([0, 0, 25]) if own == max(put_in) else 0 for own in put_in] + [40]
        payouts, bounties = [50, 25, 12, 8, 5][: 3 if others else 5], [draw.randint(0, 9) for _ in range(5)]
        tournament = rw.Tournament(behind, payouts, bounties=bounties, bounty_paid=0.5, others=(others, 30 * others))
        started = [sum(both) for both in zip(behind, put_in, strict=False)]
        places, lows = ([draw.choice(choices) for _ in range(4)] for choices in ([0, 1, 2], [None, None, 0, 1]))
        outcome = award(side_pots(put_in, range(4), 6), behind[:4], started, places, lows)
        table = Table(behind + [30] * others, sum(put_in) + 6, put_in, payouts, bounties + [0] * others, 0.5)
        strengths = [-place for place in places], [None if low is None else 5 - low for low in lows]
        assert PrizePayoff(tournament, 4)(outcome) == pytest.approx(table.values(0, (), range(4), *strengths)[:4])
        everyone = award(side_pots(put_in, range(4), 6), behind, [*started, 40], places, lows)
        assert others or sum(PrizePayoff(tournament, 5)(everyone)) == pytest.approx(tournament.pool)


def test_the_command(tmp_path):
    (tmp_path / "stacks.txt").write_text("5,000\r\n3,000\r\n2,000\r\n", "utf-16")
    expected = rw.icm([5000, 3000, 2000], [50, 30, 20]).to_dict()
    for stacks in (["5000,3000,2000"], ["5k", "3,000", "2000"], [f"@{tmp_path / 'stacks.txt'}"]):
        assert run("icm", *stacks, "--payouts", "50,30,20", "--json").json == expected
    assert "Each of 40 more  22,500" in run("icm", "42k", "--others", "40,900k", "--payouts", "9,5").stdout
    assert "--payouts (place 2)" in run("icm", "5", "3", "--payouts", "9,x").refusal
    assert "38.39" in rw.icm([5000, 3000, 2000], [50, 30, 20])._repr_html_()


def test_one_place_left_out_above_a_span_is_paid_as_the_span_is():
    for result in (make([100] * 6, "1000, 600, 4-6: 200") for make in (rw.icm, rw.Tournament)):
        assert result.payouts == (1000, 600, 200, 200, 200, 200)
        assert result.notes == ("No prize is given for place 3, so it is paid as 4-6 are.",)
