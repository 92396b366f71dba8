import pytest

import rangewise as rw
from command_line import run


def test_json_is_the_result_of_the_library():
    typed = "2,000 8bb --blinds 100/200 --ante 25 --payouts 50,30,20 --bounties 10 --others 2,5000"
    prizes = {"payouts": [50, 30, 20], "bounties": 10, "others": (2, 5000)}
    expected = rw.push_fold([2000, 1600], blinds=(100, 200), ante=25, locks={(1, (0,)): "22+"}, **prizes)
    assert run("shove", *typed.split(), "--lock", "bb vs sb=22+", "--json").json == expected.to_dict()


def test_each_seat_has_a_grid_and_the_error_is_shown():
    shown = run("shove", 6, "--seats", 3, "--accuracy", 0.2, "--seed", 1, "--gains").stdout
    for part in ("BTN shoves", "SB shoves", "BB calls SB with", "vs BTN", "each to about ±", "fresh deals. Seed 1."):
        assert part in shown


def test_ranges_are_exported(tmp_path):
    expected = rw.push_fold([10, 10]).range(1, [0])
    assert rw.Range(run("shove", 10, 10, "--show", "BB vs SB", "--to", "pio").stdout) == expected
    assert run("shove", 10, 10, "--out", tmp_path / "ranges", "--to", "csv").status == 0
    assert sorted(file.name for file in (tmp_path / "ranges").iterdir()) == ["BB_vs_SB.csv", "SB.csv"]
    assert rw.Range.read(tmp_path / "ranges" / "BB_vs_SB.csv") == expected


def test_pages(tmp_path):
    page = tmp_path / "page.html"
    assert "10     58.3%     37.4%" in run("shove", 10, 10, "--depths", "9-10", "--plot", page).stdout
    assert "Shortest stack, in big blinds" in page.read_text("utf-8")
    run("shove", 10, 10, "--plot", page)
    assert "BB calls SB with 37.4% of hands" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("10", "--seats"),
        ("10 10 --seats 3", "--seats is 3, but there are 2 stacks"),
        ("10 10 --show CO", "no seat 'CO'"),
        ("10 10 --to pio", "name it with --show"),
        ("10 10 --to poi --show SB", "Did you mean 'pio'"),
        ("10 10 --lock SB", "--lock takes a decision, = and a range"),
        ("10 10 --depths 1-3", "--depths has a depth of 1"),
        ("10 10 --depths 3 --gains", "cannot go with --depths"),
    ],
)
def test_refusals(line, message):
    assert message in run("shove", *line.split()).refusal
