"""Heads-up play with money behind: the action tree, CFR, best response, and the solution."""
