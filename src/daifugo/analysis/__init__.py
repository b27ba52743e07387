"""Measuring and judging play."""
