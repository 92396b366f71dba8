"""Whether to call or bet, hand by hand, and what blockers are worth."""
