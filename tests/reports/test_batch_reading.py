import pytest

import rangewise as rw
from rangewise.reports.batch_reading import read_questions

EXPECTED = [
    ("é1", ("AA, KK", "22"), {"board": "Qc Tc 4s", "error": 0.005, "trials": 10000}),
    ("b", ("AK", "QQ"), {}),
]
FIRST = '{"id": "é1", "ranges": ["AA, KK", "22"], "board": "Qc Tc 4s", "error": 0.005, "trials": 10000}'
SECOND = '{"ID": "b", "Ranges": "AK vs QQ", "board": null, "note": "a flip"}'
HEADER = "id,ranges,board,error,trials\n"
BODY = 'é1,"AA, KK | 22",Qc Tc 4s,0.005,10000\nb,AK|QQ,,,\n'


def rows_of(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "questions"
    path.write_bytes(text.encode(encoding))
    return list(read_questions(path)[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n{SECOND}",
        f"# two questions\r\n\r\n{FIRST},\r\n\r\n  {SECOND}\r\n",
        f"[{FIRST}, {SECOND}]",
        f"[\n{FIRST},\n{SECOND}\n]\n",
        f"{{\n{FIRST[1:]}\n{{\n{SECOND[1:]}",
        FIRST.replace("10000", '"10,000"') + f"\n{SECOND}\n```",
        HEADER + BODY,
        f"```csv\n{HEADER}{BODY}```\n",
        f"My study,,,,\n,,,,\n{HEADER.upper()}{BODY},,,,\n{HEADER}",
        "sep=;\r\nid;ranges;board;error;trials\r\né1;AA, KK v 22;Qc Tc 4s;0,5 %;10.000\r\nb;AK | QQ\r\n",
        "Id\tPlayer 1\tPlayer 2\tPlayer 3\tBoard\tError\tTrials\né1\tAA, KK\t22\t\tQc Tc 4s\t5E-3\t1e4\nb\tAK\tQQ\n",
        HEADER + """é1,"['AA, KK', '22']",Qc Tc 4s,.005,"10,000"\nb , "[""AK"", ""QQ""]" , ,,\n""",
    ],
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, text, encoding):
    rows = rows_of(tmp_path, text, encoding)
    assert [(row.id, row.ranges, row.settings) for row in rows] == EXPECTED
    assert not any(row.problem for row in rows)


def test_a_cell_may_hold_line_breaks(tmp_path):
    first, second = rows_of(tmp_path, 'ranges\n"AA\nKK | 22"\nAK | QQ\n')
    assert (first.id, first.ranges, second.id, second.place) == (1, ("AA\nKK", "22"), 2, "line 4")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('x,"AA | KK', "quotation mark"),
        ("x,AA | KK,QQ,JJ,TT,99", "more cells"),
        ("x,AA | KK,QQ,,,", "more cells"),
        ("x,AA;KK", "one range"),
        ("x,,Qc Tc 4s", "no ranges"),
        ("x,AA | KK,,lots", "not a number"),
        ('{"id": "x", "ranges": ["AA", "KK"', "not valid JSON"),
        ('{"id": "x", "ranges": ["AA", "KK"], "bord": "2c3c4c"}', "Did you mean 'board'"),
        ('{"id": "x", "ranges": ["AA", "KK"], "seed": 1, "seed": 2}', "twice"),
        ('{"id": "x", "ranges": 5}', "ranges is a list"),
        pytest.param('{"id": "x", "ranges": ' + "[" * 100_000, "not valid JSON", id="too deep"),
    ],
)
def test_a_bad_row_keeps_its_id_and_spoils_no_other(tmp_path, line, problem):
    text = f"{line}\n{FIRST}\n{SECOND}" if line.startswith("{") else f"{HEADER}{line}\n{BODY}"
    bad, *rest = rows_of(tmp_path, text)
    assert bad.id == "x"
    assert problem in bad.problem
    assert [(row.id, row.ranges, row.settings) for row in rest] == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "holds no questions"),
        ("AA,KK\n", "no header"),
        ("id,ranges,bord\n", "line 1: unknown column 'bord'. Did you mean 'board'"),
        ("ranges,board,board\n", "two columns"),
        ("ranges,range1,range2\n", "either"),
        ('[\n{"ranges": oops}]', "line 2: not valid JSON"),
    ],
)
def test_a_file_that_is_no_batch_is_refused(tmp_path, text, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rows_of(tmp_path, text)


@pytest.mark.parametrize("cell", ['"{}"', "{}", '"AA\n{}"'])
def test_a_cell_past_the_limit_names_it_and_spoils_no_later_row(tmp_path, cell):
    bad, *rest = rows_of(tmp_path, f"{HEADER}x,{cell.format('A' * (2**24 + 1))}\n{BODY}")
    assert bad.id == "x"
    assert "a cell is past the limit of 16,777,216 characters" in bad.problem
    assert [(row.id, row.ranges, row.settings) for row in rest[-2:]] == EXPECTED


def test_too_many_lines_in_a_cell_and_too_long_a_heading_name_their_limits(tmp_path):
    assert "limit of 2,000 lines" in rows_of(tmp_path, 'ranges\n"' + "AA\n" * 2000 + '| KK"')[0].problem
    with pytest.raises(rw.RangewiseError, match="line 1: a heading is past the limit"):
        rows_of(tmp_path, "A" * (2**24 + 1) + "\n" + HEADER)
