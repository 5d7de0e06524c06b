#!/usr/bin/python3
"""Shows that a change moves nothing: record before it, and compare after.

Every sample, and every real model that is found, runs on both solvers. A trace gives each number
in full, so equal traces mean results that are equal to the bit."""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
MODELS = ROOT / os.environ.get("FLOUNCE_TEST_DATA", "../shared") / "models"
RIGS = ROOT / "tests/regression/rigs"
DANCE = MODELS / "bvh/cmu_05_20_dance.bvh"

# Each model, its rig ("auto" for an auto-rig, None for its own) and its clip.
REAL_MODELS: list[tuple[str, str | None, str | Path | None]] = [
    ("pmx/uka/Uka.pmx", None, DANCE),
    ("pmx/gene/Gene_light.pmx", None, MODELS / "pmx/gene/apology.vmd"),
    ("pmx/appearance-miku/amiku.pmx", None, DANCE),
    ("pmx/appearance-miku/amiku.pmx", "auto", DANCE),
    ("pmx/constraint_test.pmx", None, None),
    ("vrm/Godette.vrm", None, DANCE),
    ("vrm/cool_loops.vrm", None, DANCE),
    ("vrm/three-vrm-inside-collider.gltf", None, None),
    ("vrm/three-vrm-plane-collider.gltf", None, None),
    ("vrm/three-vrm-sphere-collider.gltf", None, None),
    ("gltf/Fox/Fox.gltf", "fox", "Run"),
    ("gltf/CesiumMan.glb", "cesium_man", "animations[0]"),
    ("gltf/KayKit_Rogue_Hooded.glb", "rogue", "Running_A"),
    ("fbx/ozz_arnaud.fbx", "fbx_figure", MODELS / "fbx/ozz_run.fbx"),
]


def inputs(program: Path, scratch: Path) -> Iterator[tuple[str, list[str | Path]]]:
    """Each run's name, and its arguments to `flounce simulate`."""
    for scene in sorted(ROOT.glob("samples/*/*.scene.json")):
        yield scene.parent.name, [scene]
    for file, rig, clip in REAL_MODELS:
        model = MODELS / file
        if not model.exists():
            print(f"skipped: no {model}")
            continue
        arguments: list[str | Path] = [model, "--clip", clip] if clip else [model]
        if rig == "auto":
            made = scratch / f"{model.stem}.rig.json"
            subprocess.run([program, "autorig", model, "-o", made], check=True, capture_output=True)
            arguments += ["--rig", made]
        elif rig:
            arguments += ["--rig", RIGS / f"{rig}.rig.json"]
        yield model.stem + ("-auto" if rig == "auto" else ""), arguments


def traces(program: Path, only: str) -> Iterator[tuple[str, bytes]]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in inputs(program, Path(scratch)):
            for solver in ("bullet", "wide"):
                if only in f"{name}.{solver}":
                    yield f"{name}.{solver}", subprocess.run(
                        [program, "simulate", *arguments, "--solver", solver, "--duration", "4",
                         "--fps", "10", "--record", "bones,vertices", "--trace", "-", "--quiet"],
                        check=True, stdout=subprocess.PIPE).stdout


def widest_gap(first: Any, second: Any) -> float:
    """The most that any coordinate of a position differs, in metres."""
    if isinstance(first, dict):
        return max((widest_gap(first[key], second[key]) for key in first if key != "rotation"),
                   default=0.0)
    if isinstance(first, list):
        return max(map(widest_gap, first, second), default=0.0)
    return abs(first - float(second)) if isinstance(first, float) else 0.0


def describe_difference(before: bytes, after: bytes) -> str:
    gaps = [widest_gap(json.loads(first), json.loads(second))
            for first, second in zip(before.splitlines(), after.splitlines(), strict=True)]
    return f"{1000 * max(gaps[:6]):.3g} mm in the first 0.5 s, {1000 * max(gaps):.3g} mm in all"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("folder", type=Path, help="where the traces are kept")
    parser.add_argument("--only", default="", help="runs whose name holds this, such as .wide")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/flounce")
    options = parser.parse_args()

    options.folder.mkdir(parents=True, exist_ok=True)
    runs = differing = 0
    for name, trace in traces(options.program, options.only):
        file = options.folder / f"{name}.jsonl"
        runs += 1
        if options.action == "record":
            file.write_bytes(trace)
        elif trace != file.read_bytes():
            differing += 1
            print(f"{name} differs by {describe_difference(file.read_bytes(), trace)}")
    print(f"{runs} runs" + (f", {differing} differ" if options.action == "compare" else ""))
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
