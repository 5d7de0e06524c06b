"""The page's tables, in Markdown."""

from collections.abc import Iterable

from .runs import Counters, Runs
from .workloads import CROWDS, GROWTH, PROPS, WORKLOADS, Workload


def time_text(microseconds: float) -> str:
    digits = 0 if microseconds >= 100 else 1 if microseconds >= 1 else 2
    return f"{microseconds:,.{digits}f} µs"


def ratio_text(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 100 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def markdown(headings: list[str], rows: list[list[str]]) -> str:
    rule = "|---|" + "---:|" * len(headings) + "\n"
    lines = ["| " + " | ".join(cells) + " |\n" for cells in [["", *headings], *rows]]
    return lines[0] + rule + "".join(lines[1:])


def memory_text(counters: Counters) -> str:
    return f"{counters['own_kb']:,.0f} KB" if "own_kb" in counters else ""


def workload_table(workload: Workload, runs: Runs) -> str:
    rows = [row for row in workload.rows if row.benchmark in runs]
    peers = [row for row in rows if row.is_peer]
    cells = []
    for row in rows:
        counters = runs[row.benchmark]
        time = counters["median_us"]
        fields = {key.rstrip("%"): value for key, value in counters.items()}
        ratios = ["" if row.is_peer or row.is_aside else
                  ratio_text(runs[peer.benchmark]["median_us"] / time) for peer in peers]
        accuracy = [column.text(fields) for column in workload.columns]
        cells.append([row.label, time_text(time), time_text(counters["worst_us"]), *ratios,
                      *accuracy, memory_text(counters)])
    return markdown(["Time", "Worst frame",
                     *(f"Speed against {peer.label}" for peer in peers),
                     *(column.heading for column in workload.columns), "Memory"], cells)


def change_table(headings: list[str], pairs: Iterable[tuple[str, str, str]], runs: Runs) -> str:
    cells = []
    for label, usual, changed in pairs:
        if usual in runs:
            before, after = runs[usual]["median_us"], runs[changed]["median_us"]
            cells.append([label, time_text(before), time_text(after), ratio_text(after / before)])
    return markdown(headings, cells)


def crowd_table(runs: Runs) -> str:
    cells = []
    for label, lone, name in CROWDS:
        hundred, thousand, threads, asleep = (runs[f"{name}/{case}"]["median_us"]
                                              for case in ("100", "1000", "two_threads", "asleep"))
        alone = runs[lone]["median_us"]
        cells.append([label, time_text(hundred),
                      f"{time_text(thousand)} ({ratio_text(thousand / alone)} one alone)",
                      f"{ratio_text(hundred / threads)} as fast",
                      f"{time_text(asleep)} ({asleep / hundred:.1%})"])
    return markdown(["One of 100", "One of 1,000", "On two threads", "Asleep"], cells)


def tables_of(runs: Runs) -> dict[str, str]:
    tables = {workload.name: workload_table(workload, runs) for workload in WORKLOADS}
    return tables | {"growth": change_table(["At a tenth of that", "Time", "Growth"], GROWTH, runs),
                     "props": change_table(["With none", "Time", "Growth"], PROPS, runs),
                     "crowds": crowd_table(runs)}
