import random

import pytest

from range_texts import by_name, hands, marked, read, refusal
from rangewise.cards.deck import parse_cards
from rangewise.cards.games import HOLDEM
from rangewise.errors import TextError
from rangewise.notation.reader import parse_range
from rangewise.notation.references import UnknownRangeError
from rangewise.notation.syntax import RangeSyntax

FLOP = "Kc7d2s"
KEPT = {
    "saved:BU": "22+, AK:0.5",
    "saved:BB": "AK:0.75, KQs",
    "saved:BU: 3-bet, (2.5x)!": "AA",
    "saved:BU:set": "72o",
    "saved:Кнопка ♠ $5 (25%) suited": "KK",
    "saved:ladder": "76s+",
    "@a.txt#BU": "QQ",
    r"@C:\ranges\a.txt": "JJ",
}


def resolve(reference):
    if reference not in KEPT:
        raise UnknownRangeError(f"no range is called {reference!r}")
    return read(KEPT[reference])


def parse(text, **options):
    return parse_range(text, HOLDEM, board=parse_cards(FLOP), syntax=RangeSyntax(**options), resolve=resolve)


def random_range(chance, depth):
    """Text, and its weights by plain arithmetic on dicts."""
    if not depth:
        text = chance.choice(["22+", "AK", "K", "xx", "top_pair+", "AsKs", "30%", "saved:BU", "saved:BB"])
        return f"({text})", hands(KEPT.get(text, text), board=FLOP)
    (text, weights), signs = random_range(chance, depth - 1), chance.choice([",,", ":", "!", ":!", "!:"])
    for sign in signs:
        other_text, other = random_range(chance, chance.randrange(depth))
        combine = {",": max, ":": min, "!": lambda own, others: max(own - others, 0)}[sign]
        weights = {hand: combine(weights.get(hand, 0), other.get(hand, 0)) for hand in weights | other}
        text += sign + other_text
    factor = chance.choice([1, 0.5, 0.25])
    return f"(({text}):{factor})", {hand: weight * factor for hand, weight in weights.items() if weight}


def test_operators_on_weights_agree_with_plain_arithmetic():
    chance, filled = random.Random(1), 0
    for _ in range(60):
        text, expected = random_range(chance, 3)
        assert by_name(parse(text).weights) == pytest.approx(expected), text
        filled += bool(expected)
    assert filled > 20


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("(22+,AK:0.5):top_pair+", "22+:top_pair+, AK:top_pair+:0.5"),
        ("(AA@10, AK@20):xx, QQ@5", "AKs@20, QQ@5"),
        ("saved:BU:top_pair+", "22+:top_pair+, AK:top_pair+:0.5"),
        ("saved:BU, saved:BB", "22+, AK:0.75, KQs"),
        ("saved:BU ! AA", "KK-22, AK:0.5"),
        ("saved:BB:0.5\nAA", "AK:0.375, KQs:0.5, AA"),
        ("saved:BB@50, AA@100", "AK:0.375, KQs:0.5, AA"),
        ("AA\n@50", "AA@50"),
        ("saved:BU$s", "AKs:0.5"),
        ("*!saved:BU:AK", "AK:0.5"),
        ("saved:BU: 3-bet, (2.5x)!", "AA"),
        ("saved:BU: 3-bet, (2.5x)!, 22", "AA, 22"),
        ("saved:BU:set", "72o"),
        ("(saved:BU):set", "set"),
        ("22, saved:Кнопка ♠ $5 (25%) suited!K♠", "22, KK!Ks"),
        (r"@a.txt#BU:0.5, @C:\ranges\a.txt!Js", "QQ:0.5, JJ!Js"),
        ("$open:AK", "AK:0.5"),
    ],
)
def test_saved_and_weighted_ranges_combine_like_any_other(text, plain):
    assert by_name(parse(text, macros={"open": "saved:BU"}).weights) == hands(plain, board=FLOP)


@pytest.mark.parametrize("notation", ["auto", "generic", "prose"])
def test_a_reference_alone_is_its_range_in_any_notation(notation):
    parsed = parse(" saved:ladder\n", notation=notation)
    assert (by_name(parsed.weights), parsed.notes) == (hands("76s+"), read("76s+").notes)


def test_notes_say_how_two_weights_met():
    assert parse("saved:BU:top_pair+, saved:BB").notes == ()
    assert "smaller" in parse("saved:BU:saved:BB").notes[0]
    assert "subtracts" in parse("saved:BB!saved:BU").notes[0]
    assert "ladder" in parse("AA, saved:ladder").notes[0]


@pytest.mark.parametrize(
    ("text", "name"),
    [("saved:BV:set", "saved:BV"), ("AA,(saved:SB (3x)):set", "saved:SB (3x)"), (r"@D:\b.txt!AA", r"@D:\b.txt")],
)
def test_an_unknown_name_is_reported_without_what_follows_it(text, name):
    with pytest.raises(UnknownRangeError) as caught:
        parse(text)
    assert str(caught.value) == f"no range is called {name!r}"


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("saved:BU saved:BB", "saved:BU saved", "with a comma"),
        ("saved:BU:top_pare", "top_pare", "top_pair"),
        ("saved:BU:50", "50", "write saved:BU:0.5"),
    ],
)
def test_errors_show_references_as_typed(text, place, words):
    with pytest.raises(TextError) as caught:
        parse(text)
    assert (caught.value.text, marked(caught.value)) == (text, place)
    assert words in str(caught.value)


def test_generic_notation_keeps_weights_out_of_chains():
    assert "weighted part" in refusal("(AK@10):xx", notation="generic").problem
