"""A batch: reading its questions, answering them, and writing the answers."""
