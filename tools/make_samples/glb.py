"""Writes a figure as binary glTF."""
import json
import math
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .figure import Clip, Figure, Mesh, Surface
from .maths import Floats, Indices, turn

Json = dict[str, Any]

KEYS_PER_SECOND = 60
FLOAT, UNSIGNED_BYTE, UNSIGNED_SHORT = 5126, 5121, 5123
NUMBER_TYPES = {FLOAT: "<f4", UNSIGNED_BYTE: "u1", UNSIGNED_SHORT: "<u2"}
ELEMENT_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTEX_DATA, INDEX_DATA = 34962, 34963


class _Writer:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.bones = list(figure.bones)
        self.data = bytearray()
        self.root: Json = {"asset": {"version": "2.0", "generator": "Flounce make_samples"}}
        self.morphs_by_node: dict[int, list[str]] = {}

    def append(self, kind: str, entry: Json) -> int:
        self.root.setdefault(kind, []).append(entry)
        return len(self.root[kind]) - 1

    def accessor(self, values: NDArray[Any], target: int | None = None, code: int = FLOAT) -> int:
        rows = values.reshape(len(values), -1).astype(NUMBER_TYPES[code])
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes}
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return self.append("accessors", {
            "bufferView": self.append("bufferViews", view | ({"target": target} if target else {})),
            "componentType": code, "count": len(rows), "type": ELEMENT_TYPES[rows.shape[1]],
            "min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()})

    def add_skeleton(self) -> None:
        for name in self.bones:
            children = [index for index, bone in enumerate(self.figure.bones.values())
                        if bone.parent == name]
            self.append("nodes", {"name": name,
                                  "translation": self.figure.offset(name).round(6).tolist()}
                        | ({"children": children} if children else {}))
        inverse_binds = np.tile(np.eye(4), (len(self.bones), 1, 1))
        inverse_binds[:, 3, :3] = [-bone.position for bone in self.figure.bones.values()]
        self.append("skins", {"joints": list(range(len(self.bones))),
                              "inverseBindMatrices": self.accessor(inverse_binds)})
        self.root["scene"] = self.append("scenes", {"name": self.figure.name, "nodes": [0]})

    def influences(self, surface: Surface) -> tuple[Indices, Floats]:
        """Each vertex's four heaviest bones, less the fifth's weight so that none cuts off."""
        table = np.zeros((len(surface.positions), len(self.bones) + 5))
        for bone, weight in surface.weights.items():
            table[:, self.bones.index(bone)] = weight
        table /= table.sum(axis=1, keepdims=True)
        table = np.maximum(table - np.sort(table)[:, -5, None] - 0.004, 0.0)
        joints = np.argsort(table == 0.0, kind="stable")[:, :4]
        weights = np.take_along_axis(table, joints, axis=1)
        return np.where(weights > 0.0, joints, 0), weights / weights.sum(axis=1, keepdims=True)

    def add_mesh(self, mesh: Mesh) -> None:
        parts = mesh.surfaces
        firsts = np.cumsum([0] + [len(part.positions) for part in parts])
        joints, weights = zip(*map(self.influences, parts))

        def joined(arrays: Any, code: int = FLOAT) -> int:
            return self.accessor(np.concatenate(list(arrays)), VERTEX_DATA, code)

        primitive: Json = {
            "attributes": {
                "POSITION": joined(part.positions for part in parts),
                "NORMAL": joined(part.normals() for part in parts),
                "COLOR_0": joined(np.broadcast_to(part.colors.clip(0.0, 1.0), part.positions.shape)
                                  for part in parts),
                "JOINTS_0": joined(joints, UNSIGNED_BYTE), "WEIGHTS_0": joined(weights)},
            "indices": self.accessor(np.concatenate([part.triangles.ravel() + first for part, first
                                                     in zip(parts, firsts)]),
                                     INDEX_DATA, UNSIGNED_SHORT),
            "material": self.append("materials", {"name": mesh.name, "pbrMetallicRoughness": {
                "metallicFactor": 0.0, "roughnessFactor": mesh.roughness}})}
        entry: Json = {"name": mesh.name, "primitives": [primitive]}
        morphs = sorted({name for part in parts for name in part.morphs})
        if morphs:
            entry["extras"] = {"targetNames": morphs}
            primitive["targets"] = [
                {"POSITION": joined(part.morphs.get(name, 0.0 * part.positions) for part in parts)}
                for name in morphs]
        node = self.append("nodes", {"name": mesh.name, "mesh": self.append("meshes", entry),
                                     "skin": 0})
        self.root["scenes"][0]["nodes"].append(node)
        self.morphs_by_node[node] = morphs

    def add_clip(self, clip: Clip) -> None:
        steps = round(clip.seconds * KEYS_PER_SECOND)
        poses = [clip.pose_at(step % steps / steps) for step in range(steps + 1)]
        times = self.accessor(np.linspace(0.0, clip.seconds, steps + 1))
        animation: Json = {"name": clip.name, "samplers": [], "channels": []}

        def add_channel(node: int, path: str, values: list[Any]) -> None:
            animation["channels"].append({"sampler": len(animation["samplers"]),
                                          "target": {"node": node, "path": path}})
            animation["samplers"].append({"input": times,
                                          "output": self.accessor(np.array(values))})

        for node, bone in enumerate(self.bones):
            if bone in poses[0].rotations:
                add_channel(node, "rotation", [pose.rotations.get(bone, turn()) for pose in poses])
            if bone in poses[0].shifts:
                add_channel(node, "translation",
                            [self.figure.offset(bone) + pose.shifts[bone] for pose in poses])
        for node, morphs in self.morphs_by_node.items():
            if morphs and poses[0].morphs:
                add_channel(node, "weights",
                            [pose.morphs.get(name, 0.0) for pose in poses for name in morphs])
        self.append("animations", animation)


def encode(figure: Figure, extensions: Json | None = None) -> bytes:
    writer = _Writer(figure)
    if extensions:
        writer.root |= {"extensionsUsed": list(extensions), "extensions": extensions}
    writer.add_skeleton()
    for mesh in figure.meshes:
        writer.add_mesh(mesh)
    for clip in figure.clips:
        writer.add_clip(clip)
    writer.append("buffers", {"byteLength": len(writer.data)})
    text = json.dumps(writer.root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(writer.data), b"BIN") + writer.data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _contents(model: bytes) -> tuple[str, Floats]:
    """The JSON without its fractions; and those, followed by all that the accessors hold."""
    size = struct.unpack_from("<I", model, 12)[0]
    fractions: list[float] = []
    root = json.loads(model[20:20 + size], parse_float=lambda text: fractions.append(float(text)))
    arrays = [np.array(fractions)]
    for accessor in root["accessors"]:
        view = root["bufferViews"][accessor["bufferView"]]
        start = 28 + size + view["byteOffset"]
        arrays.append(np.frombuffer(model[start:start + view["byteLength"]],
                                    NUMBER_TYPES[accessor["componentType"]]))
    return json.dumps(root), np.concatenate(arrays)


def nearly_equal(first: bytes, second: bytes) -> bool:
    """Whether two of our files differ by no more than another machine's rounding."""
    try:
        (layout, numbers), (other_layout, others) = _contents(first), _contents(second)
        return layout == other_layout and math.isclose(np.abs(numbers - others).max(), 0.0,
                                                       abs_tol=1e-5)
    except (struct.error, ValueError, KeyError):
        return False
