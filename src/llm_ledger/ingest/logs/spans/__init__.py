"""Traces: their spans, the counts in a span, and which spans are calls."""
