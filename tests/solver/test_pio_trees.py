"""PioSolver tree files. Every amount expected here is worked out by hand from the settings."""

import pytest

import rangewise as rw
from rangewise.solver.reading import find_decision, read_tree_question

TURN = {
    "TreeBuilding": "V2",
    "Range0": "AA,QQ:0.5,AKs",
    "Range1": "KK,JTs",
    "Board": "2c 2d 3h 7s",
    "Pot": "100",
    "EffectiveStacks": "1000",
    **{f"{street}Config{ip}.BetSize": "50" for street in ("Turn", "River") for ip in ("", "IP")},
    **{f"{street}Config{ip}.RaiseSize": "50" for street in ("Turn", "River") for ip in ("", "IP")},
}


@pytest.fixture
def tree(tmp_path):
    def write(text="", **changes):
        settings = TURN | {name.replace("_", "."): value for name, value in changes.items()}
        path = tmp_path / "tree.txt"
        path.write_text("".join(f"#{name}#{value}\n" for name, value in settings.items()) + text)
        return path

    return write


@pytest.mark.parametrize(
    ("changes", "line", "sized"),
    [
        ({"TurnConfig_BetSize": "33, 75 120c a"}, "", "bet 33, bet 75, bet 120, allin"),
        ({"TurnConfig_BetSize": ""}, "", ""),
        ({"TurnConfigIP_BetSize": "25"}, "check", "bet 25"),
        ({"TurnConfig_BetSize": "33", "Pot": "150"}, "", "bet 50"),
        ({"TurnConfig_BetSize": "33", "Pot": "1.5"}, "", "bet 0.495"),
        ({"TurnConfig_BetSize": "e 3e 2e75", "EffectiveStacks": "400"}, "", "bet 54, bet 75, bet 100"),
        ({}, "bet 50", "raise 150"),
        ({"TurnConfig_RaiseSize": "3x"}, "bet 50, raise 150", "raise 350"),
        ({}, "check, bet, call, 8d", ""),
        ({"RiverConfig_AddAllin": "True"}, "check, bet, call, 8d", ""),
        ({"RiverConfig_DonkBetSize": "20"}, "check, bet, call, 8d", "bet 40"),
        ({"RiverConfig_DonkBetSize": "20"}, "bet, call, 8d", "bet 100"),
        ({"RiverConfig_DonkBetSize": "20"}, "check, check, 8d", "bet 50"),
        ({"TurnConfig_AddAllin": "True"}, "", "bet 50, allin"),
        ({"TurnConfig_AddAllin": "True"}, "check", "bet 50"),
        ({"TurnConfigIP_AddAllin": "True", "AddAllinOnlyIfLessThanThisTimesThePot": "500"}, "check", "bet 50"),
        ({"TurnConfigIP_AddAllin": "True", "AddAllinOnlyIfLessThanThisTimesThePot": "500"}, "bet", "raise 150, allin"),
        ({"AllinThreshold": "15"}, "bet", "raise 150"),
        ({"AllinThreshold": "14"}, "bet", "allin"),
        ({"TurnConfigIP_Dont3bet": "True"}, "check, bet, raise", ""),
        ({"TurnConfigIP_Dont3bet": "True"}, "bet", "raise 150"),
        ({"Cap": "2", "CapEnabled": "True", "CapMode": "NoLimit"}, "bet", "allin"),
        ({"Cap": "2", "CapEnabled": "False"}, "bet", "raise 150"),
        ({"CapPerStreet": r"2\n3\n2", "CapEnabled": "True"}, "bet", "raise 150"),
        ({"CapPerStreet": r"2\n3\n2", "CapEnabled": "True"}, "bet, raise", "allin"),
        ({"MinimumBetsize": "60"}, "", "bet 60"),
        (
            {"TurnConfig_BetSize": "20 50 60", "MergeSimilarBets": "True", "MergeSimilarBetsThreshold": "12"},
            "",
            "bet 20, bet 60",
        ),
    ],
)
def test_each_setting_shapes_the_tree(tree, changes, line, sized):
    question = read_tree_question(tree=tree(**changes))
    actions = find_decision(question, line).actions
    assert ", ".join(each for each in actions if each not in ("check", "fold", "call")) == sized
    assert question.notes == ()


@pytest.mark.parametrize(
    "changes",
    [
        {"ForceIPBet": "True"},
        {"UseUnifiedBetAfterRaise": "True"},
        {"RemovedLines": "Check, Bet"},
        {"ExtraLines_2": "Check, Bet 10"},
        {"ICM_Enabled": "True"},
        {"CapMode": "Limit", "CapEnabled": "True", "Cap": "2"},
        {"TurnConfig_DonkBetSize": "30"},
        {"Type": "Limit"},
        {"SomethingNew": "7"},
    ],
)
def test_a_setting_that_is_not_honoured_is_named(tree, changes):
    (note,) = read_tree_question(tree=tree(**changes)).notes
    assert f"#{next(iter(changes)).replace('_', '.')}#" in note


def test_what_is_switched_off_needs_no_note_but_a_script_does(tree):
    off = {
        "ForceIPBet": "False",
        "RemovedLines": "",
        "ICM_Enabled": "False",
        "ICM_Payouts": "5",
        "Rake_Fraction": "0.1",
    }
    question = read_tree_question(tree=tree(**off))
    assert (question.notes, question.stakes.rake.fraction) == ((), 0)
    assert "line 15" in read_tree_question(tree=tree("add_line 0 50\n")).notes[0]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"Pot": ""}, "gives no #Pot#"),
        ({"Pot": "1,5"}, "#Pot#: '1,5' is not a plain number"),
        ({"TurnConfig_BetSize": "half"}, "#TurnConfig.BetSize#: 'half' is not a size"),
        ({"TurnConfig_BetSize": "3x"}, "for raises"),
        ({"TurnConfig_AddAllin": "yes"}, "neither True nor False"),
        ({"Rake_Enabled": "True", "Rake_Fraction": "5"}, "5% is 0.05"),
        ({"text": "#pot#200"}, "line 15: #Pot# is given twice"),
    ],
)
def test_a_bad_value_is_refused_by_name(tree, changes, problem):
    with pytest.raises(rw.RangewiseError, match=problem):
        read_tree_question(tree=tree(**changes))


def test_a_file_gives_what_the_same_arguments_give(tree):
    path = tree(Board="2c 2d 3h 7s 8s", Rake_Enabled="True", Rake_Fraction="0.05", Rake_Cap="8")
    given = {"board": "2c2d3h7s8s", "pot": 100, "bets": "50%", "raises": "50%", "rake": 0.05, "rake_cap": 8}
    assert rw.solve(tree=path).ev == rw.solve("AA,QQ:0.5,AKs", "KK,JTs", stack=1000, **given).ev
    assert rw.solve("AA", tree=path, stack=300).ev == rw.solve("AA", "KK,JTs", stack=300, **given).ev
    with pytest.raises(rw.RangewiseError, match="gives the sizes, so leave out bets"):
        rw.solve(tree=path, bets="75%")


def test_the_tree_survives_saving_without_its_file(tree, tmp_path):
    path = tree(RiverConfig_DonkBetSize="20", TurnConfig_RaiseSize="3x", Cap="4", CapEnabled="True")
    solution = rw.solve(tree=path, accuracy=0.05)
    solution.write(tmp_path / "saved")
    path.unlink()
    reopened = rw.Solution.read(tmp_path / "saved")
    for line in ("check, bet, call, 8d", "bet, raise, raise 3x"):
        assert reopened.to_dict(line) == solution.to_dict(line)
    assert "leads the river with 20%" in reopened.rules[0]
