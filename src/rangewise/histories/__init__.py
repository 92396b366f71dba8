"""Hand histories: readers for each format, one money ledger behind them, and what a played hand was worth."""
