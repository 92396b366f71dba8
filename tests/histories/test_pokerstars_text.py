from decimal import Decimal

import pytest

import rangewise as rw
from outside_data import outside_file
from sample_hands import RIVER_CALL, SIDE_POT, TURN_SHOVE, bad, changed, good, results, stars

THREE = {"Ann": "$200", "Bob": "$200", "Cy": "$200"}
BLINDS = "Bob: posts small blind $1; Cy: posts big blind $2"
BOARD = "*** FLOP *** [6c 7d 9h]; *** TURN *** [6c 7d 9h] [Js]; *** RIVER *** [6c 7d 9h Js] [Kc]"
WALK = f"""{BLINDS}; *** HOLE CARDS ***; Ann: folds; Bob: folds; Uncalled bet ($1) returned to Cy
    Cy collected $2 from pot; Cy: doesn't show hand; *** SUMMARY ***; Total pot $2 | Rake $0"""


def test_a_cash_hand_is_read_whole():
    hand = good(RIVER_CALL)
    assert (hand.id, hand.site, hand.time) == ("1001", "PokerStars", "2025-03-02T20:15:07")
    assert (hand.game, hand.stakes, hand.currency, hand.tournament) == ("holdem", "$0.50/$1", "USD", False)
    assert (hand.board, hand.pot, hand.rake) == ("Qc Tc 4s 5d 4h", Decimal("38.50"), Decimal("1.92"))
    assert (hand.hero, hand.player().cards, hand.player("Big").cards) == ("Hero", "QsJs", "KhQh")
    assert results(hand) == {"Hero": -19, "Small": -0.5, "Big": 17.58, "Early": 0}
    assert [(action.kind, action.amount, action.to) for action in hand.actions[3:6]] == [
        ("raise", 3, 3),
        ("fold", 0, Decimal("0.5")),
        ("call", 2, 3),
    ]
    assert hand.notes == ()


def test_ggpoker_fees_all_count_as_rake():
    hand = good(TURN_SHOVE)
    assert (hand.site, hand.id, hand.stakes, hand.rake) == ("GGPoker", "RC1003", "$0.05/$0.10", Decimal("0.75"))
    assert results(hand) == {"Hero": -6, "9f3a": 5.25}


def test_a_folded_players_money_reaches_the_side_pot():
    pots = [(pot.amount, pot.players) for pot in good(SIDE_POT).pots]
    assert pots == [(64, ("Short", "Deep", "Hero")), (190, ("Deep", "Hero"))]


@pytest.mark.parametrize(
    ("heading", "game", "stakes", "currency"),
    [
        ("Hold'em Limit ($2/$4 USD)", "holdem", "$2/$4", "USD"),
        ("Hold'em Pot Limit (£1/£2 GBP)", "holdem", "£1/£2", "GBP"),
        ("Hold'em No Limit ($1/$2 - $40 Cap -  USD)", "holdem", "$1/$2", "USD"),
        ("Hold'em No Limit ($1/$2 CAD)", "holdem", "1/2", "CAD"),
        ("Hold'em No Limit (1/2)", "holdem", "1/2", "chips"),
        ("{Omaha Club} Hold'em No Limit (€1/€2)", "holdem", "€1/€2", "EUR"),
        ("Mixed NLH/PLO (Omaha Pot Limit, $1/$2 USD)", "omaha", "$1/$2", "USD"),
        ("6+ Hold'em No Limit (Button Blind\xa0$2 - Ante $2  USD)", "shortdeck", "$2", "USD"),
        ("ShortDeck No Limit ($2)", "shortdeck", "$2", "USD"),
        ("Omaha Hi/Lo Limit ($2/$4 USD)", "omaha-hilo", "$2/$4", "USD"),
        ("5 Card Omaha Pot Limit ($1/$2 USD)", "omaha5", "$1/$2", "USD"),
        ("PLO-6 ($1/$2)", "omaha6", "$1/$2", "USD"),
        ("5 Card Omaha Hi/Lo Pot Limit ($1/$2 USD)", "omaha5-hilo", "$1/$2", "USD"),
        ("6 Card Omaha Hi/Lo Pot Limit ($1/$2 USD)", "omaha6-hilo", "$1/$2", "USD"),
        ("Tournament #5, $9+$1 USD Hold'em No Limit - Level IV (1/2)", "holdem", "1/2", "chips"),
        ("Tournament #5, Hold'em Fans' $5 Omaha Pot Limit - Level7(1,000/2,000(250))", "omaha", "1,000/2,000", "chips"),
    ],
)
def test_headings(heading, game, stakes, currency):
    hand = good(stars(WALK, THREE, heading))
    assert (hand.game, hand.stakes, hand.currency) == (game, stakes, currency)
    assert hand.tournament == ("Tournament" in heading)


@pytest.mark.parametrize(
    ("start", "site"),
    [
        ("PokerStars Zoom Hand", "PokerStars"),
        ("PokerStars Game", "PokerStars"),
        ("PokerStars Home Game Hand", "PokerStars"),
        ("Some Other Poker Hand", "Some Other Poker"),
    ],
)
def test_zoom_old_and_converted_hands(start, site):
    assert good(changed(RIVER_CALL, ("PokerStars Hand", start))).site == site


def test_omaha_is_sized_by_the_cards_dealt():
    text = stars(changed(WALK, ("Ann: folds", "Dealt to Ann [As Ks Qs Js Ts]; Ann: folds")), THREE, "Omaha ($1/$2)")
    assert good(text).game == "omaha5"


def test_a_walk_returns_the_unmatched_blind():
    hand = good(stars(WALK, THREE))
    assert (hand.pot, hand.board, hand.hero, results(hand)) == (2, "", None, {"Ann": 0, "Bob": -1, "Cy": 1})


@pytest.mark.parametrize(
    "pairs",
    [
        [("Uncalled bet ($1) returned to Cy", "")],
        [("Uncalled bet ($1) returned to Cy", ""), ("collected $2", "collected $3"), ("pot $2", "pot $3")],
        [("bet ($1)", "bet ($2)"), ("collected $2", "collected $1"), ("pot $2", "pot $1")],
    ],
    ids=["not stated", "left in the pot", "the whole blind"],
)
def test_converters_ways_with_an_uncalled_bet_give_the_same_result(pairs):
    assert results(good(stars(changed(WALK, *pairs), THREE))) == {"Ann": 0, "Bob": -1, "Cy": 1}


def test_antes_do_not_count_towards_a_call():
    body = f"""Ann: posts the ante $0.25; Bob: posts the ante $0.25; Cy: posts the ante $0.25; {BLINDS}
        *** HOLE CARDS ***; Ann: raises $4 to $6; Bob: folds; Cy: raises $14 to $20; Ann: folds
        Uncalled bet ($14) returned to Cy; Cy collected $13.75 from pot; *** SUMMARY ***; Total pot $13.75 | Rake $0"""
    assert results(good(stars(body, THREE))) == {"Ann": -6.25, "Bob": -1.25, "Cy": 7.5}


def test_a_big_blind_ante_makes_no_side_pot():
    body = f"""Cy: posts the ante 200; Bob: posts small blind 100; Cy: posts big blind 200; *** HOLE CARDS ***
        Ann: raises 800 to 1,000 and is all-in; Bob: folds; Cy: calls 800; {BOARD}; Ann collected 2,300 from pot
        *** SUMMARY ***; Total pot 2,300 | Rake 0"""
    hand = good(stars(body, {"Ann": "1,000", "Bob": "9,000", "Cy": "9,000"}, "Tournament #1 Hold'em (100/200)"))
    assert [(pot.amount, pot.players) for pot in hand.pots] == [(2300, ("Ann", "Cy"))]


def test_part_of_an_ante_wins_that_part_of_each():
    body = f"""Ann: posts the ante 10 and is all-in; Bob: posts the ante 25; Cy: posts the ante 25
        Bob: posts small blind 100; Cy: posts big blind 200; *** HOLE CARDS ***; Bob: calls 100; Cy: checks; {BOARD}
        Cy collected 430 from side pot; Ann collected 30 from main pot; Bob finished the tournament in 3rd place
        Cy wins the $5 bounty for eliminating Bob; *** SUMMARY ***; Total pot 460 Main pot 30. Side pot 430. | Rake 0"""
    text = stars(body, {"Ann": "10", "Bob": "900", "Cy": "900"}, "Tournament #1 Hold'em (100/200)")
    hand = good(changed(text, ("(900 in chips)", "(900 in chips, $5 bounty) is sitting out")))
    assert ([pot.amount for pot in hand.pots], hand.notes) == ([30, 430], ())


def test_a_short_big_blind_still_costs_the_full_blind():
    body = f"""Bob: posts small blind $1; Cy: posts big blind $1.50 and is all-in; *** HOLE CARDS ***; Ann: calls $2
        Bob: calls $1; {BOARD}; Ann collected $1 from side pot; Ann collected $4.50 from main pot
        *** SUMMARY ***; Total pot $5.50 | Rake $0"""
    assert [pot.amount for pot in good(stars(body, THREE | {"Cy": "$1.50"})).pots] == [Decimal("4.5"), 1]


@pytest.mark.parametrize(
    ("post", "raises", "put_in"),
    [
        ("Ann: posts straddle $4", "raises $6 to $10", 4),
        ("Ann: straddle $4; Ann: straddle $8", "raises $2 to $10", 8),
        ("Ann: posts big blind $2", "raises $8 to $10", 2),
        ("Ann: posts small & big blinds $3", "raises $8 to $10", 3),
        ("Ann: posts small blind $1", "raises $8 to $10", 1),
        ("Ann: posts missed blind $1", "raises $8 to $10", 1),
    ],
)
def test_straddles_are_live_and_missed_small_blinds_are_dead(post, raises, put_in):
    dead = put_in % 2
    body = f"""{BLINDS}; {post}; *** HOLE CARDS ***; Bob: {raises}; Cy: folds; Ann: calls ${10 - put_in + dead}; {BOARD}
        Bob collected ${22 + dead} from pot; *** SUMMARY ***; Total pot ${22 + dead} | Rake $0"""
    assert results(good(stars(body, THREE))) == {"Ann": -10 - dead, "Bob": 12 + dead, "Cy": -2}


def test_reaching_the_cap_is_all_in_and_a_split_high_low_pot_adds_up():
    body = f"""{BLINDS}; *** HOLE CARDS ***; Ann: raises $38 to $40 and has reached the $40 cap; Bob: folds
        Cy: calls $38 and has reached the $40 cap; {BOARD}; *** SHOW DOWN ***; Ann collected $39.50 from pot
        Cy collected $39.50 from pot; No low hand qualified; *** SUMMARY ***; Total pot $81 | Rake $2"""
    hand = good(stars(body, THREE, "Omaha Hi/Lo No Limit ($1/$2 - $40 Cap -  USD)"))
    assert (hand.player("Ann").all_in, hand.player("Ann").result, hand.notes) == (True, Decimal("-0.5"), ())


@pytest.mark.parametrize("second_board", ["Kh 8h 2c 3s 9d", "9d"], ids=["PokerStars", "GGPoker"])
def test_running_it_twice(second_board):
    text = changed(
        TURN_SHOVE,
        ("*** RIVER", "*** FIRST RIVER"),
        ("*** SHOWDOWN ***", "*** SECOND RIVER *** [Kh 8h 2c 3s] [9d]\n*** FIRST SHOW DOWN ***"),
        ("$11.25 from pot", "$5.63 from pot\n*** SECOND SHOW DOWN ***\nHero collected $5.62 from pot"),
        ("Board [Kh 8h 2c 3s 4h]", f"Hand was run twice\nFIRST Board [Kh 8h 2c 3s 4h]\nSECOND Board [{second_board}]"),
    )
    hand = good(text)
    assert hand.boards == ("Kh 8h 2c 3s 4h", "Kh 8h 2c 3s 9d")
    assert results(hand) == {"Hero": -0.38, "9f3a": -0.37}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("9f3a collected $11.25 from pot\nHero cashed out the hand for $8.86 | Cash Out Fee $0.09", (2.86, 5.25)),
        ("9f3a cashed out the hand for $2.28 | Cash Out Fee $0.02", (-6, -3.72)),
        ("Hero: Chooses to EV Cashout\nHero: Receives Cashout ($8.86)\n9f3a collected $11.25 from pot", (2.86, 5.25)),
        ("9f3a: Pays Cashout Risk ($8.97)\n9f3a collected $11.25 from pot", (-6, -3.72)),
        ("9f3a: pay premium of all-in insurance ($1)\n9f3a collected $11.25 from pot", (-6, 4.25)),
    ],
)
def test_cash_outs_and_insurance_are_in_the_real_result(lines, expected):
    hand = good(changed(TURN_SHOVE, ("9f3a collected $11.25 from pot", lines)))
    assert (hand.pot, tuple(results(hand).values())) == (12, expected)


def test_money_that_the_site_adds():
    pairs = ("Hero: posts", "Cash Drop to Pot : total $1\nHero: posts"), ("pot $12", "pot $13"), ("$11.25", "$12.25")
    assert results(good(changed(TURN_SHOVE, *pairs))) == {"Hero": -6, "9f3a": 6.25}


def test_table_talk_changes_nothing():
    talk = """Big said, "Hero: folds"
        Hero said, "Big collected $99 from pot"
        Rail bird [observer] said, "PokerStars Hand #5: Hold'em No Limit ($1/$2) - 2025/01/01 1:00:00"
        New7 joins the table at seat #3
        New7 will be allowed to play after the button
        Away: sits out
        Early leaves the table
        Big has timed out while disconnected
        Big is connected
        *** TURN"""
    text = changed(
        RIVER_CALL, ("*** TURN", talk), ("Small: posts", "Seat 6: Away ($5 in chips) is sitting out\nSmall: posts")
    )
    assert good(text) == good(RIVER_CALL)


@pytest.mark.parametrize(
    "name",
    [
        "two words",
        "smile :)",
        "a: b",
        "x[]",
        "[Ah Kd]",
        "a (1) b",
        "Hero 2",
        "Hero: 2",
        "Seat 9",
        "folds",
        "Žofie",
        "Game #1",
    ],
)
def test_odd_names(name):
    text = RIVER_CALL.replace("Big", name).replace("Hero: mucks", f'{name} said, "gg"\nHero: mucks')
    hand = good(text)
    assert (hand.player(name).result, hand.player(name).cards, hand.notes) == (Decimal("17.58"), "KhQh", ())
    own = good(RIVER_CALL.replace("Hero", name))
    assert (own.hero, own.player().cards) == (name, "QsJs")


@pytest.mark.parametrize(
    ("stack", "bet", "pot", "blind", "one"),
    [
        ("$12,000.50", "$1,500", "$3,000", "$500", "$1,000"),
        ("€12.000,50", "€1.500", "€3.000", "€500", "€1.000"),
        ("12 000,50 €", "1 500 €", "3 000 €", "500 €", "1 000 €"),
        ("₹12,000.50", "₹1500.00", "₹3,000", "₹500", "₹1,000"),
    ],
)
def test_currencies_and_thousands_marks(stack, bet, pot, blind, one):
    body = f"""Ann: posts small blind {blind}; Bob: posts big blind {one}; *** HOLE CARDS ***
        Ann: raises {blind} to {bet}; Bob: calls {blind}; {BOARD}; Bob collected {pot} from pot
        *** SUMMARY ***; Total pot {pot} | Rake 0"""
    hand = good(stars(body, {"Ann": stack, "Bob": stack}, f"Hold'em No Limit ({blind}/{one})"))
    assert (hand.pot, hand.player("Ann").stack, hand.player("Bob").result) == (3000, Decimal("12000.5"), 1500)
    assert hand.currency == {"$": "USD", "₹": "INR"}.get(stack[0], "EUR")


def test_cards_from_the_summary_a_fold_or_half_a_hand():
    assert good(changed(RIVER_CALL, ("Dealt to Hero [Qs Js]\n", ""))).player("Hero").cards == "QsJs"
    assert good(changed(RIVER_CALL, ("Early: folds", "Early: folds [7d 2s]"))).player("Early").cards == "7d2s"
    assert good(changed(RIVER_CALL, ("[Kh Qh]", "[Qh]"))).player("Big").cards is None


def test_an_impossible_shown_hand_keeps_the_money_and_says_so():
    hand = good(changed(RIVER_CALL, ("[Kh Qh]", "[Kh Qc]")))
    assert (hand.player("Big").cards, hand.player("Big").result) == (None, Decimal("17.58"))
    assert "clashes with the board" in hand.notes[0]


def test_a_line_that_is_not_understood_gets_a_note():
    hand = good(changed(RIVER_CALL, ("*** TURN", "Big throws a tomato\n*** TURN")))
    assert hand.notes == ("Line 19 was not understood, and changes no bet: 'Big throws a tomato'",)


def test_every_real_ggpoker_hand_reconciles():
    errors = []
    hands = list(rw.read_hands(outside_file("hands/ggpoker.txt"), on_error=errors.append))
    assert (len(hands), errors) == (193, [])
    assert all(sum(player.result for player in hand.players) == -hand.rake and not hand.notes for hand in hands)


def test_a_tax_that_did_not_come_out_of_the_pot_is_not_rake():
    hand = good(changed(TURN_SHOVE, ("$11.25", "$11.30")))
    assert (hand.rake, results(hand)) == (Decimal("0.70"), {"Hero": -6, "9f3a": 5.3})
    assert "$11.28 is paid out" in bad(changed(TURN_SHOVE, ("$11.25", "$11.28"))).reason


def test_a_total_pot_that_is_given_after_its_rake():
    hand = good(changed(TURN_SHOVE, ("Total pot $12", "Total pot $11.25")))
    assert (hand.pot, hand.rake, results(hand)) == (12, Decimal("0.75"), {"Hero": -6, "9f3a": 5.25})


def test_a_converters_wording_of_an_ante():
    text = changed(TURN_SHOVE, ("Hero: posts", "Hero: posts an ante of $1\nHero: posts"), ("Hero ($10", "Hero ($11"))
    hand = good(changed(text, ("pot $12", "pot $13"), ("$11.25", "$12.25")))
    assert (hand.actions[0].kind, hand.player().result) == ("ante", -7)


def test_what_cannot_be_read_is_named():
    second_flop = ("*** FLOP *** [Kh 8h 2c]", "*** FIRST FLOP *** [Kh 8h 2c]\n*** SECOND FLOP *** [7d 6d 5d]")
    assert "double boards cannot be read" in bad(changed(TURN_SHOVE, second_flop)).reason
    foreign = changed(TURN_SHOVE, ("Poker Hand", "Elsewhere Hand"), ("Hero: raises $0.9 to $1", "Hero : Raise 1"))
    assert "Other sites' own formats are not read" in bad(foreign).reason
    with pytest.raises(rw.RangewiseError, match="in English"):
        good("Mano de PokerStars #77: Hold'em No Limit ($1/$2 USD) - 2025/01/05 8:00:00 ET")
