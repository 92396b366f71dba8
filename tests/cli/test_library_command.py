from command_line import run


def test_save_list_show_use_and_delete():
    assert "Nothing is saved" in run("library").stderr
    saved = run("library", "save", "BTN [b]open", "QQ+, AKs:0.5", "--json").json
    assert saved == {"name": "BTN [b]open", "game": "holdem", "hands": 22, "combos": 20}
    assert run("library", "list").stdout.splitlines()[1].split() == ["BTN", "[b]open", "holdem", "22", "20"]
    assert run("library", "list", "--json").json["ranges"] == [{**saved, "problem": None}]
    assert run("library", "show", "btn [b]open").stdout == "QQ+, AKs:0.5\n"
    assert run("library", "show", "BTN [b]open", "--json").json == {**saved, "text": "QQ+, AKs:0.5"}
    assert run("range", "saved:BTN [b]open", "--to", "pio").stdout == "AA,KK,QQ,AKs:0.5\n"
    run("library", "delete", "BTN [b]open")
    assert "no saved range" in run("library", "show", "BTN [b]open").refusal


def test_saving_over_a_name_needs_replace():
    run("library", "save", "open", "AA")
    assert "--replace" in run("library", "save", "OPEN", "KK").refusal
    run("library", "save", "OPEN", "KK", "--replace")
    assert run("library", "show", "open").stdout == "KK\n"


def test_saving_from_a_file_names_its_format(tmp_path):
    (tmp_path / "tree.txt").write_text("#Range0#AA\n#Range1#KK\n")
    assert "PioSolver" in run("library", "save", "caller", f"@{tmp_path}/tree.txt#IP").stderr
    assert run("library", "show", "caller").stdout == "KK\n"


def test_the_game_notation_and_board_shape_what_is_saved():
    assert run("library", "save", "a", "AA", "--game", "plo", "--json").json["hands"] == 6961
    assert run("library", "save", "b", "AKs", "--notation", "generic", "--json").json["hands"] == 4
    assert "AhKs" in run("library", "show", "b").stdout
    assert run("library", "save", "c", "set", "--board", "Qc Tc 4s", "--json").json["hands"] == 9


def test_importing_a_file_saves_each_range_under_a_prefix(tmp_path):
    (path := tmp_path / "tree.txt").write_text("#Range0#AA\n#Range1#KK:0.5\n")
    imported = run("library", "import", str(path), "--prefix", "river/", "--json").json["ranges"]
    assert [(each["name"], each["combos"]) for each in imported] == [("river/OOP", 6), ("river/IP", 3)]
    assert "--replace" in run("library", "import", str(path), "--prefix", "river/").refusal
    assert run("range", f"saved:river/OOP, @{path}#IP:Ks", "--json").json["combos"] == 7.5


def test_an_omaha_range_is_shown_as_typed():
    run("library", "save", "top", "15%", "--game", "omaha")
    assert run("library", "show", "top").stdout == "15%\n"
