import pickle

import pytest

import rangewise as rw
from peak_memory import peak_bytes

RIVER = "Qc Tc 4s 5d 2h"


def omaha_spot(steps):
    spot = rw.Spot({"hero": "AsKsQdJd", "v": "99, 88, 77"}, game="omaha").deal(RIVER)
    for number in range(steps):
        spot = spot.step("v", reads={f"{'AKQJT987'[number % 8]}:0.5": 0.9})
    return spot.decide("hero", pot=100, to_call=50)


def test_memory_does_not_grow_with_the_steps():
    few, many = (peak_bytes(omaha_spot(steps).analyze) for steps in (2, 6))
    assert many - few < 8 * len(rw.Range("99, 88, 77", game="omaha"))  # less than one weight for each hand


def test_ranges_that_are_not_kept_are_worked_out_again():
    spot = rw.Spot({"a": "AsKsQdJd", "b": "JJ98, 7766", "c": "AA33"}, game="omaha")
    spot = spot.step("b", reads={"$ds": 0.5}).fold("c").step("b", deal=RIVER, reads={"77": 0}, otherwise=0.5)
    analysis = pickle.loads(pickle.dumps(spot.step("a", "thinks").analyze()))
    start, suited = rw.Range("JJ98, 7766", game="omaha").without("AsKsQdJd"), rw.Range("$ds", game="omaha")
    first = start - (start * suited) * 0.5
    last = (first * rw.Range("JJ98", game="omaha")).without(RIVER) * 0.5
    assert [row.range("b") for row in (analysis.start, *analysis.steps)] == [start, first, first, last, last]
    assert analysis.steps[2].taken(None) * 0.5 == last
    assert [row.players["b"].combos for row in analysis.steps] == pytest.approx([first.combos] * 2 + [last.combos] * 2)
