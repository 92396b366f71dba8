"""Holdings by their definitions, one hand at a time. It imports nothing from the project."""

from collections import Counter
from functools import cache
from itertools import combinations

from brute_force import RANKINGS, RANKS, USUAL, deck, five_card_score, high, low, playable_fives

PAIRS = {"overpair", "top_pair", "middle_pocket_pair", "second_pair", "weak_pair"}
NO_PAIR = {"ace_high", "nothing"}
STRONG = {"straight", "flush", "full house", "quads", "straight flush"}
OMAHAS_OWN = {"top_set", "middle_set", "bottom_set", "top_two", "nut_flush", "second_nut_flush"}
OMAHAS_OWN |= {"nut_straight_draw", "second_nut_flush_draw"}


def holdings(hand, board, game):
    """The set of words that a breakdown lists and that are true of the hand."""
    if not game.startswith("omaha"):
        return true_words(hand, board, game) - OMAHAS_OWN
    counts = outs(hand, board, game) if len(board) < 5 else Counter()
    listed = [("outs", 9), ("outs", 13), ("outs", 17), ("nut_outs", 9), ("nut_outs", 13)]
    return true_words(hand, board, game) | {f"{kind}_{least}+" for kind, least in listed if counts[kind] >= least}


def true_words(hand, board, game):
    """The set of words that are true of the hand, but for counts of outs."""
    made, matched, played = made_class(hand, board, game)
    words = {made} | draws(hand, board, game)
    on_board = ranks(board)
    truths = {
        "pair": made in PAIRS,
        "no_pair": made in NO_PAIR,
        "pocket_pair": len(set(ranks(hand))) < len(hand),
        "bottom_pair": made in PAIRS and matched == min(on_board),
        "top_kicker": matched is not None and has_top_kicker(played, matched, board, game),
        "nuts": is_unbeaten(high, hand, board, game),
        "overcards": len(board) < 5 and made in NO_PAIR and sum(rank > max(on_board) for rank in ranks(hand)) >= 2,
        "missed_draw": len(board) == 5 and made in NO_PAIR and "draw" in draws(hand, board[:4], game),
    }
    truths |= grades(hand, board, game, made, played)
    if "hilo" in game:
        truths |= lows(hand, board, game)
    return words | {word for word, is_true in truths.items() if is_true}


def grades(hand, board, game, made, played):
    distinct, mine = sorted(set(ranks(board)), reverse=True), ranks(played)
    set_place = distinct.index(mine[0]) if made == "set" else None
    flush_suit = Counter(card[1] for card in board).most_common(1)[0][0]
    return {
        "top_set": set_place == 0,
        "middle_set": set_place in range(1, len(distinct) - 1),
        "bottom_set": set_place == len(distinct) - 1,
        "top_two": made == "two_pair" and set(mine) == set(distinct[:2]),
        "nut_flush": made == "flush" and best_held(hand, board, flush_suit, game) == 0,
        "second_nut_flush": made == "flush" and best_held(hand, board, flush_suit, game) == 1,
    }


def best_held(hand, board, suit, game):
    """How many of the suit's cards off the board are above the hand's best."""
    left = [card for card in deck(game)[::-1] if card[1] == suit and card not in board]
    return min(left.index(card) for card in hand if card[1] == suit)


def is_highest_straight(hand, board, game):
    hole, shared = ("".join(sorted(card[0] for card in cards)) for cards in (hand, board))
    pairs = combinations(sorted({card[0] for card in deck(game)}), 2)
    return _best_straight(hole, shared, game) == max(_best_straight("".join(two), shared, game) for two in pairs)


def outs(hand, board, game):
    """By kind, how many next cards are outs."""
    now, found = high(hand, board, game)[0], Counter()
    for card in (card for card in deck(game) if card not in hand + board):
        after = (*board, card)
        straight = now < place("straight", game) and completes_straight(hand, after, game)
        flush = now < place("flush", game) and completes_flush(hand, after, card[1], game)
        if flush:
            is_best = best_held(hand, after, card[1], game) == 0
        else:
            no_flush = max(Counter(each[1] for each in after).values()) < 3
            is_best = straight and no_flush and game != "shortdeck-trips" and is_highest_straight(hand, after, game)
        found["outs"] += straight or flush
        found["straight_outs"] += straight
        found["nut_outs"] += is_best and len(set(ranks(after))) == len(after)
    return found


def ranks(cards):
    return [RANKS.index(card[0]) for card in cards]


def place(kind, game):
    return RANKINGS.get(game, USUAL).index(kind)


def made_class(hand, board, game):
    """The class, the rank that one hole card pairs or trips (or None), and the two hole cards that count."""
    five = max(playable_fives(hand, board, game), key=lambda five: five_card_score(five, game))
    score = five_card_score(five, game)
    kind = RANKINGS.get(game, USUAL)[score[0]]
    is_omaha = game.startswith("omaha")
    played = five[:2] if is_omaha else hand
    mine, shared, best = Counter(ranks(played)), Counter(ranks(board)), Counter(ranks(five))
    nothing = ("ace_high" if mine[12] else "nothing"), None, played

    if kind in STRONG:
        is_boards = max(shared.values()) == 4 or (len(board) == 5 and five_card_score(board, game) == score)
        return nothing if is_boards and not is_omaha else (kind.replace(" ", "_"), None, played)
    own = [rank for rank, count in best.items() if count > 1 and mine[rank] and shared[rank] < count]
    if not own:
        return nothing
    if len(own) == 2:
        return "two_pair", None, played
    rank, distinct = own[0], sorted(shared, reverse=True)
    if kind == "trips":
        return ("set", None, played) if mine[rank] == 2 else ("trips", rank, played)
    if mine[rank] == 1:
        return {0: "top_pair", 1: "second_pair"}.get(distinct.index(rank), "weak_pair"), rank, played
    if rank > distinct[0]:
        return "overpair", None, played
    return "middle_pocket_pair" if rank > distinct[1] else "weak_pair", None, played


def has_top_kicker(played, matched, board, game):
    (kicker,) = set(ranks(played)) - {matched}
    higher = [rank for rank in RANKS[kicker + 1 :] if RANKS.index(rank) not in ranks(board)]
    # Suits that no card has keep flushes out of the comparison.
    return not any(made_class((RANKS[matched] + "x", rank + "y"), board, game)[1] == matched for rank in higher)


@cache
def _rival_score(score, pair, board, game):
    return score(pair, board, game)


def is_unbeaten(score, hand, board, game):
    mine, board = score(hand, board, game), tuple(sorted(board))
    # Any order would do. This one meets a better hand soon.
    unseen = sorted((card for card in deck(game)[::-1] if card not in hand + board), key=lambda card: card[1])
    pairs = ((card, unseen[place - gap]) for gap in range(1, len(unseen) // 2 + 1) for place, card in enumerate(unseen))
    return not any((theirs := _rival_score(score, pair, board, game)) and theirs > mine for pair in pairs)


@cache
def _best_straight(hole_ranks, board_ranks, game):
    hand = tuple(rank + "x" for rank in hole_ranks)
    board = tuple(rank + "y" for rank in board_ranks)
    fives = playable_fives(hand, board, game)
    scores = [
        five_card_score(tuple(card[0] + suit for card, suit in zip(five, "xyyyy", strict=True)), game) for five in fives
    ]
    return max((score for score in scores if score[0] == place("straight", game)), default=())


def completes_straight(hand, board, game):
    hole, shared = ("".join(sorted(card[0] for card in cards)) for cards in (hand, board))
    return _best_straight(hole, shared, game) > _best_straight("", shared, game)


def completes_flush(hand, board, suit, game):
    mine, shared = (sum(card[1] == suit for card in cards) for cards in (hand, board))
    return mine >= 2 and shared >= 3 if game.startswith("omaha") else mine >= 1 and mine + shared >= 5


def draws(hand, board, game):
    if len(board) == 5:
        return set()
    unseen = [card for card in deck(game) if card not in hand + board]
    now = high(hand, board, game)[0]
    outs, suits, runs_straight, runs_flush = [], [], False, False
    if now < place("straight", game):
        outs = [card for card in unseen if completes_straight(hand, (*board, card), game)]
        runners = combinations({card[0]: card for card in unseen}.values(), 2)
        runs_straight = len(board) == 3 and any(completes_straight(hand, board + two, game) for two in runners)
    if now < place("flush", game):
        by_suit = {suit: tuple(card for card in unseen if card[1] == suit) for suit in "cdhs"}
        suits = [suit for suit, left in by_suit.items() if completes_flush(hand, board + left[:1], suit, game)]
        runs_flush = any(completes_flush(hand, board + left[:2], suit, game) for suit, left in by_suit.items())
    highest = [[card for card in deck(game) if card[1] == suit and card not in board][-1] for suit in suits]
    truths = {
        "flush_draw": suits,
        "nut_flush_draw": set(highest) & set(hand),
        "backdoor_flush_draw": len(board) == 3 and runs_flush and not suits,
        "second_nut_flush_draw": any(best_held(hand, board, suit, game) == 1 for suit in suits),
        "straight_draw": outs,
        "nut_straight_draw": any(is_highest_straight(hand, (*board, card), game) for card in outs),
        "gutshot": len(set(ranks(outs))) == 1,
        "open_ended": len(set(ranks(outs))) > 1,
        "wrap": game.startswith("omaha") and len(outs) >= 9,
        "backdoor_straight_draw": runs_straight and not outs,
        "combo_draw": suits and outs,
        "draw": suits or outs,
    }
    return {word for word, is_true in truths.items() if is_true}


def lows(hand, board, game):
    has_low = low(hand, board, game) is not None
    unseen = {card[0]: card for card in deck(game) if card not in hand + board and card[0] in "A2345678"}
    is_drawing = not has_low and len(board) < 5 and any(low(hand, (*board, card), game) for card in unseen.values())
    best_two = [rank for rank in "A2345678" if rank not in {card[0] for card in board}][:2]
    is_nut = has_low and is_unbeaten(low, hand, board, game)
    pairs = combinations([rank + "x" for rank in "A2345678"], 2)
    possible = sorted({tuple(low(pair, board, game) or ()) for pair in pairs}, reverse=True)
    return {
        "low": has_low,
        "nut_low": is_nut,
        "second_nut_low": has_low and not is_nut and possible.index(tuple(low(hand, board, game))) == 1,
        "low_draw": is_drawing,
        "nut_low_draw": is_drawing and set(best_two) <= {card[0] for card in hand},
    }
