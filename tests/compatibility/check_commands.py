"""Runs each line of a frozen folder's commands.txt."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def fault_of(program: Path, line: str, folder: str) -> str:
    command, _, expected = line.partition("=>")
    status, *arguments = shlex.split(command)
    if arguments[0] == "view" and not program.with_name("flounce-editor").exists():
        print("The editor is not built, so view is left out.")
        return ""
    run = subprocess.run([program, *arguments], cwd=folder, capture_output=True, check=False)
    if run.returncode != int(status):
        return f"{command}\n  exits with {run.returncode}: {run.stderr.decode()}"
    missing = [word for word in shlex.split(expected) if word.encode() not in run.stdout]
    return f"{command}\n  does not print {missing}" if missing else ""


def main() -> int:
    frozen, program = Path(sys.argv[1]), Path(sys.argv[2])
    lines = (frozen / "commands.txt").read_text().splitlines()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(frozen, folder, dirs_exist_ok=True)
        results = [fault_of(program, line, folder) for line in lines if not line.startswith("#")]
    faults = [fault for fault in results if fault]
    print(*faults, f"{len(results)} commands, {len(faults)} failed", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
