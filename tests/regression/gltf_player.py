"""Plays a GLB file as the glTF specification says, sharing no code with Flounce."""
import json
import struct
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from running import Floats, Json

NUMBER_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def rotation_matrix(quaternion: Floats) -> Floats:
    x, y, z, w = quaternion / np.linalg.norm(quaternion)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + 2 * w * cross + 2 * cross @ cross)


class Glb:
    def __init__(self, file: Path) -> None:
        data = file.read_bytes()
        size = struct.unpack_from("<I", data, 12)[0]
        self.root: Json = json.loads(data[20:20 + size])
        self.binary = data[28 + size:]
        self.nodes: list[Json] = self.root["nodes"]
        self.parents = {child: index for index, node in enumerate(self.nodes)
                        for child in node.get("children", [])}
        self._accessors: dict[int, Floats] = {}

    def view(self, index: int) -> bytes:
        view = self.root["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0):][:view["byteLength"]]

    def _elements(self, holder: Json, component: int, count: int, width: int) -> Floats:
        kind = np.dtype(NUMBER_TYPES[component])
        view = self.root["bufferViews"][holder["bufferView"]]
        start = view.get("byteOffset", 0) + holder.get("byteOffset", 0)
        strides = (view.get("byteStride", width * kind.itemsize), kind.itemsize)
        return np.ndarray((count, width), kind, self.binary, start, strides).astype(float)

    def accessor(self, index: int) -> Floats:
        if index not in self._accessors:
            entry = self.root["accessors"][index]
            component, count, width = entry["componentType"], entry["count"], WIDTHS[entry["type"]]
            values = (self._elements(entry, component, count, width) if "bufferView" in entry
                      else np.zeros((count, width)))
            if sparse := entry.get("sparse"):
                places = self._elements(sparse["indices"], sparse["indices"]["componentType"],
                                        sparse["count"], 1)
                values[places[:, 0].astype(int)] = self._elements(sparse["values"], component,
                                                                  sparse["count"], width)
            if entry.get("normalized"):
                values = np.maximum(values / np.iinfo(NUMBER_TYPES[component]).max, -1)
            self._accessors[index] = values
        return self._accessors[index]

    def path(self, node: int) -> str:
        name: str = self.nodes[node].get("name", f"nodes[{node}]")
        return f"{self.path(self.parents[node]) if node in self.parents else ''}/{name}"

    def find(self, name: str, but: Iterable[int] = ()) -> int:
        """The one node whose path ends so."""
        (node,) = {node for node in range(len(self.nodes))
                   if self.path(node).endswith("/" + name)} - set(but)
        return node

    def animation(self, name: str) -> Json:
        (found,) = (each for each in self.root["animations"] if each.get("name") == name)
        return dict(found)

    def key_times(self, name: str) -> Floats:
        return max((self.accessor(sampler["input"])[:, 0]
                    for sampler in self.animation(name)["samplers"]), key=len)

    def sample(self, sampler: Json, time: float) -> Floats:
        """Rotations are blended straight, which is as good as a slerp at or near a key."""
        times = self.accessor(sampler["input"])[:, 0]
        mode = sampler.get("interpolation", "LINEAR")
        keys = self.accessor(sampler["output"]).reshape(
            len(times), 3 if mode == "CUBICSPLINE" else 1, -1)
        place = float(np.interp(time, times, np.arange(len(times))))
        first, second = int(place), min(int(place) + 1, len(times) - 1)
        t = 0.0 if mode == "STEP" else place - first
        if mode != "CUBICSPLINE":
            return np.asarray(keys[first, 0] * (1 - t) + keys[second, 0] * t)
        ease, span = t * t * (3 - 2 * t), times[second] - times[first]
        return np.asarray(keys[first, 1] * (1 - ease) + keys[second, 1] * ease + span * t * (1 - t)
                          * (keys[first, 2] * (1 - t) - keys[second, 0] * t))


class Pose:
    """A file at one moment of one animation."""

    def __init__(self, glb: Glb, name: str, time: float) -> None:
        self.glb = glb
        self.nodes = [dict(node) for node in glb.nodes]
        animation = glb.animation(name)
        for channel in animation["channels"]:
            self.nodes[channel["target"]["node"]][channel["target"]["path"]] = glb.sample(
                animation["samplers"][channel["sampler"]], time)
        self._matrices: dict[int, Floats] = {}

    def matrix(self, index: int) -> Floats:
        """From the node to the world."""
        if index not in self._matrices:
            node = self.nodes[index]
            local = np.array(node.get("matrix", np.eye(4)), float).reshape(4, 4).T
            if "matrix" not in node:
                local[:3, :3] = (rotation_matrix(np.array(node.get("rotation", [0, 0, 0, 1.0])))
                                 * node.get("scale", 1.0))
                local[:3, 3] = node.get("translation", 0.0)
            parent = self.glb.parents.get(index)
            self._matrices[index] = local if parent is None else self.matrix(parent) @ local
        return self._matrices[index]

    def _skinning(self, index: int, attributes: Json) -> Floats:
        if "skin" not in self.nodes[index]:
            return self.matrix(index)
        skin = self.glb.root["skins"][self.nodes[index]["skin"]]
        binds = self.glb.accessor(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        palette = np.array([self.matrix(joint) for joint in skin["joints"]]) @ binds
        joints, weights = (np.hstack([self.glb.accessor(attributes[name])
                                      for name in sorted(attributes) if name.startswith(kind)])
                           for kind in ("JOINTS_", "WEIGHTS_"))
        return np.asarray(np.einsum("vi,vijk->vjk", weights, palette[joints.astype(int)]))

    def _corners(self, index: int, primitive: Json, attribute: str) -> Floats:
        node = self.nodes[index]
        values = self.glb.accessor(primitive["attributes"][attribute]).copy()
        weights = node.get("weights", self.glb.root["meshes"][node["mesh"]].get("weights", []))
        for weight, target in zip(weights, primitive.get("targets", [])):
            if weight != 0 and attribute in target:
                values += weight * self.glb.accessor(target[attribute])
        matrix = self._skinning(index, primitive["attributes"])
        moved = (matrix[..., :3, :3] @ values[..., None])[..., 0]
        moved += matrix[..., :3, 3] if attribute == "POSITION" else 0.0
        order = (self.glb.accessor(primitive["indices"])[:, 0].astype(int)
                 if "indices" in primitive else np.arange(len(moved)))
        return np.asarray(moved[order].reshape(-1, 3, 3))

    def triangles(self, mesh: str, attribute: str = "POSITION") -> Floats:
        """In the world, each corner of each triangle of every mesh that has the name."""
        meshes = self.glb.root["meshes"]
        return np.concatenate([
            self._corners(index, primitive, attribute) for index, node in enumerate(self.nodes)
            if "mesh" in node and meshes[node["mesh"]].get("name") == mesh
            for primitive in meshes[node["mesh"]]["primitives"]])
