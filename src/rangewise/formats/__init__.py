"""Other tools' text and files to plain weights, and back; one module a format."""

# Here, so that help text can list them without loading them.
WRITABLE = ("csv", "generic", "gtoplus", "monker", "pio", "pio-numbers", "rangewise", "stove", "texassolver", "wizard")
