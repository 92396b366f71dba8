"""Spots: a hand read street by street, its file, and its analysis."""
