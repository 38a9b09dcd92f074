"""Intervals and tests, with no word of classes or models."""
