"""Makes files from a schema: valid ones, and ones that are just wrong."""

import itertools
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

Schema = dict[str, Any]
Object = dict[str, Any]

# The least that an object needs besides its required keys, in each way that it can be written.
STARTS: dict[str, list[Object]] = {
    "bodies": [{"mass": 0}, {}],
    "bodyChains": [{"roots": ["a"]}, {"chains": [["a", "b"]]}],
    "strands": [{"roots": ["a"]}, {"chains": [["a", "b"]]}],
    "cloths": [{"grid": {}, "rods": ["top"]}, {"grid": {}}, {"mesh": "a"}, {"material": "a"}],
    "pins": [{"above": 1}, {"side": "top"}, {"position": [0, 0, 0]}, {"bone": "a"}],
    "characters": [{"model": "a"}, {"rig": "a"}],
    "outfits": [{"model": "a"}, {"rig": "a"}],
    "motion": [{}, {"keys": [{"time": 0}]}, {"path": {"points": [{}, {}]}}],
    "path": [{"points": [{}, {}]}],
    "box": [{"min": [-9, -9, -9], "max": [9, 9, 9]}],
}

# Every field is offered each of these, whatever the schema says that it takes.
FORMS: list[Any] = [
    None, True, 0, 1, 2.0, 0.5, "", "1", "top", "water", "a\n",
    [], [1], [2, 2], [1, 1, 1], [1, 0, 1], [0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [1, 1, 1, 1, 1],
    [1, None, 1], [True, True, True], ["top", "bottom", "left", "right"], ["topLeft"],
    [[]], [["a"]], [[1, 1, 1]], [[1, 1]], [{}], {}, {"a": 1}, {"a": [1]}, {"a": [1, 1, 1]},
    {"value": 1}, {"along": [1]}, {"along": [[1]]}, {"along": [[1, 1]]}, {"along": [[1, 1, 1]]},
]

LEFT_OUT = object()


def forms_of(schema: Schema) -> list[Schema]:
    return [form for each in schema["anyOf"] for form in forms_of(each)] \
        if "anyOf" in schema else [schema]


def is_table(form: Schema) -> bool:
    return "properties" in form


def lowest(form: Schema) -> float:
    return float(form.get("minimum", form.get("exclusiveMinimum")))


def starts_of(key: str, table: Schema) -> list[Object]:
    rows = table["properties"]
    required = {name: typical(name, rows[name]) for name in table.get("required", [])}
    types = [{"type": word} for word in rows["type"]["enum"]] if "type" in rows else [{}]
    return [required | start | kind for start in STARTS.get(key, [{}]) for kind in types]


def typical(key: str, schema: Schema) -> Any:
    """A plain value that the schema of one field takes."""
    form = forms_of(schema)[0]
    if "const" in form or "enum" in form:
        return form["enum"][0] if "enum" in form else form["const"]
    if is_table(form):
        return starts_of(key, form)[0]
    if form.get("type") == "array":
        return [typical(key, form["items"])] * form.get("minItems", 1)
    if "maximum" in form:
        return min(max(1, lowest(form)), form["maximum"])
    return {"string": key, "boolean": True}.get(form.get("type", ""), {})


def around(bound: float) -> list[float]:
    # The neighbours of 0 are too small for a float, which schema_agreement.py lists as a gap.
    if bound == 0:
        return [-1e-30, 0, 1e-30]
    return [math.nextafter(bound, -math.inf), bound, math.nextafter(bound, math.inf)]


def repeated(item: Any, table: Schema, count: int) -> list[Any]:
    named = "name" in table.get("properties", {})
    return [item | {"name": f"n{i}"} if named else item for i in range(count)]


def edges(key: str, schema: Schema, longest: int) -> Iterator[Any]:
    """Values at and just past each bound. No list is tried whose limit is over `longest`."""
    for form in forms_of(schema):
        for word in form.get("enum", []):
            yield from (word, word.capitalize())
        if "const" in form:
            yield from (form["const"] + step for step in (-1, 0, 0.5, 1))
        if "maximum" in form:
            low, high = lowest(form), form["maximum"]
            whole = form["type"] == "integer"
            yield from (low - 1, low, low + 0.5, high, high + 1) if whole \
                else around(low) + around(high)
        if form.get("type") == "array":
            item, fewest = typical(key, form["items"]), form.get("minItems", 0)
            most = form.get("maxItems", math.inf)
            for count in {max(fewest - 1, 0), fewest, *([most, most + 1] * (most <= longest))}:
                yield repeated(item, form["items"], count)
            for edge in edges(key, form["items"], longest):
                yield [item] * max(fewest - 1, 0) + [edge]
        if isinstance(form.get("additionalProperties"), dict):
            yield from ({"a": edge} for edge in edges(key, form["additionalProperties"], longest))


@dataclass(frozen=True)
class Step:
    """An object on the way from a file's root to a field."""
    key: str
    table: Schema
    in_list: bool = False


@dataclass(frozen=True)
class Site:
    """One field, at one place in the format."""
    steps: tuple[Step, ...]
    key: str

    @property
    def schema(self) -> Schema:
        return dict(self.steps[-1].table["properties"][self.key])

    @property
    def path(self) -> str:
        return ".".join([step.key for step in self.steps[1:]] + [self.key])

    def surroundings(self) -> list[tuple[Object, ...]]:
        return list(itertools.product(*(starts_of(step.key, step.table) for step in self.steps)))

    def file(self, around_it: tuple[Object, ...], value: Any, key: str = "") -> Object:
        key = key or self.key
        for step, start in zip(reversed(self.steps), reversed(around_it)):
            made = {name: each for name, each in (start | {key: value}).items()
                    if each is not LEFT_OUT}
            # An accessory needs a wearer before it, and a path two points.
            before = [start] if key == "attach" or step.key == "points" else []
            key, value = step.key, before + [made] if step.in_list else made
        return made


def sites(steps: tuple[Step, ...]) -> Iterator[Site]:
    for key, schema in steps[-1].table["properties"].items():
        yield Site(steps, key)
        for form in forms_of(schema):
            for inner in forms_of(form.get("items", form)):
                if is_table(inner):
                    yield from sites((*steps, Step(key, inner, "items" in form)))


def shape_of(site: Site) -> str:
    """The same for fields that are one row, used again in one part: a tissue's 32 responses."""
    bare = {word: each for word, each in site.schema.items() if word != "default"}
    return json.dumps([site.path.split(".")[0], site.key, bare])


def any_value(random: Random, key: str, schema: Schema) -> Any:
    """A value that the field's own schema takes. It may still clash with another field."""
    form = random.choice(forms_of(schema))
    if is_table(form):
        rows = form["properties"]
        start = random.choice(starts_of(key, form))
        chosen = random.sample(sorted(rows), min(len(rows), random.randint(0, 3)))
        return start | {name: any_value(random, name, rows[name]) for name in chosen}
    if "enum" in form:
        return random.choice(form["enum"])
    if form.get("type") == "array":
        fewest = form.get("minItems", 0)
        count = random.randint(fewest, min(form.get("maxItems", fewest + 2), fewest + 2))
        return [any_value(random, key, form["items"]) for _ in range(count)]
    if "maximum" in form:
        low, high = lowest(form), form["maximum"]
        number = random.choice([random.uniform(low, high), random.uniform(max(low, 0), low + 1)])
        return math.ceil(number) if form["type"] == "integer" else min(max(number, low), high)
    if isinstance(form.get("additionalProperties"), dict):
        return {"a": any_value(random, key, form["additionalProperties"])}
    if form.get("type") == "string":
        return random.choice(["a", "b", "c", "d", "é"])
    return random.random() < 0.5 if form.get("type") == "boolean" else typical(key, form)


def mutated(random: Random, value: Any, keys: list[str]) -> Any:
    """The value with one thing in it replaced, left out, repeated or added."""
    if not isinstance(value, (dict, list)) or not value or random.random() < 0.05:
        return random.choice(FORMS)
    copy = value.copy()
    place: Any = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    chance = random.random()
    if chance < 0.1:
        del copy[place]
    elif chance > 0.2:
        copy[place] = mutated(random, value[place], keys)
    elif isinstance(copy, dict):
        copy[random.choice(keys)] = value[place]
    else:
        copy.append(value[place])
    return copy
