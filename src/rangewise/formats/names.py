"""The names of the formats that can be written. Help text lists them, and must not wait for NumPy to load."""

WRITABLE = ("csv", "generic", "gtoplus", "monker", "pio", "pio-numbers", "rangewise", "stove", "texassolver", "wizard")
