import random
from fractions import Fraction
from math import ceil

import pytest

from outside_data import outside_file
from rangewise.cards.classes import hand_classes
from rangewise.cards.games import GAMES, HOLDEM
from rangewise.cards.hands import hand_names
from rangewise.errors import RangewiseError
from rangewise.notation.orderings import percent_mask, read_ordering

OMAHA = GAMES["omaha"]
RANKS = "AKQJT98765432"
PLAIN = [rank * 2 for rank in RANKS] + [
    high + low + kind for place, high in enumerate(RANKS) for low in RANKS[place + 1 :] for kind in "so"
]
GROUPED = [f"({name[:2]})" if name.endswith("s") else name[:2] for name in PLAIN]
HEADER = "A made-up ordering for 10-handed play.\nAA is first (as ever), 32 last.\n\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "mine.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def hands_between(above, up_to, file, game=HOLDEM, six_handed=False):
    mask = percent_mask(game, Fraction(above), Fraction(up_to), six_handed=six_handed, ordering=file)
    return hand_names(mask.nonzero()[0], game.hole_cards)


def plain_name(hand):
    return hand[0] + hand[2] + ("" if hand[0] == hand[2] else "s" if hand[1] == hand[3] else "o")


def test_each_class_falls_in_its_percentile(saved):
    names = random.Random(1).sample(PLAIN, len(PLAIN))
    file = saved(" ".join(names))
    expected, hands_so_far = {percentile: set() for percentile in range(1, 101)}, 0
    for name in names:
        hands_so_far += {"s": 4, "o": 12}.get(name[-1], 6)
        expected[ceil(Fraction(100 * hands_so_far, 1326))].add(name)
    assert {p: set(map(plain_name, hands_between(p - 1, p, file))) for p in expected} == expected


def test_a_class_that_ends_exactly_on_a_cut_is_above_it(saved):
    file, aces = saved(" ".join(PLAIN)), Fraction(600, 1326)
    assert set(map(plain_name, hands_between(0, aces, file))) == {"AA"}
    assert set(map(plain_name, hands_between(aces, 2 * aces, file))) == {"KK"}
    assert hands_between(0, aces - Fraction(1, 10**30), file) == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + "\n".join(GROUPED) + "\n\n", "utf-8"),
        ("\r\n".join(GROUPED), "utf-16"),
        ("Café list\r" + "\r".join(PLAIN), "cp1252"),
        (", ".join(PLAIN).lower(), "utf-8-sig"),
        ("\t".join(name[1::-1] + name[2:] for name in PLAIN).replace("T", "10"), "utf-8"),
        ('"hand";\n' + "".join(f'"{name}";\n;\n' for name in PLAIN), "utf-8"),
        ("# KK first?\n" + "".join(f"{name}\u00a0# not 72o\n" for name in PLAIN), "utf-8"),
    ],
    ids=["header", "utf-16", "old-mac", "commas", "tens", "spreadsheet", "comments"],
)
def test_a_list_reads_the_same_however_it_is_written(saved, text, encoding):
    assert hand_classes(HOLDEM).names(read_ordering(saved(text, encoding), HOLDEM)) == GROUPED


@pytest.mark.parametrize("name", ["shortdeck", "omaha", "omaha5-hilo"])
def test_other_games_take_files(saved, name):
    classes = hand_classes(GAMES[name])
    order = random.Random(name).sample(range(len(classes)), len(classes))
    file = saved(HEADER + "\n".join(classes.names(order)))
    assert read_ordering(file, GAMES[name]).tolist() == order


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([*PLAIN[:2], "", "QQs", *PLAIN[3:]], r"mine.txt, line 7: 'QQs' is not a hand class in Hold'em"),
        (["AA KKo QQ", *PLAIN[3:]], r"line 4: 'KKo' is not"),
        ([*PLAIN, "x" * 1000], r"line 173: 'x{37}\.\.\.' is not"),
        ([f"{name} 0.5" for name in PLAIN], r"line 4: '0.5' is not .* List the classes alone"),
        ([*PLAIN, "KK"], r"line 173: 'KK' is already listed, on line 5$"),
        ([*PLAIN, "(KA)"], r"line 173: '\(KA\)' is already listed, as 'AKs', on line 17$"),
        (PLAIN[:-2], r"all 169 classes in Hold'em, but the list from line 4 to line 170 lacks 2: 32s, 32o$"),
        (["AAA", *PLAIN[1:]], r"from line 5 to line 172 lacks 1: AA$"),
        (["AA KK AKs"], r"lacks 166: (\w+, ){5}\.\.\.$"),
        ([], r"mine.txt does not start a list of hand classes in Hold'em"),
    ],
)
def test_a_fault_is_named_with_its_line(saved, lines, message):
    with pytest.raises(RangewiseError, match=message):
        read_ordering(saved(HEADER + "\n".join(lines)), HOLDEM)


def test_a_file_for_another_game_is_refused(saved):
    file = saved("\n".join(PLAIN))
    with pytest.raises(RangewiseError, match=r"hand classes in Omaha\. .* as in \(AK\)\(QJ\)\.$"):
        read_ordering(file, OMAHA)
    with pytest.raises(RangewiseError, match="line 10: '55' is not a hand class in Short deck"):
        read_ordering(file, GAMES["shortdeck"])


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(RangewiseError, match=r"cannot read .*absent"):
        hands_between(0, 10, tmp_path / "absent")


def test_an_edited_file_is_read_again(saved):
    before = hands_between(0, "0.5", saved(" ".join(PLAIN)))
    after = hands_between(0, "0.5", saved(" ".join(["KK", "AA", *PLAIN[2:]])))
    assert (plain_name(before[0]), plain_name(after[0])) == ("AA", "KK")


def test_a_file_serves_six_handed_unless_it_says_otherwise(saved):
    for header in ("", HEADER.replace("10-", "6-")):
        assert len(hands_between(0, 6, saved(header + " ".join(PLAIN)), six_handed=True)) == 78
    with pytest.raises(RangewiseError, match="says that it is 10-handed"):
        hands_between(0, 6, saved(HEADER + " ".join(PLAIN)), six_handed=True)


@pytest.mark.parametrize(
    ("name", "above", "up_to", "count"),
    [
        ("holdem", 0, 10, 132),
        ("holdem", 0, 15, 194),
        ("holdem", 0, 25, 330),
        ("omaha", 0, 10, 27_068),
        ("omaha", 0, 15, 40_600),
        ("omaha", 0, 25, 67_676),
        ("omaha", 29, 50, 56_849),
    ],
)
def test_propokertools_files_give_their_counts(name, above, up_to, count):
    assert len(hands_between(above, up_to, outside_file(f"orderings/{name}_10.txt"), GAMES[name])) == count
