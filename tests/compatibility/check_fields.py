"""Holds a frozen folder's fields.txt against its files, and against today's schemas.

That file lists each key of its release with its default, and each word that a key may hold. All of
them must be in the folder's files, a key with a value other than its default; and all must still be
in the schemas, which may have more. With `--list`, this prints the list for a new folder.
"""

import importlib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

KINDS = ("rig", "scene")
# The reader refuses every other value for these.
ONLY_DEFAULT = {"scene.props.shape.to", "scene.props.motion.keys.scale"}


def entries(path: str, schema: dict[str, Any]) -> Iterator[str]:
    """`PATH`, `PATH = DEFAULT` and `PATH : WORD`, for all that is under `path`."""
    yield from (f"{path} : {word}" for word in schema.get("enum", []))
    for form in schema.get("anyOf", []) + [schema[key] for key in ["items"] if key in schema]:
        yield from entries(path, form)
    for key, row in schema.get("properties", {}).items():
        yield f"{path}.{key}" + (f" = {json.dumps(row['default'])}" if "default" in row else "")
        yield from entries(f"{path}.{key}", row)


def values(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    yield path, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from values(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, (dict, str)):
                yield from values(path, item)


def read_loosely(file: Path) -> Any:
    text = re.sub(r"^\s*(//.*|/\*.*\*/)$", "", file.read_text("utf-8"), flags=re.MULTILINE)
    return json.loads(re.sub(r",(\s*[\]}])", r"\1", text))


def differs(value: Any, default: Any) -> bool:
    """One number stands for a list that repeats it."""
    return bool(value != default and not (isinstance(value, list) and value
                                          and all(each == default for each in value)))


def is_used(entry: str, given: dict[str, list[Any]]) -> bool:
    path, sign, text = (entry.split(" ", 2) + ["", ""])[:3]
    found = given.get(path, [])
    if sign == ":":
        return text in found
    default = json.loads(text) if sign == "=" else ""
    return path in ONLY_DEFAULT or any(differs(value, default) for value in found)


def main() -> int:
    folder, schema_folder = Path(sys.argv[1]), Path(sys.argv[2])
    schemas = {kind: read_loosely(schema_folder / f"{kind}.schema.json") for kind in KINDS}
    today = [entry for kind in KINDS for entry in entries(kind, schemas[kind])]
    if "--list" in sys.argv:
        print(*today, sep="\n")
        return 0

    # Debian's jsonschema comes without type annotations.
    jsonschema: Any = importlib.import_module("jsonschema")
    faults = []
    given: dict[str, list[Any]] = {}
    for kind in KINDS:
        for file in sorted(folder.glob(f"*.{kind}.json")):
            document = read_loosely(file)
            for error in jsonschema.Draft7Validator(schemas[kind]).iter_errors(document):
                faults.append(f"the schema refuses {file.name}: {error.message}")
            for path, value in values(kind, document):
                given.setdefault(path, []).append(value)
    frozen = (folder / "fields.txt").read_text("utf-8").splitlines()
    faults += [f"no file uses {entry}" for entry in frozen if not is_used(entry, given)]
    faults += [f"the schema has lost or changed {entry}" for entry in frozen if entry not in today]
    words = sum(" : " in entry for entry in frozen)
    print(*faults, f"{len(frozen) - words} keys and {words} words, {len(faults)} faults;"
          f" the schemas have {len(set(today) - set(frozen))} newer ones", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
