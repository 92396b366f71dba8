"""Weights to range text."""
