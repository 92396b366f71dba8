"""Shove or fold for a whole table: the tree of decisions, what each ending is worth, and the equilibrium."""
