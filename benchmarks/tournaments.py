"""Times of tournament values and decisions, warm: `python -m benchmarks.tournaments`."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

import rangewise as rw

_FINAL_TABLE = [41200, 30150, 22800, 18000, 9900, 7300, 5100, 2600, 950]
_FINAL_PRIZES = [3000, 2100, 1500, 1080, 780, 560, 400, 290, 210]
_BUBBLE = rw.Tournament([2800, 0, 1500, 5500], [50, 30, 20], bounties=10, bounty_paid=0.5)
_ON_THE_BUTTON = rw.Tournament([2000, 3900, 1300, 6000], [50, 30, 20])


def seconds(work: Callable[[], object], runs: int = 5) -> float:
    """The median, after one run that is not timed."""
    times = []
    for _ in range(runs + 1):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times[1:])


def _field(players: int, paid: int) -> Callable[[], object]:
    stacks = [1000 + 37 * i * i % 50000 for i in range(players)]
    prizes = [round(10000 / place) for place in range(1, paid + 1)]
    return lambda: rw.icm(stacks, prizes)


ROWS: dict[str, Callable[[], object]] = {
    "ICM, 1,000 players, 150 paid": _field(1000, 150),
    "ICM, 10,000 players, 1,500 paid": _field(10_000, 1500),
    "A bubble call, exact": lambda: rw.call("AKo", "*", pot=4200, to_call=2800, tournament=_BUBBLE),
    "A shove into both blinds, sampled": lambda: rw.bet(
        "A5s", "*", "*", pot=300, put_in=[0, 100, 200], bet=2000, calls=["10%", "20%"], tournament=_ON_THE_BUTTON
    ),
    "Shove or fold, heads-up": lambda: rw.push_fold([10, 10]),
}


def _beside_pokerkit() -> str:
    from pokerkit import calculate_icm

    theirs = calculate_icm(_FINAL_PRIZES, _FINAL_TABLE)
    difference = max(abs(a - b) for a, b in zip(theirs, rw.icm(_FINAL_TABLE, _FINAL_PRIZES).values, strict=True))
    own = seconds(lambda: rw.icm(_FINAL_TABLE, _FINAL_PRIZES))
    other = seconds(lambda: calculate_icm(_FINAL_PRIZES, _FINAL_TABLE), runs=3)
    return (
        f"ICM, nine players: {1000 * own:.2f} ms. pokerkit's calculate_icm: {1000 * other:,.0f} ms, "
        f"{other / own:,.0f} times as long. The values differ by at most {difference:.1g}."
    )


def _nine_seats() -> str:
    table = {"blinds": (500, 1000), "big_blind_ante": 1000, "payouts": _FINAL_PRIZES, "seed": 1, "threads": 2}
    stacks, results = [22000, 15000, 8000, 18000, 9900, 7300, 5100, 12600, 9500], []
    took = seconds(lambda: results.append(rw.push_fold(stacks, accuracy=0.01, **table)), runs=1)
    last = results[-1]
    gain, error = last.exploitability / last.big_blind_worth, last.exploitability_stderr / last.big_blind_worth
    return f"Shove or fold, nine seats under ICM, two threads: {took:.1f} s, to {gain:.4f} ±{error:.4f} big blinds."


def main() -> None:
    print(_beside_pokerkit())
    for name, work in ROWS.items():
        print(f"{name}: {seconds(work):.3f} s", flush=True)
    print(_nine_seats())


if __name__ == "__main__":
    main()
