"""Runs the benchmarks, and keeps each one's best pass."""

import json
import subprocess
import sys
from pathlib import Path

Counters = dict[str, float]
Runs = dict[str, Counters]

# This takes long enough to outlast other work on the machine.
LONG = "crowd_bodies/1000"
# These repeat their dance themselves, or are nearly as long, and so need fewer passes.
REPEATING = "^(avatar|hair_strands|strands|garments|crowd_strands/1000)"
# What each pass runs.
PASSES = [".", *2 * [f"-{LONG}"], *5 * [f"-{LONG}|{REPEATING}"]]


def one_pass(program: Path, pattern: str) -> Runs:
    output = subprocess.run([program, "--benchmark_format=json", f"--benchmark_filter={pattern}"],
                            stdout=subprocess.PIPE, check=True).stdout
    runs: Runs = {}
    for entry in json.loads(output)["benchmarks"]:
        name = entry["name"].split("/iterations")[0]
        if entry.get("error_occurred"):
            print(f"Leaving out {name}: {entry['error_message']}", file=sys.stderr)
        elif "median_us" in entry:
            runs[name] = {key: value for key, value in entry.items() if isinstance(value, float)}
    return runs


def measure(program: Path) -> Runs:
    best: Runs = {}
    for number, pattern in enumerate(PASSES, 1):
        print(f"Pass {number} of {len(PASSES)}", file=sys.stderr)
        for name, counters in one_pass(program, pattern).items():
            kept = best.setdefault(name, counters)
            for time in ("median_us", "worst_us"):
                kept[time] = min(kept[time], counters[time])
    return best
