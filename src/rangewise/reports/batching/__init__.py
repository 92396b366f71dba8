"""A batch: its questions read, posed and answered, and its answers written."""
