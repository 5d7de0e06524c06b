"""Turns the benchmarks into the tables and the chart of the performance page."""
