"""Holds the tree to the table of folders in docs/architecture.md."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "runtime/src"
SYSTEM_CODE = r"#include <(unistd|windows|iconv|fcntl|sys/\w+)\.h>|_WIN32|__APPLE__|__EMSCRIPTEN__"


def rows_of_folders() -> dict[str, int]:
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    table = page.split("<!-- folders -->")[1].split("<!-- end -->")[0]
    return {folder: row for row, line in enumerate(table.strip().splitlines())
            for folder in re.findall(r"`(\w+)`", line.split("|")[1])}


def includes_under(folder: Path) -> list[tuple[Path, str]]:
    """Each file, with the first folder of each of its own project's headers that it includes."""
    return [(file, included) for file in sorted(folder.rglob("*.?pp"))
            for included in re.findall(r'#include "(\w+)/', file.read_text(encoding="utf-8"))]


def faults() -> list[str]:
    rows = rows_of_folders()
    folders = {path.name for path in SOURCE.iterdir() if path.is_dir()}
    found = [f"{name} is in only one of the table and the tree" for name in folders ^ set(rows)]
    if found:
        return found
    for name in sorted(folders):
        if not (ROOT / "tests" / name).is_dir():
            found.append(f"there is no tests/{name}")
        found += [f"{file} includes {other}, which is not in a row above {name}"
                  for file, other in includes_under(SOURCE / name)
                  if other not in (name, "platform") and rows.get(other, -1) >= rows[name]]
    for user in ("runtime/include", "cli_support", "tools/cli", "editor"):
        found += [f"{file} includes the private folder {other}"
                  for file, other in includes_under(ROOT / user) if other in {*folders, "cli"}]
    for user in ("runtime", "cli_support", "tools/cli", "editor"):
        found += [f"{file} has code for one system, which belongs in platform"
                  for file in sorted((ROOT / user).rglob("*.?pp"))
                  if re.search(SYSTEM_CODE, file.read_text(encoding="utf-8"))]
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
