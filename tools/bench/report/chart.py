"""Bars of each workload's time beside its peers'."""

from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import]

from .runs import Runs
from .tables import time_text
from .workloads import WORKLOADS

OWN_COLOUR = "#d9567b"
PEER_COLOUR = "#9aa3ad"


def draw(runs: Runs, file: Path) -> None:
    groups = [(workload.title,
               [row for row in workload.rows if row.benchmark in runs and not row.is_aside])
              for workload in WORKLOADS]
    groups = [(title, rows) for title, rows in groups if rows]
    heights = [len(rows) for _, rows in groups]
    figure = Figure(figsize=(8, 0.3 * sum(heights) + 0.4 * len(groups)), layout="constrained")
    figure.suptitle("Time for a frame at 60 fps; shorter is better")
    for axes, (title, rows) in zip(figure.subplots(len(groups), height_ratios=heights), groups):
        times = [runs[row.benchmark]["median_us"] for row in rows]
        bars = axes.barh([row.label for row in rows], times,
                         color=[PEER_COLOUR if row.is_peer else OWN_COLOUR for row in rows])
        axes.bar_label(bars, [time_text(time) for time in times], padding=4)
        axes.set_title(title, loc="left", fontsize=10, fontweight="bold")
        axes.set(xlim=(0, 1.15 * max(times)), xticks=[], frame_on=False)
        axes.tick_params(length=0)
        axes.invert_yaxis()
    figure.savefig(file, dpi=100, metadata={"Software": None})
