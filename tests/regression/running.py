"""Runs `flounce` and turns its traces into arrays. FLOUNCE_SOLVER names a solver to run on."""
import json
import os
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("FLOUNCE", str(ROOT / "build/release/bin/flounce"))
SOLVER = os.environ.get("FLOUNCE_SOLVER")


def sample(name: str, kind: str) -> Path:
    return ROOT / "samples" / name / f"{name}.{kind}.json"


def length(vectors: Floats) -> Floats:
    return np.asarray(np.linalg.norm(vectors, axis=-1))


def degrees_between(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.degrees(np.arctan2(length(np.cross(first, second)),
                                            np.sum(first * second, axis=-1))))


@dataclass
class Trace:
    """The first character's frames. Each array has time as its first axis."""
    times: Floats
    frames: list[Json]

    def bone(self, name: str, part: str = "position") -> Floats:
        return np.array([frame["bones"][name][part] for frame in self.frames])

    def vertices(self, mesh: str) -> Floats:
        return np.array([frame["vertices"][mesh]["positions"] for frame in self.frames])


class FlounceCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def flounce(self, *arguments: object, status: int = 0) -> "subprocess.CompletedProcess[str]":
        if SOLVER and arguments[0] in ("simulate", "bake"):
            arguments += ("--solver", SOLVER)
        result = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def simulate(self, *arguments: object) -> Trace:
        output = self.flounce("simulate", *arguments, "--quiet", "--trace", "-").stdout
        lines = [json.loads(line) for line in output.splitlines()]
        return Trace(np.array([line["time"] for line in lines]),
                     [line["characters"][0] for line in lines])

    def write(self, name: str, contents: Json) -> Path:
        (self.folder / name).write_text(json.dumps(contents))
        return self.folder / name

    def scene(self, duration: float, **character: object) -> Path:
        """A scene of one character."""
        return self.write("one.scene.json", {"version": 1, "duration": duration, "characters": [
            {key: str(value) if isinstance(value, Path) else value
             for key, value in character.items()}]})

    def sample_rig(self, name: str) -> Json:
        """A sample's rig, ready to be changed and written elsewhere.

        FLOUNCE_PENDULUM_RIG, and so on, puts another file in its place."""
        file = Path(os.environ.get(f"FLOUNCE_{name.upper()}_RIG", sample(name, "rig")))
        rig: Json = json.loads(file.read_text())
        return rig | {"model": str(file.parent / rig["model"])}
