"""Validates every sample against the schemas, and sees that they refuse mistakes."""

import importlib
import json
import sys
from pathlib import Path
from typing import Any

# Debian's jsonschema comes without type annotations.
jsonschema: Any = importlib.import_module("jsonschema")

MISTAKES: dict[str, list[dict[str, Any]]] = {
    "rig": [
        {"version": 2},
        {"bodys": []},
        {"strands": [{}]},
        {"bodies": [{"mass": 1}]},
        {"bodies": [{"name": "a", "mass": -1}]},
        {"bodies": [{"name": "a", "mass": {"along": [1]}}]},
        {"bodies": [{"name": "a", "shape": {"type": "box", "radius": 1}}]},
        {"constraints": [{"a": "a", "b": "b", "swingSpan": 30}]},
        {"bodyChains": [{"name": "a", "roots": ["a"], "body": {"mass": {"along": []}}}]},
        {"tissues": [{"name": "a", "spring": {"depthIn": {"effect": "x"}}}]},
    ],
    "scene": [
        {"duration": -1},
        {"characters": [{"rig": "a", "scale": [1, 2]}]},
        {"props": [{"motion": {"keys": [{}]}}]},
        {"environment": {"medium": "treacle"}},
        {"environment": {"particles": [{"preset": "hail"}]}},
        {"props": [{"motion": {"path": {"points": [{}, {}], "speed": -1}}}]},
    ],
}


def faults_of(root: Path, kind: str) -> list[str]:
    """What is wrong with one schema, or with the samples of its kind."""
    schema = json.loads((root / "schemas" / f"{kind}.schema.json").read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    samples = sorted((root / "samples").rglob(f"*.{kind}.json"))
    faults = [] if samples else [f"there is no sample {kind}"]
    for sample in samples:
        for error in validator.iter_errors(json.loads(sample.read_bytes())):
            faults.append(f"{sample}: {error.json_path}: {error.message}")
    for mistake in MISTAKES[kind]:
        if validator.is_valid({"version": 1, **mistake}):
            faults.append(f"the {kind} schema accepts {mistake}")
    return faults


def main() -> int:
    faults = [fault for kind in MISTAKES for fault in faults_of(Path(sys.argv[1]), kind)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
