"""Solving each row of `batch` and each flop, with resume and within memory."""

import csv
import json
import pickle
import threading
from concurrent.futures import Executor, Future

import pytest

import rangewise as rw
from command_line import run
from rangewise.reports.solved_rows import MemoryGate

RIVER = {"board": "2c2d3h7s8s", "pot": 100, "stack": 100, "bets": "allin"}
ROWS = [
    {"id": "plain", "ranges": ["AA", "KK"], "board": "2c2d3h7s8s"},
    {"id": "solved", "ranges": ["AA,QQ", "KK"], **RIVER, "line": "allin"},
    {"id": "no stack", "ranges": ["AA,QQ", "KK"], "board": "2c2d3h7s8s", "pot": 100},
]
# With a shove as the only bet, and only on the flop, a flop takes milliseconds.
FLOPS = {"pot": 100, "stack": 100, "bets": "flop: allin", "accuracy": 0.01}


class Pickling(Executor):
    def submit(self, fn, /, *args):
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(fn))(*pickle.loads(pickle.dumps(args))))
        return future


def test_a_row_with_a_pot_is_solved_and_the_others_are_as_they_were():
    plain, solved, faulty = rw.batch(ROWS, accuracy=1e-4)
    expected = rw.solve("AA,QQ", "KK", **RIVER, accuracy=1e-4)
    assert plain == next(rw.batch(ROWS[:1]))
    assert solved.result["solution"]["ev"] == list(expected.ev)
    assert solved.result["solution"]["node"]["frequencies"]["call"] == expected.at("allin").frequency("call")
    assert solved.result["players"][0]["equity"] == 0.5
    assert faulty.error == "question 3: solving needs stack"
    assert list(rw.batch(ROWS, accuracy=1e-4, executor=Pickling())) == [plain, solved, faulty]


@pytest.mark.parametrize("name", ["answers.csv", "answers.jsonl"])
def test_solved_rows_resume_only_with_the_same_tree(tmp_path, name):
    rw.batch(ROWS, out=(out := tmp_path / name))
    whole = out.read_bytes()
    out.write_bytes(whole[: whole.index(b"no stack")])
    assert (rw.batch(ROWS, out=out).resumed, out.read_bytes()) == (2, whole)
    with pytest.raises(rw.RangewiseError, match="cannot be carried on"):
        rw.batch(ROWS, out=out, rake=0.05)


def test_a_csv_of_tree_files_gets_columns_for_its_solutions(tmp_path):
    tree = "#Range0#AA,QQ\n#Range1#KK\n#Board#2c2d3h7s8s\n#Pot#100\n#EffectiveStacks#100\n#RiverConfig.BetSize#a"
    (tmp_path / "tree.txt").write_text(tree)
    (tmp_path / "rows.csv").write_text("id,tree\none,tree.txt\n")
    command = ("batch", tmp_path / "rows.csv", "--accuracy", "0.01%", "--out", tmp_path / "out.csv")
    run(*command)
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert float(row["ev_1"]) == pytest.approx(75, abs=0.05)
    assert row["frequencies"].startswith("check: 0.2")
    (tmp_path / "tree.txt").write_text(tree.replace("Pot#100", "Pot#50"))
    assert "cannot be carried on" in run(*command).refusal


def test_sizes_for_a_batch_that_solves_nothing_are_refused(tmp_path):
    (tmp_path / "rows.jsonl").write_text(json.dumps(ROWS[0]))
    assert "--bets is for solving" in run("batch", tmp_path / "rows.jsonl", "--bets", "50%").refusal


def test_flops_are_solved_one_by_one_and_averaged_by_their_chances():
    report = rw.solve_flops("AA,76s", "KK", matching="(Ts9s8)", line="allin", **FLOPS)
    assert (len(report.rows), report.flops) == (2, 4)
    alone = [rw.solve("AA,76s", "KK", board=row.flop, **FLOPS) for row in report.rows]
    assert [row.ev for row in report.rows] == [each.ev for each in alone]
    assert report.ev[0] == pytest.approx(sum(row.weight * row.ev[0] for row in report.rows))
    shoves = [row.weight * each.at().frequency("allin") for row, each in zip(report.rows, alone, strict=True)]
    calls = sum(shove * each.at("allin").frequency("call") for shove, each in zip(shoves, alone, strict=True))
    assert report.frequencies["call"] == pytest.approx(calls / sum(shoves))
    remote = rw.solve_flops("AA,76s", "KK", matching="(Ts9s8)", line="allin", executor=Pickling(), **FLOPS)
    assert remote.to_dict() == report.to_dict()


def test_a_lock_that_names_a_suit_tells_flops_apart():
    report = rw.solve_flops("AA", "KK", matching="(Ts9s8)", locks={"allin": {"fold": "Kh*"}}, **FLOPS)
    assert len(report.rows) == 3
    with pytest.raises(rw.RangewiseError, match=r"write \* for 7d"):
        rw.solve_flops("AA", "KK", locks={"check, check, 7d": {"check": "AA"}}, **FLOPS)


def test_flops_carry_on_from_their_file(tmp_path):
    out = tmp_path / "flops.csv"
    command = ("flops", "AA,76s", "KK", "--matching", "(Ts9s8)", "--stack", "100", "--bets", "flop: a", "--out", out)
    first, whole = run(*command, "--pot", "100", "--json").json, out.read_bytes()
    out.write_bytes(whole[:-9])
    assert run(*command, "--pot", "100", "--json").json == first | {"resumed": 1}
    assert "cannot be carried on" in run(*command, "--pot", "90").refusal
    assert out.read_bytes() == whole
    assert "Frequencies: the first player, at the start" in run(*command, "--pot", "100").stdout
    assert "no use for --holdings" in run(*command, "--pot", "100", "--holdings", "set").refusal


def test_a_stored_file_of_flops_is_read_back_and_not_solved_again(tmp_path):
    (out := tmp_path / "flops.csv").write_text(
        "flop,flops,digest,weight,suits,pairing,straights,high_card,equity_1,equity_2,ev_1,ev_2,exploitability,"
        "converged,chance,check\nQc Tc 4s,1,q32b4ed225c29,1.0,two-tone,unpaired,no straight,Q-high,0.9,0.1,0.75,0.25,"
        "0.5,false,1.0,1.0\n"
    )
    report = rw.solve_flops("AA", "KK", matching="QcTc4s", pot=1, stack=1, bets="", out=out)
    assert (report.resumed, report.ev, report.converged) == (1, (0.75, 0.25), False)
    assert "stopped short" in report.notes[-1]


def test_work_waits_until_its_memory_fits():
    gate, waited, events = MemoryGate(), threading.Event(), []

    def second():
        with gate.holding(60, 100, waited.set):
            events.append("second in")

    with gate.holding(60, 100, pytest.fail):
        with gate.holding(40, 100, pytest.fail):
            events.append("small in")
        (thread := threading.Thread(target=second)).start()
        assert waited.wait(30)
        events.append("first out")
    thread.join()
    assert events == ["small in", "first out", "second in"]
