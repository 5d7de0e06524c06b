"""Usage: python3 -m bench.report FLOUNCE_BENCH PAGE"""

import re
import sys
from pathlib import Path

from .chart import draw
from .runs import measure
from .tables import tables_of


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program, page = Path(sys.argv[1]), Path(sys.argv[2])
    runs = measure(program)
    text = page.read_text()
    for name, table in tables_of(runs).items():
        marked = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
        text, count = marked.subn(lambda found: f"{found[1]}{table}{found[2]}", text)
        if count != 1:
            sys.exit(f"{page} must mark one place for the table <!-- {name} -->")
        print(table)
    draw(runs, page.parent / "images/performance.png")
    page.write_text(text)


main()
