"""Money with no cards: amounts, legal moves, side pots, rake, and what final stacks are worth."""
