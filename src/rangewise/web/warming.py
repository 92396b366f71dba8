"""Compiles the kernels that a first visit needs while the browser is still opening."""

from contextlib import suppress

from rangewise.engine.equity import equity
from rangewise.errors import RangewiseError
from rangewise.spots.examples import example_texts
from rangewise.spots.spot import Spot
from rangewise.web.jobs import Job, Jobs


def warm_up(jobs: Jobs) -> None:
    """In the order in which a new user meets them. Kernels compile one at a time, so rarer ones would be in the way."""
    job = Job(jobs, lambda _: None, streams=False)
    with suppress(RangewiseError), jobs.doing(job):  # raised when the workbench is stopped
        Spot.from_toml(next(iter(example_texts().values()))).analyze(progress=job.progress)
        equity("22+, AT+", "55+, KQ", board="Qc Tc 4s", progress=job.progress)[0].by_hand()
        equity("22+, AT+", "55+, KQ", "*", method="sample", error=0.01, progress=job.progress)
