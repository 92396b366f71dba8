import pytest

from rangewise import RangewiseError
from rangewise.betting.amounts import AmountReader
from rangewise.betting.sizes import parse_sizes
from rangewise.betting.state import BettingState


@pytest.mark.parametrize(
    ("given", "numbers", "noted"),
    [
        ("33%,75%,150%", [0.33, 0.75, 1.5], False),
        ("33 %, 75 %", [0.33, 0.75], False),
        ("7,300", [7300], False),
        ("$1,234,567.50", [1234567.5], False),
        ("7,300 9,000; 12k", [7300, 9000, 12000], False),
        ("25,50,75", [25, 50, 75], False),
        ("2.5,7.5", [2.5, 7.5], False),
        ("5 bb,12.5bb", [5, 12.5], False),
        ("50,100%", [50, 1], False),
        ("5,10", [5, 10], True),
        ("25,50,100", [25, 50, 100], True),
        ("7,300,50%", [7300, 0.5], True),
        ("1,000,2,500", [1000, 2500], True),
        ([5, "10 20"], [5, 10, 20], False),
        ("", [], False),
    ],
)
def test_sizes_are_told_apart_and_a_doubtful_comma_gets_a_note(given, numbers, noted):
    reader = AmountReader()
    assert [size.number for size in parse_sizes(given, "bet", reader)] == numbers
    assert bool(reader.notes) == noted


@pytest.mark.parametrize("given", ["7,5", "0,50", "5,,10", "-5%", "half", "5%%", None, True, [[5]], "1 " * 21])
def test_what_is_no_size_is_refused(given):
    with pytest.raises(RangewiseError, match=r"^bet"):
        parse_sizes(given, "bet")


def test_the_geometric_size_is_all_in_on_the_last_street():
    [size] = parse_sizes("geometric", "bets")
    state = BettingState.start([1300.0, 2000.0], dead=100.0, min_bet=1.0)
    for streets_left, wanted in ((3, 100), (2, 300), (1, 900)):
        total = size.total(state, 0, streets_left)
        assert total == pytest.approx(wanted)
        state = state.put(0, total).call(1).next_street()
