import pytest

from rangewise.views import formatting


@pytest.mark.parametrize(
    ("fraction", "decimals", "text"),
    [
        (0, 2, "0.00%"),
        (1, 2, "100.00%"),
        (-1e-17, 2, "0.00%"),
        (1 - 1e-15, 2, "100.00%"),
        (1e-9, 2, "<0.01%"),
        (0.997, 0, ">99%"),
        (1.5, 0, "150%"),
    ],
)
def test_a_percent_is_certain_only_when_the_figure_is(fraction, decimals, text):
    assert formatting.percent(fraction, decimals) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (-1e-13, "0"), (70, "+70"), (5.98293, "+5.98"), (-0.004, "-0.004"), (-3857.44, "-3,857")],
)
def test_a_signed_amount_keeps_its_sign_however_small(value, text):
    assert formatting.amount(value, signed=True) == text


@pytest.mark.parametrize(
    ("count", "text"), [(0, "0"), (100, "100"), (0.18, "0.18"), (1e-5, "1e-05"), (1234.5, "1,234.5")]
)
def test_combos_have_no_idle_zeros(count, text):
    assert formatting.combos(count) == text


@pytest.mark.parametrize(("fraction", "text"), [(0, "0%"), (1, "100%"), (0.07, "7%"), (0.999999, ">99.99%")])
def test_frequencies_have_no_float_noise(fraction, text):
    assert formatting.frequency(fraction) == text


def test_halves_round_away_from_zero_whatever_their_float():
    counts = (33.175, 33.17499999999998, 4.725, 0.125, 0.0125, 33.17499)
    assert [formatting.combos(count) for count in counts] == ["33.18", "33.18", "4.73", "0.13", "0.013", "33.17"]
    assert [formatting.amount(value) for value in (-2.675, 1000.5, 0.0025)] == ["-2.68", "1,001", "0.003"]
    assert [formatting.percent(0.125, 0), formatting.percent(0.03125), formatting.margin(0.00125)] == [
        "13%",
        "3.13%",
        "±0.13",
    ]
