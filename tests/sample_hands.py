"""Hand histories written for the tests, and ways to read them."""

import json

from rangewise.histories.hand import PlayedHand
from rangewise.histories.reader import hands_in_text
from rangewise.histories.record import BadHand

RIVER_CALL = """\
PokerStars Hand #1001:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/03/02 20:15:07 CET [2025/03/02 14:15:07 ET]
Table 'Vega' 6-max Seat #1 is the button
Seat 1: Hero ($100 in chips)
Seat 2: Small ($80.50 in chips)
Seat 4: Big ($120 in chips)
Seat 5: Early ($100 in chips)
Small: posts small blind $0.50
Big: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [Qs Js]
Early: folds
Hero: raises $2 to $3
Small: folds
Big: calls $2
*** FLOP *** [Qc Tc 4s]
Big: checks
Hero: bets $4
Big: calls $4
*** TURN *** [Qc Tc 4s] [5d]
Big: checks
Hero: checks
*** RIVER *** [Qc Tc 4s 5d] [4h]
Big: bets $12
Hero: calls $12
*** SHOW DOWN ***
Big: shows [Kh Qh] (two pair, Queens and Fours)
Hero: mucks hand
Big collected $36.58 from pot
*** SUMMARY ***
Total pot $38.50 | Rake $1.92
Board [Qc Tc 4s 5d 4h]
Seat 1: Hero (button) mucked [Qs Js]
Seat 2: Small (small blind) folded before Flop
Seat 4: Big (big blind) showed [Kh Qh] and won ($36.58) with two pair, Queens and Fours
Seat 5: Early folded before Flop (didn't bet)
"""

# Folder's 20 reaches into the side pot, which Short cannot win.
SIDE_POT = """\
PokerStars Hand #1002:  Hold'em No Limit ($1/$2 USD) - 2025/03/02 20:20:00 ET
Table 'Vega' 6-max Seat #4 is the button
Seat 1: Folder ($200 in chips)
Seat 2: Short ($16 in chips)
Seat 3: Deep ($300 in chips)
Seat 4: Hero ($106 in chips)
Folder: posts small blind $1
Short: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Qs Qh]
Deep: raises $4 to $6
Hero: calls $6
Folder: calls $5
Short: calls $4
*** FLOP *** [9c 7c 2d]
Folder: bets $20
Short: calls $10 and is all-in
Deep: raises $274 to $294 and is all-in
Hero: calls $100 and is all-in
Folder: folds
Uncalled bet ($194) returned to Deep
*** TURN *** [9c 7c 2d] [3h]
*** RIVER *** [9c 7c 2d 3h] [Kd]
*** SHOW DOWN ***
Deep: shows [Jc Jd] (a pair of Jacks)
Hero: shows [Qs Qh] (a pair of Queens)
Hero collected $188 from side pot
Short: shows [Ac Kc] (a pair of Kings)
Short collected $63 from main pot
*** SUMMARY ***
Total pot $254 Main pot $63. Side pot $188. | Rake $3
Board [9c 7c 2d 3h Kd]
Seat 1: Folder (small blind) folded on the Flop
Seat 2: Short (big blind) showed [Ac Kc] and won ($63) with a pair of Kings
Seat 3: Deep showed [Jc Jd] and lost with a pair of Jacks
Seat 4: Hero (button) showed [Qs Qh] and won ($188) with a pair of Queens
"""

TURN_SHOVE = """\
Poker Hand #RC1003: Hold'em No Limit ($0.05/$0.1) - 2025/03/03 09:00:00
Table 'RushAndCash7' 6-max Seat #1 is the button
Seat 1: Hero ($10 in chips)
Seat 2: 9f3a ($6 in chips)
Hero: posts small blind $0.05
9f3a: posts big blind $0.1
*** HOLE CARDS ***
Dealt to Hero [As Ad]
Dealt to 9f3a
Hero: raises $0.9 to $1
9f3a: calls $0.9
*** FLOP *** [Kh 8h 2c]
9f3a: checks
Hero: checks
*** TURN *** [Kh 8h 2c] [3s]
9f3a: checks
Hero: bets $9 and is all-in
9f3a: calls $5 and is all-in
Uncalled bet ($4) returned to Hero
Hero: shows [As Ad] (Pair of Aces)
9f3a: shows [Qh Jh] (King High)
*** RIVER *** [Kh 8h 2c 3s] [4h]
*** SHOWDOWN ***
9f3a collected $11.25 from pot
*** SUMMARY ***
Total pot $12 | Rake $0.6 | Jackpot $0.1 | Bingo $0 | Fortune $0 | Tax $0.05
Board [Kh 8h 2c 3s 4h]
Seat 1: Hero (small blind) showed [As Ad] and lost with Pair of Aces
Seat 2: 9f3a (big blind) showed [Qh Jh] and won ($11.25) with King High Flush
"""

# The same hand as RIVER_CALL.
RIVER_CALL_PHH = """\
variant = "NT"
antes = [0, 0, 0, 0]
blinds_or_straddles = [0.50, 1, 0, 0]
min_bet = 1
starting_stacks = [80.50, 120, 100, 100]
actions = [
  "d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "d dh p4 QsJs",
  "p3 f", "p4 cbr 3", "p1 f", "p2 cc",
  "d db QcTc4s", "p2 cc", "p4 cbr 4", "p2 cc",
  "d db 5d", "p2 cc", "p4 cc",
  "d db 4h", "p2 cbr 12", "p4 cc",
  "p2 sm KhQh", "p4 sm",
]
players = ["Small", "Big", "Early", "Hero"]
seats = [2, 4, 5, 1]
hand = 1001
currency = "USD"
winnings = [0, 36.58, 0, 0]
"""


def river_call_ohh(**changes):
    """The same hand as RIVER_CALL, as the data under the key "ohh"."""

    def actions(*rows):
        keys = ("player_id", "action", "amount", "cards")
        return [{"action_number": number, **dict(zip(keys, row, strict=False))} for number, row in enumerate(rows, 1)]

    stacks = [(1, "Hero", 100), (2, "Small", 80.5), (4, "Big", 120), (5, "Early", 100)]
    posts = [(2, "Post SB", 0.5), (4, "Post BB", 1), (1, "Dealt Cards", None, ["Qs", "Js"])]
    streets = [
        ("Preflop", [], actions(*posts, (5, "Fold"), (1, "Raise", 3), (2, "Fold"), (4, "Call", 2))),
        ("Flop", ["Qc", "Tc", "4s"], actions((4, "Check"), (1, "Bet", 4), (4, "Call", 4))),
        ("Turn", ["5d"], actions((4, "Check"), (1, "Check"))),
        ("River", ["4h"], actions((4, "Bet", 12), (1, "Call", 12))),
        ("Showdown", [], actions((4, "Shows Cards", 0, ["Kh", "Qh"]), (1, "Mucks Cards"))),
    ]
    return {
        "spec_version": "1.4.6",
        "site_name": "Example",
        "game_number": "1001",
        "start_date_utc": "2025-03-02T19:15:07Z",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "currency": "USD",
        "small_blind_amount": 0.5,
        "big_blind_amount": 1,
        "hero_player_id": 1,
        "players": [{"id": seat, "seat": seat, "name": name, "starting_stack": stack} for seat, name, stack in stacks],
        "rounds": [{"street": street, "cards": cards, "actions": acts} for street, cards, acts in streets],
        "pots": [{"number": 0, "amount": 38.5, "rake": 1.92, "player_wins": [{"player_id": 4, "win_amount": 36.58}]}],
    } | changes


def ohh_text(*hands, indent=2):
    return "\n\n".join(json.dumps({"ohh": hand}, indent=indent) for hand in hands) + "\n"


def stars(body, stacks, heading="Hold'em No Limit ($1/$2 USD)"):
    """A hand from its lines after the seats, which may be separated by semicolons."""
    seats = [f"Seat {seat}: {name} ({stack} in chips)" for seat, (name, stack) in enumerate(stacks.items(), 1)]
    first = f"PokerStars Hand #77: {heading} - 2025/01/05 8:00:00 ET"
    lines = [line.strip() for line in body.strip().replace(";", "\n").splitlines()]
    return "\n".join([first, "Table 'Vega' 9-max Seat #1 is the button", *seats, *lines]) + "\n"


def changed(text, *pairs):
    """`text` with each (old, new) replaced. Every `old` must be there."""
    for old, new in pairs:
        assert old in text, old
        text = text.replace(old, new)
    return text


def good(text):
    (hand,) = hands_in_text(text)
    assert isinstance(hand, PlayedHand), str(hand)
    return hand


def bad(text):
    (hand,) = hands_in_text(text)
    assert isinstance(hand, BadHand), hand
    return hand


def results(hand):
    return {player.name: float(player.result) for player in hand.players}
