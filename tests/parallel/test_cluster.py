"""A real Dask scheduler in this process, with two worker processes, all on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest

import rangewise as rw
from command_line import run
from rangewise.parallel import cluster
from rangewise.parallel.cluster import dask_executor

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")

SAMPLED = {"board": "Qc Tc 4s", "method": "sample", "trials": 20_000}


@pytest.fixture
def scheduler_and_workers(tmp_path):
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "processes": False}
    settings |= {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    # The test closes the scheduler, and tidying up would otherwise try to reach it for half a minute.
    brief = dask.config.set({"distributed.comm.timeouts.connect": "3s"})
    with brief, distributed.LocalCluster(n_workers=0, protocol="tcp", **settings) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        workers = [subprocess.Popen([*command, "--local-directory", tmp_path], stderr=subprocess.DEVNULL) for _ in "ab"]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_one_machines_answers_though_a_worker_dies_and_says_when_it_is_lost(scheduler_and_workers):
    local, workers = scheduler_and_workers
    address = local.scheduler_address
    questions = [{"ranges": ["QQ+,AK", f"{rank}{rank}+"], **SAMPLED} for rank in "23456789" * 8]
    with dask_executor(address) as executor:
        answers = []
        for answer in rw.batch(questions, seed=1, executor=executor):
            answers.append(answer)
            if len(answers) == 5:
                workers[0].kill()
    assert workers[0].wait() != 0
    assert answers == list(rw.batch(questions, seed=1))

    for command in (["flops", "AA", "KQs", "--matching", "AKQ"], ["equity", "QQ+", "AK", "JTs", "--board", "2c3d9h"]):
        command += ["--sample", "--trials", "20000" if command[0] == "flops" else "3e6", "--seed", "4", "--json"]
        assert run(*command, "--scheduler", address).json == run(*command).json

    def lose_the_scheduler(fraction):
        local.sync(local.scheduler.close)

    with pytest.raises(rw.RangewiseError, match="lost the Dask scheduler"), dask_executor(address) as executor:
        list(rw.batch(questions * 10, executor=executor, progress=lose_the_scheduler))


def eventually(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")


def test_a_scheduler_needs_no_rangewise_and_workers_may_go_and_come(tmp_path, caplog):
    started, address_file = [], tmp_path / "scheduler.json"

    def start(program, setup, *arguments):
        code = f"import sys; {setup}; from distributed.cli.dask_{program} import main; main()"
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-c", code, "--scheduler-file", address_file, *local, *arguments]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return started[-1]

    def start_worker(setup):
        return start("worker", setup, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)

    def waits():
        return caplog.text.count("has no workers")

    questions = [{"ranges": ["AA", "KK"]}, {"ranges": ["AA", "QQ"]}]
    try:
        start("scheduler", "sys.modules['rangewise'] = None", "--port", "0")
        eventually(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        refusal = pytest.raises(rw.RangewiseError, match=f"has rangewise 0.0.0, and needs {rw.__version__}")
        with refusal, dask_executor(address) as executor:
            eventually(lambda: waits() == 1)
            worker = start_worker("pass")
            assert list(rw.batch(questions, executor=executor)) == list(rw.batch(questions))
            time.sleep(1.5 * cluster._WATCH_SECONDS)
            worker.kill()
            eventually(lambda: waits() == 2)
            start_worker("import rangewise; rangewise.__version__ = '0.0.0'")
            list(rw.batch(questions, executor=executor))
        assert "has rangewise 0.0.0" in run("equity", "AA", "KK", "--scheduler", address).refusal
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_scheduler_that_is_not_there_is_one_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # it never listens
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "no Dask scheduler answers" in run("flops", "AA", "KK", "--scheduler", address).refusal
    assert "is empty" in run("flops", "AA", "KK", "--scheduler", "").refusal


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "rangewise[dask]" in run("flops", "AA", "KK", "--scheduler", "unused").refusal
