"""Runs clang-tidy on the given sources, a folder's worth at a time.

Most of clang-tidy's time goes to the headers that every file includes. So the libraries' are
precompiled, and the files that share a folder and a compile command are read as one. Files that
fail together, as when two use one private name, are tried again one by one. They are read on
libc++, where the build has libstdc++.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

BUILD = Path("build/lint").resolve()
C_CONFIG = Path("tools/clang-tidy-c.yaml").resolve()
LIBCXX = ["-nostdinc++", "-isystem", "/usr/lib/llvm-19/include/c++/v1"]
COMMON_HEADERS = ["algorithm", "filesystem", "functional", "map", "ranges", "set", "span",
                  "fmt/core.h", "glm/gtc/quaternion.hpp"]
# A precompiled header suits the files that have these, as all of Flounce's own C++ has.
LANGUAGE = ["-std=c++20", "-DNDEBUG", "-fno-math-errno", "-ffp-contract=off"]
# For each folder that this machine's build leaves out: a file whose flags suit it, and more flags.
OTHER_PLATFORMS: dict[str, tuple[str, list[str]]] = {
    "platform/windows": ("platform/posix/files.cpp",
                         ["--target=x86_64-w64-mingw32", "-Qunused-arguments", "-DNOMINMAX",
                          "-DWIN32_LEAN_AND_MEAN"]),
    "platform/web": ("platform/posix/files.cpp", []),
    "bindings/web": ("runtime/src/assets/model_file.cpp", []),
}


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)


def flags_of(command: str) -> list[str]:
    """A compile command without its compiler, its output, its source and GCC's own tuning."""
    words = shlex.split(command)
    return [word for word in words[1:words.index("-o")]
            if not word.startswith(("-mmove-max", "-mstore-max"))]


@cache
def precompile(for_tests: bool) -> str:
    source = BUILD / ("tests.hpp" if for_tests else "common.hpp")
    headers = [*COMMON_HEADERS, "gmock/gmock.h"] if for_tests else COMMON_HEADERS
    source.write_text("".join(f"#include <{header}>\n" for header in headers))
    subprocess.run(["clang++-22", *LANGUAGE, *LIBCXX, "-DGTEST_HAS_PTHREAD=1",
                    "-fpch-instantiate-templates", source, "-o", f"{source}.pch"], check=True)
    return f"{source}.pch"


def with_precompiled_headers(file: Path, flags: list[str]) -> list[str]:
    has_own_target = any(word.startswith(("--target", "-m", "-pthread")) for word in flags)
    if has_own_target or not set(LANGUAGE) <= set(flags):
        return flags
    header = precompile(file.is_relative_to(Path("tests").resolve()))
    return [*flags, "-O0", "-fPIE", "-include-pch", header]  # As the header was compiled.


def make_batches(files: list[Path]) -> list[Batch]:
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    flags = {Path(entry["file"]): flags_of(entry["command"]) for entry in commands}
    batches: dict[tuple[Path, str], Batch] = {}
    for file in files:
        for folder, (model, more) in OTHER_PLATFORMS.items():
            if file.parent == Path(folder).resolve():
                flags[file] = flags[Path(model).resolve()] + more
        if file not in flags:
            sys.exit(f"{file} is not part of the build")
        # A vector kernel includes itself once for each target, so it must stand alone.
        alone = "foreach_target.h" in file.read_text()
        key = (file if alone else file.parent, shlex.join(flags[file]))
        batch = Batch(with_precompiled_headers(file, flags[file]))
        batches.setdefault(key, batch).files.append(file)
    return sorted(batches.values(), key=lambda batch: -len(batch.files))


def complaints(files: list[Path], flags: list[str]) -> str:
    *others, last = files
    included = [word for other in others for word in ("-include", str(other))]
    # A batch may join files that the build keeps apart. The build itself checks for shadowing.
    options = [*flags, "-Wno-shadow", *included]
    # The C API's headers are checked where they are read as C.
    as_c = [f"--config-file={C_CONFIG}"] if last.suffix == ".c" else []
    options += [] if as_c else LIBCXX
    result = subprocess.run(["clang-tidy-22", "--quiet", *as_c, str(last), "--", *options],
                            capture_output=True, text=True, cwd=BUILD, check=False)
    return result.stdout + result.stderr if result.returncode != 0 else ""


def check(batch: Batch) -> bool:
    found = complaints(batch.files, batch.flags)
    if len(batch.files) > 1 and "clang-diagnostic-error" in found:
        reason = next(line for line in found.splitlines() if "clang-diagnostic-error" in line)
        print(f"Reading each file of a folder alone, which is slow, because of: {reason}")
        found = "".join(complaints([file], batch.flags) for file in batch.files)
    print(found, end="", flush=True)
    return not found


def main() -> None:
    batches = make_batches([Path(name).resolve() for name in sys.argv[1:]])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(check, batches))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
