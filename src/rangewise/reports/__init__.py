"""Studies of many equity questions: how a range hits, flop reports and batches."""
