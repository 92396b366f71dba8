import json
import signal
import sys
import time

import pytest

import rangewise as rw
from command_line import run, start

TURN = "Qh 7h 2c 3d"


def test_hits_shows_holdings_and_answers_how_often():
    text = run("hits", "AhKh", "QQ", "--board", TURN, "--at-least", "31%").stdout
    assert "nut_flush_draw" in text
    assert "At least 31% equity on the river: 15.91% of the time." in text  # 7 clean hearts in 44
    data = run("hits", "AhKh", "--board", TURN, "--json").json
    assert data == rw.hits("AhKh", board=TURN).to_dict()


def test_hits_says_what_was_sampled(tmp_path):
    page = tmp_path / "hits.html"
    shown = run("hits", "AK", "QQ", "--board", TURN, "--sample", "--trials", 400, "--seed", 3, "--plot", page)
    assert "sampled from 400 deals, to ±2.50 points" in shown.stdout
    assert "Seed 3." in shown.stdout
    assert page.read_text("utf-8").count('class="rw-chart"') == 2


def test_flops_writes_its_rows_and_charts(tmp_path):
    out, page = tmp_path / "flops.csv", tmp_path / "flops.html"
    shown = run("flops", "AA", "76s", "--matching", "A8*", "--holdings", "set+,draw", "--out", out, "--plot", page)
    report = rw.flops("AA", "76s", matching="A8*", holdings=["set+", "draw"])
    assert out.read_text() == report.to_csv()
    assert f"{report.textures['suits']['monotone'].equity[0]:.2%}" in shown.stdout
    assert page.read_text("utf-8").count('class="rw-chart"') == 2
    assert (
        run("flops", "AA", "76s", "--matching", "AK2", "--json").json == rw.flops("AA", "76s", matching="AK2").to_dict()
    )


def test_batch_prints_answers_in_the_form_of_the_questions():
    questions = "id,ranges\na,AA | KK\nb,AA\n"
    shown = run("batch", "-", "--board", TURN, stdin=questions)
    assert [line[:2] for line in shown.stdout.splitlines()] == ["id", "a,", "b,"]
    assert (shown.status, shown.stderr) == (0, "1 row with an error.\n")
    first, _ = map(json.loads, run("batch", "-", "--board", TURN, "--json", stdin=questions).stdout.splitlines())
    assert first["players"] == rw.equity("AA", "KK", board=TURN).to_dict()["players"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hits", "AK", "--at-least", "31%"], "needs an opponent"),
        (["hits", "AK", "AA", "--at-least", "31"], 'write 0.31 or "31%"'),
        (["flops", "AK", "AA", "--out", "flops.xlsx"], "writes CSV"),
        (["flops", "AK", "AA", "--out", "no/such/folder.csv"], "cannot write"),
        (["batch", "-"], "standard input holds no questions"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(arguments, message):
    assert message in run(*arguments).refusal


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
def test_a_batch_that_is_killed_or_interrupted_resumes_without_losing_or_repeating_a_row(tmp_path):
    source, out = tmp_path / "questions.jsonl", tmp_path / "answers.jsonl"
    quick = [json.dumps({"id": at, "ranges": ["AA", "KK"], "board": TURN}) + "\n" for at in range(600)]
    endless = json.dumps({"ranges": ["*"] * 6, "method": "sample", "trials": 10**12})  # so no run ends by itself
    out.touch()
    for rows, stop, status in ((200, signal.SIGKILL, -signal.SIGKILL), (400, signal.SIGINT, 130)):
        source.write_text("".join(quick[:rows]) + endless)
        before = out.read_bytes().count(b"\n")
        with start("batch", source, "--out", out, "--threads", 2) as process:
            try:
                while out.read_bytes().count(b"\n") == before and process.poll() is None:
                    time.sleep(0.01)
                assert process.poll() is None
                assert "another batch is writing" in run("batch", source, "--out", out).refusal
                process.send_signal(stop)
                assert "Traceback" not in process.communicate(timeout=300)[1]
            finally:
                process.kill()
        assert process.returncode == status
    source.write_text("".join(quick))
    assert 2 <= run("batch", source, "--out", out, "--json").json["resumed"] <= 400
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == list(range(600))
