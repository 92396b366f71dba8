"""Notes and refusals for range text that players may mean another way."""
