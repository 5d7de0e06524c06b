"""Fails unless a frozen C program calls every function that its folder's headers declare."""

import re
import subprocess
import sys
from pathlib import Path


def main() -> int:
    folder, nm, program = sys.argv[1:]
    headers = "".join(file.read_text("utf-8") for file in Path(folder).rglob("*.h"))
    declared = set(re.findall(r"^FLOUNCE_API [^(]*\b(flounce_\w+)\(", headers, re.MULTILINE))
    symbols = subprocess.run([nm, "-u", program], stdout=subprocess.PIPE, text=True, check=True)
    called = set(re.findall(r"flounce_\w+", symbols.stdout))
    for name in sorted(declared ^ called):
        print(name, "is never called" if name in declared else "is not declared")
    print(f"{len(declared & called)} functions are called")
    return 0 if declared and declared == called else 1


if __name__ == "__main__":
    sys.exit(main())
