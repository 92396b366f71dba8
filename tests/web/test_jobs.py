"""Long work streams, refines, is cancelled when its client leaves, and holds nobody else up."""

import json
import logging
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

import rangewise as rw
from rangewise.ranges.reading import read_range
from rangewise.web.jobs import Job
from rangewise.web.routes.equity import Detail
from workbench_page import PATIENCE_SECONDS, until

STREAM = {"Accept": "application/x-ndjson"}
SAMPLED = {"ranges": ["22+, AJ+"] * 2 + ["*"] * 2, "method": "sample", "seed": 1}
ENDLESS = {**SAMPLED, "error": 1e-6}  # hours of work


def events_of(response):
    return (json.loads(line) for line in response.iter_lines())


def test_a_stream_refines_to_the_answer_that_a_plain_request_gets(client):
    with client.stream("POST", "/api/equity", json=SAMPLED, headers=STREAM) as response:
        results = [event["result"] for event in events_of(response) if "result" in event]
    assert results[0]["trials"] < results[-1]["trials"]
    assert max(player["stderr"] for player in results[-1]["players"]) <= 0.0005
    assert results[-1] == client.post("/api/equity", json=SAMPLED).json()


def test_an_exact_answer_is_sent_once(client):
    body = {"ranges": ["AA", "KK"], "board": "2c 7d 9h"}
    with client.stream("POST", "/api/equity", json=body, headers=STREAM) as response:
        assert [event["result"]["exact"] for event in events_of(response) if "result" in event] == [True]


def test_exact_detail_is_found_once_while_the_equities_refine(client, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "rangewise.web.routes.equity._detail", lambda *_: asked.append(1) or Detail(exact=True, stderr=0)
    )
    with client.stream("POST", "/api/equity", json=SAMPLED | {"by": "hand"}, headers=STREAM) as response:
        results = [event["result"] for event in events_of(response) if "result" in event]
    assert [result["detail"] is not None for result in results] == [False, True, True, True]
    assert asked == [1]


def test_heavy_work_reports_progress_lets_others_by_and_stops_when_dropped(client, workbench):
    with client.stream("POST", "/api/equity", json=ENDLESS, headers=STREAM) as response:
        events = events_of(response)
        assert 0 <= next(event["progress"] for event in events if "progress" in event) <= 1
        quick = client.post("/api/equity", json={"ranges": ["22", "AA,KK,AK"]}).json()
        assert quick["players"][0]["equity"] == pytest.approx(0.374300170163)
        assert workbench.jobs.running
    until(lambda: not workbench.jobs.running)


def test_work_stops_when_a_plain_request_gives_up(client, workbench):
    with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as connection:
        connection.request("POST", "/api/equity", json.dumps(ENDLESS), {"Content-Type": "application/json"})
        until(lambda: workbench.jobs.running)
    until(lambda: not workbench.jobs.running)


def test_a_fault_of_ours_is_reported_and_logged(client, monkeypatch, caplog):
    monkeypatch.setattr("rangewise.web.routes.equity.answer", lambda *_, **__: 1 / 0)
    reply = client.post("/api/equity", json={"ranges": ["AA", "KK"]})
    assert reply.status_code == 500
    assert "terminal" in reply.json()["error"]["message"]
    assert "ZeroDivisionError" in caplog.text


def test_a_stream_says_when_any_work_is_compiling(client, workbench, caplog):
    def notes():
        with client.stream("POST", "/api/range", json={"range": "AA"}, headers=STREAM) as response:
            return [event["note"] for event in events_of(response) if "note" in event]

    notes()  # with any compiling of its own
    caplog.set_level(logging.INFO, "rangewise")
    logging.getLogger("rangewise").info("Compiling, but in no job, whose end would say when it is over.")
    with workbench.jobs.doing(Job(workbench.jobs, print, streams=False)):
        logging.getLogger("rangewise").info("Compiling.")
        assert notes() == ["Compiling."]
    assert notes() == []


def test_stopping_answers_a_client_whose_work_cannot_be_interrupted(client, workbench, monkeypatch):
    stuck, freed = threading.Event(), threading.Event()
    monkeypatch.setattr("rangewise.web.routes.equity._answers", lambda *_: [stuck.set(), freed.wait()][:0])
    monkeypatch.setattr(workbench.jobs, "closing", False)  # and so put back for the next test
    try:
        with client.stream("POST", "/api/equity", json=SAMPLED, headers=STREAM) as response:
            until(stuck.is_set)
            workbench.jobs.stop()
            assert [event["error"]["message"] for event in events_of(response)] == ["the workbench was stopped"]
    finally:
        freed.set()


def test_twenty_clients_at_once_get_their_own_answers(client):
    boards = ["Qc Tc 4s", "2h 7d 9s Kc", "", "Ah Kh 5d"]
    questions = [{"ranges": [f"{5 + n}%", "QQ+, AK, 76s:0.5"], "board": boards[n % 4]} for n in range(20)]
    for question in questions[::5]:
        question |= {"method": "sample", "error": 0.002, "seed": 7}
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda question: client.post("/api/equity", json=question).json(), questions))
    for question, reply in zip(questions, replies, strict=True):
        assert reply["players"] == rw.equity(question.pop("ranges"), **question).to_dict()["players"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_the_command_in_the_middle_of_heavy_work():
    command = [sys.executable, "-m", "rangewise", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            route = f"{server.stdout.readline().strip()}api/equity"
            settings = {"headers": STREAM, "timeout": PATIENCE_SECONDS, "trust_env": False}
            with httpx.stream("POST", route, json=ENDLESS, **settings) as response:
                events = events_of(response)
                next(events)
                server.send_signal(signal.SIGINT)
                assert list(events)[-1]["error"]["message"] == "the workbench was stopped"
            assert server.wait(PATIENCE_SECONDS) == 0
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


# A compilation cannot be interrupted, and the engine's pool of threads is one that Python waits for as it exits.
COMPILING_FOR_EVER = """
import sys, threading
from rangewise.__main__ import main
from rangewise.web import server

def compile_for_ever(jobs):
    threading.Thread(target=threading.Event().wait, daemon=False).start()
    print("compiling", flush=True)

server._warm_up = compile_for_ever
sys.argv[1:] = ["serve", "--no-browser", "--port", "0"]
sys.exit(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_does_not_wait_for_a_compilation():
    with subprocess.Popen([sys.executable, "-c", COMPILING_FOR_EVER], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert "compiling\n" in iter(server.stdout.readline, "")
            server.send_signal(signal.SIGINT)
            assert server.wait(PATIENCE_SECONDS) == 0
        finally:
            server.kill()


def test_reading_a_range_stops_when_its_client_leaves(client, workbench, monkeypatch):
    begun, outcomes = threading.Event(), []

    def read_once_unwanted(*arguments, **options):
        begun.set()
        until(lambda: all(job.cancelled for job in list(workbench.jobs.running)))
        outcomes.append("begun")
        outcomes.append(read_range(*arguments, **options))

    monkeypatch.setattr("rangewise.web.range_setting.read_range", read_once_unwanted)
    with client.stream("POST", "/api/range", json={"game": "omaha", "range": "5%, 7%-9%"}, headers=STREAM):
        until(begun.is_set)
    until(lambda: not workbench.jobs.running)
    assert outcomes == ["begun"]
