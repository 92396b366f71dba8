import csv
import itertools
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import rangewise as rw
from rangewise.reports.batch_rows import KEYS

QUESTIONS = [
    {"id": "=cmd()", "ranges": ["AA", "KK"], "board": "Qc Tc 4s"},
    {"id": 2, "ranges": ["AA", "K?"]},
    {"id": "trés\nbien", "ranges": ["AK", "QQ", "JTs"], "method": "sample", "trials": 2000},
    {"ranges": ["AsAh2s3h", "Ad2d4c5c"], "game": "plo8", "board": "7c 8d Ks 9h"},
    {"id": -5, "ranges": ["AA", "KK"], "seed": "soon"},
]


def test_each_answer_is_that_of_equity_with_the_same_seed():
    first, bad, sampled, split, bad_seed = rw.batch(QUESTIONS, seed=7, error=0.01)
    assert first.result == rw.equity("AA", "KK", board="Qc Tc 4s").to_dict()
    assert sampled.result == rw.equity("AK", "QQ", "JTs", method="sample", trials=2000, seed=7).to_dict()
    assert (split.id, split.result["game"]) == (4, "omaha-hilo")
    assert (bad.id, bad.result, list(bad.to_dict())) == (2, None, ["id", "digest", "error"])
    assert bad.error.startswith("question 2: player 2")
    assert "seed: 'soon' is not a number" in bad_seed.error


def test_threads_and_executors_give_the_same_answers():
    with ThreadPoolExecutor(3) as executor:
        runs = [
            list(rw.batch(QUESTIONS * 5, seed=1, **how))
            for how in ({"threads": 1}, {"threads": 4}, {"executor": executor})
        ]
    assert runs[0] == runs[1] == runs[2]


def test_questions_are_read_only_a_little_ahead_of_their_answers():
    numbers = itertools.count()
    endless = ({"id": number, "ranges": ["AA", "KK"], "board": "2c3c4c5d9h"} for number in numbers)
    assert [answer.id for answer in itertools.islice(rw.batch(endless, threads=2), 50)] == list(range(50))
    assert next(numbers) < 1500


@pytest.mark.parametrize("junk", [None, 5, 2.5, True, "x", [], [None, {}], {"a": []}, float("nan"), -(10**30)])
def test_a_value_of_any_type_gets_an_answer_or_an_error(junk, tmp_path):
    questions = [junk, *({"ranges": ["5%", "KK"], "board": "2c3c4c5d9h", key: junk} for key in KEYS)]
    for name in ("answers.csv", "answers.jsonl"):
        assert rw.batch(questions, out=tmp_path / name).rows == len(questions)


def test_csv_has_the_columns_that_are_needed_and_no_formula(tmp_path):
    summary = rw.batch(QUESTIONS, out=tmp_path / "answers.csv", seed=1)
    rows = list(csv.DictReader((tmp_path / "answers.csv").read_text("utf-8").splitlines()))
    assert (summary.rows, summary.errors, summary.resumed) == (5, 2, 0)
    assert [row["id"] for row in rows] == ["'=cmd()", "2", "trés bien", "4", "-5"]
    assert float(rows[0]["equity_1"]) == rw.equity("AA", "KK", board="Qc Tc 4s")[0].equity
    assert (rows[0]["equity_3"], "equity_4" in rows[0], rows[3]["low_1"] != "") == ("", False, True)


@pytest.mark.parametrize("name", ["answers.csv", "answers.jsonl"])
def test_a_file_cut_anywhere_is_carried_on_to_the_same_bytes(tmp_path, name):
    out = tmp_path / name
    rw.batch(QUESTIONS, out=out, seed=1)
    whole = out.read_bytes()
    ends = [place + 1 for place, byte in enumerate(whole) if byte == ord("\n")]
    for length in sorted({0, 3, *(end + step for end in ends for step in (-1, 0, 5, 40))}):
        out.write_bytes(whole[:length] + b"\0" * (length % 2) * (length < len(whole)))
        summary = rw.batch(QUESTIONS, out=out, seed=1, threads=1)
        assert out.read_bytes() == whole
        assert (summary.rows, summary.errors) == (5, 2)
        assert summary.resumed == max(0, whole[:length].count(b"\n") - name.endswith("csv"))


def test_questions_added_at_the_end_are_answered(tmp_path):
    out = tmp_path / "answers.jsonl"
    rw.batch(QUESTIONS[:2], out=out)
    assert rw.batch(QUESTIONS, out=out).resumed == 2
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == ["=cmd()", 2, "trés\nbien", 4, -5]


@pytest.mark.parametrize(
    ("questions", "options"),
    [
        (QUESTIONS[1:], {}),
        (QUESTIONS[:1], {}),
        ([QUESTIONS[0] | {"board": "Qc Tc 4h"}, *QUESTIONS[1:]], {}),
        (QUESTIONS, {"dead": "2d"}),
    ],
)
def test_answers_to_other_questions_are_neither_reused_nor_lost(tmp_path, questions, options):
    out = tmp_path / "answers.jsonl"
    rw.batch(QUESTIONS[:2], out=out)
    before = out.read_bytes()
    with pytest.raises(rw.RangewiseError, match="cannot be carried on"):
        rw.batch(questions, out=out, **options)
    assert out.read_bytes() == before


@pytest.mark.parametrize("name", ["mine.csv", "mine.jsonl"])
def test_someone_elses_file_is_left_alone(tmp_path, name):
    out = tmp_path / name
    out.write_text("my notes")
    with pytest.raises(rw.RangewiseError, match="It is unchanged"):
        rw.batch(QUESTIONS, out=out)
    with pytest.raises(rw.RangewiseError, match="no header"):
        rw.batch(out, out=tmp_path / "new.csv")
    assert (out.read_text(), list(tmp_path.iterdir())) == ("my notes", [out])


def test_a_second_run_on_one_file_is_refused_from_any_thread_or_process(tmp_path):
    out, link, refusals = tmp_path / "answers.jsonl", tmp_path / "link.jsonl", []

    def run_again(fraction):
        if not refusals:
            link.hardlink_to(out)
            with ThreadPoolExecutor(1) as other:
                refusals.extend(str(other.submit(rw.batch, QUESTIONS, out=name).exception()) for name in (out, link))
            code = "import sys, rangewise; rangewise.batch([], out=sys.argv[1])"
            refusals.append(subprocess.run([sys.executable, "-c", code, out], capture_output=True, text=True).stderr)

    rw.batch(QUESTIONS, out=out, progress=run_again)
    assert ["another batch is writing" in refusal for refusal in refusals] == [True] * 3
    assert rw.batch(QUESTIONS, out=out).resumed == len(out.read_text().splitlines()) == 5


def start_a_worker_and_die(out, workers):
    def die(fraction):
        started, tell = os.pipe()
        if not (worker := os.fork()):
            os.write(tell, b"!")
            time.sleep(100)
            os._exit(0)
        os.read(started, 1)
        workers.put(worker)
        os._exit(0)

    rw.batch([{"ranges": ["AA", "KK"]}] * 3, out=out, progress=die, threads=1)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_killed_runs_forked_workers_do_not_keep_its_lock(tmp_path):
    out, workers = tmp_path / "answers.jsonl", multiprocessing.SimpleQueue()
    killed = multiprocessing.get_context("fork").Process(target=start_a_worker_and_die, args=(out, workers))
    killed.start()
    worker = workers.get()
    try:
        killed.join()
        assert rw.batch([{"ranges": ["AA", "KK"]}] * 3, out=out).resumed == 1
    finally:
        os.kill(worker, signal.SIGKILL)


def test_bad_arguments_are_refused(tmp_path):
    source = tmp_path / "questions.csv"
    source.write_text("ranges\nAA | KK\n")
    for questions, options, message in [
        (source, {"out": source}, "holds the questions"),
        (source, {"out": tmp_path / "a.xlsx"}, "not as .xlsx"),
        (source, {"out": tmp_path / "nowhere" / "a.csv"}, "cannot write"),
        (source, {"out": tmp_path}, "not an ordinary file"),
        (source, {"game": "rummy"}, "unknown game"),
        (tmp_path / "missing.csv", {}, "cannot read"),
        (QUESTIONS[0], {}, "list of questions"),
    ]:
        with pytest.raises(rw.RangewiseError, match=message):
            rw.batch(questions, **options)


def test_printed_answers_lose_nothing_under_a_narrow_code_page(tmp_path):
    (tmp_path / "questions.csv").write_text("id,ranges\nДуэль,AA | KK\n", "utf-8")
    command = [sys.executable, "-m", "rangewise", "batch", tmp_path / "questions.csv"]
    printed = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True).stdout
    assert printed.decode().splitlines()[1].startswith("Дуэль,q")
