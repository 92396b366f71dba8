"""A hand and its actions in words, for a spot's steps and for the views."""

from rangewise.betting.amounts import amount_text
from rangewise.cards.games import find_game
from rangewise.histories.record import Action, HandRecord

_WORDS = {
    "ante": "antes {amount}",
    "dead blind": "posts a dead blind of {amount}",
    "small blind": "posts the small blind, {amount}",
    "big blind": "posts the big blind, {amount}",
    "blind": "posts a blind of {amount}",
    "straddle": "straddles to {to}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bet": "bets {amount}",
    "raise": "raises to {to}",
    "return": "takes back {amount} uncalled",
}


def action_text(action: Action, currency: str) -> str:
    """Such as "raises to $6, all in"."""
    words = _WORDS[action.kind].format(amount=amount_text(action.amount, currency), to=amount_text(action.to, currency))
    return f"{words}, all in" if action.all_in else words


def hand_title(hand: HandRecord) -> str:
    """Such as "PokerStars hand 1001: Hold'em $0.50/$1"."""
    name = f"{hand.site} hand {hand.id}" if hand.site else f"Hand {hand.id}"
    return f"{name}: {find_game(hand.game).title} {hand.stakes}".rstrip() + (", tournament" if hand.tournament else "")
