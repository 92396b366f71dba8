import csv
import io
import json
from math import comb

import pytest

import rangewise as rw


@pytest.fixture(scope="module")
def report():
    return rw.flops("22", "AA,KK,AK", threads=1)


def test_the_weighted_mean_is_the_preflop_equity(report):
    assert (len(report.rows), report.flops, report.exact) == (1754, 22096, True)  # three deuces cannot come
    assert report.equity[0] == pytest.approx(0.374300170163, abs=1e-9)
    assert sum(row.weight * row.equity[0] for row in report.rows) == pytest.approx(0.374300170163, abs=1e-9)


def test_each_kind_of_texture_shares_out_the_flops(report):
    counts = {name: mean.flops for kinds in report.textures.values() for name, mean in kinds.items()}
    assert (counts["rainbow"], counts["monotone"], counts["paired"], counts["trips"]) == (8788 - 4, 1144, 3744, 52 - 4)
    assert (counts["straight possible"], counts["A-high"]) == (64 * 4**3, comb(52, 3) - comb(48, 3))
    for kinds in report.textures.values():
        assert sum(mean.weight * mean.equity[0] for mean in kinds.values()) == pytest.approx(report.equity[0])


def test_the_csv_has_a_row_for_each_flop(report):
    rows = {row["flop"]: row for row in csv.DictReader(io.StringIO(report.to_csv()))}
    row = rows["Ks 7h 2d"]
    assert len(rows) == 1754
    assert float(row["equity_2"]) == pytest.approx(rw.equity("22", "AA,KK,AK", board="Ks 7h 2d")[1].equity)
    assert (row["flops"], row["suits"], float(row["two_pair+_1"])) == ("24", "rainbow", 1)
    assert float(row["two_pair+_2"]) == pytest.approx(3 / 21)


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        (["AhKh, QQ:0.3", "AA, 8s7s:0.5"], {"matching": "AK[Q-T]", "dead": "2c"}),
        (["AsAh", "KK, AKs", "QQ"], {"matching": "RRA", "game": "shortdeck"}),
        (["AsAh2s3h", "Ad2d4c5c"], {"matching": "xxx:A**", "game": "omaha-hilo"}),
        (["AA", "AA"], {"matching": "[A,K]Q2"}),
        (["AA", "KK"], {"matching": "Qc Tc 4s"}),
    ],
)
def test_the_mean_over_matching_flops_is_the_equity_on_that_pattern(texts, options):
    found = rw.flops(*texts, **options)
    others = {key: value for key, value in options.items() if key != "matching"}
    expected = rw.equity(*texts, board=options["matching"], method="exact", **others)
    assert found.equity == pytest.approx([player.equity for player in expected], abs=1e-9)
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["rows"][0]["flop"] == found.rows[0].flop


def test_a_sampled_report_repeats_on_any_threads_and_is_within_its_error():
    def sampled(threads):
        return rw.flops(
            "QQ+,AK", "JJ-99,AQ", matching="AK[Q-9]", method="sample", trials=20_000, seed=3, threads=threads
        )

    found = sampled(1)
    assert found == sampled(3)
    exact = rw.equity("QQ+,AK", "JJ-99,AQ", board="AK[Q-9]")[0].equity
    assert 0 < abs(found.equity[0] - exact) < 4 * found.stderr[0]


def test_holdings_of_a_very_wide_range_are_sampled_and_say_so():
    found = rw.flops("*", "AsAhKsKhQd", game="omaha5", matching="2c 7d 9h", holdings="pocket_pair", trials=1000, seed=1)
    live = rw.Range("*", game="omaha5").without("AsAhKsKhQd 2c7d9h")
    assert found.holdings["pocket_pair"] == pytest.approx(((live & "RR").combos / live.combos, 1), abs=0.01)
    assert "sample of 100,000 hands" in found.notes[0]


def test_raising_from_progress_cancels():
    def stop(fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rw.flops("AA", "KK", progress=stop)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["AA"], {}, "at least two"),
        (["AA", "AA"], {"matching": "A**"}, "no flop matching"),
        (["AsAh", "AdAc"], {"matching": "A**"}, "no flop matching"),
        (["AA", "AA", "AA"], {"matching": "KQJ"}, "need the same cards"),
        (["AA", "KK"], {"matching": "xxxx"}, "3 cards"),
        (["AA", "KK"], {"holdings": ["sets"]}, "Did you mean 'set'"),
        (["AA", "KK"], {"holdings": 3}, "holdings are words"),
        (["*", "*"], {"game": "omaha", "method": "exact"}, "past the limit"),
    ],
)
def test_bad_questions_are_refused(texts, options, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rw.flops(*texts, **options)
