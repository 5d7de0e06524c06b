"""Fails if a frozen folder differs from the list of SHA-256 sums beside it.

A new folder's list is made in that folder: `git ls-files | xargs sha256sum > ../NAME.sha256`.
"""

import hashlib
import sys
from pathlib import Path


def main() -> int:
    folder = Path(sys.argv[1])
    lines = folder.with_suffix(".sha256").read_text().splitlines()
    frozen = {name: digest for digest, name in (line.split(maxsplit=1) for line in lines)}
    # Hidden files are a file manager's or a text editor's.
    present = {file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
               for file in folder.rglob("[!.]*") if file.is_file()}
    changed = sorted(name for name in frozen | present if frozen.get(name) != present.get(name))
    for name in changed:
        verb = "added" if name not in frozen else "edited" if name in present else "removed"
        print(f"{folder.name}/{name} was {verb}")
    if changed:
        print(f"{folder.name} stands for files and programs that users already have, so it must not"
              " change. If its tests fail, fix the library. To cover something new, add a new"
              " folder beside it instead.")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())
