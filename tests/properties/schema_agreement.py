"""The schema and the reader accept the same files, but for the gaps that are listed here.

Try `--seed 7 --files 20000 --longest 70000` for other files, and more.
"""

import argparse
import importlib
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import schema_files as files
from schema_files import Object, Schema

# Debian's jsonschema comes without type annotations.
jsonschema: Any = importlib.import_module("jsonschema")


class Gap(NamedTuple):
    """A mistake that only the reader can see, with a file that must still show it."""
    error: str
    example: Object
    # False where the reader has the same words for a mistake that the schema must see.
    excuses_others: bool = True


def rig(**body: Any) -> Object:
    return {"bodies": [{"name": "a", **body}]}


def weather(*particles: Object) -> Object:
    return {"environment": {"particles": list(particles)}}


PATH: Object = {"motion": {"path": {"points": [{}] * 32_769}}}
GAPS = {
    "rig": [
        # JSON Schema cannot compare two values,
        Gap("is already the name of", {"bodies": [{"name": "a"}, {"name": "a"}]}),
        Gap("to itself", {"constraints": [{"a": "a", "b": "a"}]}),
        # nor add or multiply them,
        Gap("soft joints are too many",
            {"tissues": [{"name": name, "joints": 40_000} for name in "ab"]}),
        Gap("cloth vertices are too many",
            {"cloths": [{"name": "a", "grid": {"resolution": 1001}}]}),
        Gap("a quaternion of length 0", rig(offset={"rotation": [0, 0, 0, 9e-7]}), False),
        # nor round them to floats.
        Gap("0 is out of range", rig(shape={"type": "sphere", "radius": 1e-60}), False),
    ],
    "scene": [
        # JSON Schema cannot compare two values,
        Gap("is already the name of", weather({}, {})),
        Gap("keys go in order of time",
            {"props": [{"motion": {"keys": [{"time": 1}, {"time": 0}]}}]}),
        Gap("a wearer must come before",
            {"characters": [{"rig": "a"}, {"rig": "a", "attach": {"character": 1, "bone": "a"}}]}),
        Gap("each copy rides one of its wearer",
            {"characters": [{"rig": "a"}, {"rig": "a", "copies": 2, "attach": {"bone": "a"}}]}),
        Gap('"max" must be above "min"', weather({"box": {"min": [3, 0, 0]}})),
        # nor add or subtract them.
        Gap(" m along ", weather({"box": {"min": [-1e5, 0, 0]}})),
        Gap("characters are too many", {"characters": [{"rig": "a", "copies": 6000}] * 2}),
        Gap("particles are too many", weather({"count": 1e6}, {"name": "a"})),
        Gap("path points are too many", {"props": [PATH, PATH]}),
    ],
}


def field_by_field(schema: Schema, accepts: Callable[[Object], bool],
                   longest: int) -> Iterator[Object]:
    """Small files that each try one thing on one field."""
    seen = set()
    for site in files.sites((files.Step("", schema),)):
        surroundings = site.surroundings()
        value = surroundings[0][-1].get(site.key, files.typical(site.key, site.schema))
        # An empty value may count as not given.
        empty = [type(value)()] if isinstance(value, (str, list, int)) else []
        home = next((around_it for each in [value, *empty] for around_it in surroundings
                     if accepts(site.file(around_it, each))), None)
        if home is None:
            sys.exit(f"no valid file holds {site.path}; add to STARTS in schema_files.py")
        for each in [value, files.LEFT_OUT, *files.edges(site.key, site.schema, longest)]:
            yield site.file(home, each)
        if files.shape_of(site) in seen:
            continue
        seen.add(files.shape_of(site))
        yield site.file(home, value, key=site.key + "s")
        yield from (site.file(home, each) for each in files.FORMS)
        for around_it in surroundings:
            for each in site.schema.get("enum", [value, *empty]):
                yield site.file(around_it, each)


def at_random(schema: Schema, seed: int, count: int) -> Iterator[Object]:
    """Files with several fields, each as it was made and then with one change."""
    random = Random(seed)
    keys = sorted({site.key for site in files.sites((files.Step("", schema),))})
    for _ in range(count):
        made = files.any_value(random, "", schema)
        yield from (made, files.mutated(random, made, keys))


def errors_of(reader: Path, kind: str, texts: list[str]) -> list[list[str]]:
    answer = subprocess.run([reader, kind], input="\n".join(texts).encode() + b"\n",
                            stdout=subprocess.PIPE, check=True).stdout
    return [line.decode().split("\t")[:-1] for line in answer.splitlines()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=GAPS)
    parser.add_argument("schema", type=Path)
    parser.add_argument("reader", type=Path, help="the program read_files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--files", type=int, default=500, help="how many to make at random")
    parser.add_argument("--longest", type=int, default=1024, help="the longest list to try")
    options = parser.parse_args()
    schema = json.loads(options.schema.read_bytes())
    accepts = jsonschema.Draft7Validator(schema).is_valid
    gaps = GAPS[options.kind]
    faults = []

    examples = [{"version": 1, **gap.example} for gap in gaps]
    found = errors_of(options.reader, options.kind, [json.dumps(each) for each in examples])
    for gap, example, errors in zip(gaps, examples, found, strict=True):
        if not any(gap.error in error for error in errors) or not accepts(example):
            faults.append(f"this is no longer a gap: {gap.error}")

    made = [*field_by_field(schema, accepts, options.longest),
            *at_random(schema, options.seed, options.files)]
    tried = {json.dumps(file): file for file in made}
    counts = {"accepted": 0, "refused": 0, "in a gap": 0}
    found = errors_of(options.reader, options.kind, list(tried))
    for (text, file), errors in zip(tried.items(), found, strict=True):
        unexcused = [error for error in errors
                     if not any(gap.excuses_others and gap.error in error for gap in gaps)]
        if not accepts(file):
            counts["refused"] += 1
            if not errors:
                faults.append(f"only the reader accepts {text:.300}")
        elif unexcused:
            faults.append(f"only the schema accepts {text:.300}\n  {unexcused[0]}")
        else:
            counts["in a gap" if errors else "accepted"] += 1
    # Agreement on files that are nearly all of one sort would show little.
    if min(counts["accepted"], counts["refused"]) < len(tried) / 10:
        faults.append("the files are too much of one sort")

    print(*faults, f"{len(tried)} files, {counts}, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
