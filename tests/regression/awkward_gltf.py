"""Writes a small glTF file with every oddity that baking must carry along."""
import base64
import json
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from gltf_player import NUMBER_TYPES, WIDTHS
from running import Json

FLOAT, UNSIGNED_SHORT = 5126, 5123
SIDE = 5  # Vertices along a sheet's edge.


def one_pixel_png(red: int, green: int = 0, blue: int = 0) -> bytes:
    chunks = ((b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)),
              (b"IDAT", zlib.compress(bytes([0, red, green, blue]))), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks)


def data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


class _Arrays:
    """Accessors, which go to two buffers by turns."""

    def __init__(self) -> None:
        self.buffers = [bytearray(), bytearray()]
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, values: Any, code: int = FLOAT) -> int:
        rows = np.array(values).reshape(len(values), -1).astype(NUMBER_TYPES[code])
        index = len(self.views)
        buffer = self.buffers[index % 2]
        buffer += bytes(-len(buffer) % 4)
        self.views.append({"buffer": index % 2, "byteOffset": len(buffer),
                           "byteLength": rows.nbytes})
        buffer += rows.tobytes()
        kind = next(name for name, width in WIDTHS.items() if width == rows.shape[1])
        self.accessors.append({"bufferView": index, "componentType": code, "count": len(rows),
                               "type": kind, "min": rows.min(axis=0).tolist(),
                               "max": rows.max(axis=0).tolist()})
        return index

    def sheet(self, left: float, material: int, indexed: bool = True,
              skinned: bool = False) -> Json:
        """A square of 0.4 m that hangs from y = 1, with one morph target."""
        u, v = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, SIDE)] * 2))
        corners = np.array([SIDE * row + column + np.array([0, SIDE, 1, 1, SIDE, SIDE + 1])
                            for row in range(SIDE - 1) for column in range(SIDE - 1)]).ravel()
        if not indexed:
            u, v = u[corners], v[corners]
        ones = np.ones((len(u), 1))
        attributes = {"POSITION": self.add(np.c_[left + 0.4 * u, 1 - 0.4 * v, 0 * u]),
                      "NORMAL": self.add(ones * [0, 0, 1]),
                      "TANGENT": self.add(ones * [1, 0, 0, 1]),
                      "TEXCOORD_0": self.add(np.c_[u, v]), "TEXCOORD_1": self.add(np.c_[v, u] / 2)}
        if skinned:
            attributes |= {"JOINTS_0": self.add(ones * [0, 1, 2, 3], UNSIGNED_SHORT),
                           "WEIGHTS_0": self.add(np.c_[u / 4, (1 - u) / 4, ones / 8, ones / 8]),
                           "JOINTS_1": self.add(ones * [4, 5, 0, 0], UNSIGNED_SHORT),
                           "WEIGHTS_1": self.add(ones * [0.25, 0.25, 0, 0])}
        return {"attributes": attributes, "material": material,
                "targets": [{"POSITION": self.add(np.c_[0 * u, 0 * u, 0.05 * v])}]
                } | ({"indices": self.add(corners, UNSIGNED_SHORT)} if indexed else {})


def write_awkward_gltf(folder: Path) -> Path:
    """Two nodes share the mesh Flag. Skin has two primitives and six joints to a vertex."""
    arrays = _Arrays()
    times = arrays.add([0, 0.5, 1])
    lifted = np.eye(4)
    lifted[3, 1] = 1
    root: Json = {
        "asset": {"version": "2.0", "copyright": "Nobody"}, "scene": 1,
        "scenes": [{"nodes": [9]}, {"nodes": [0, 7, 8, 9]}],
        "nodes": [
            {"name": "Top", "children": [1, 4]},
            {"name": "Left", "matrix": lifted.ravel().tolist(), "children": [2]},
            {"name": "Link", "matrix": lifted.ravel().tolist(), "children": [3]},
            {"name": "Tip", "translation": [0.2, 0, 0], "extras": {"note": "<b>kept</b>"}},
            {"name": "Right", "children": [5]},
            {"name": "Link", "translation": [0.1, 0, 0], "children": [6]},
            {"translation": [0.1, 0, 0]},
            {"name": "Skinned", "mesh": 0, "skin": 0, "weights": [0.25]},
            {"name": "Flying", "mesh": 1, "matrix": lifted.ravel().tolist()},
            {"name": "Still", "mesh": 1, "translation": [2, 0, 0]}],
        "skins": [{"joints": [0, 1, 2, 3, 4, 5],
                   "inverseBindMatrices": arrays.add([np.eye(4)] * 6)}],
        "meshes": [{"name": "Skin", "weights": [0.5], "extras": {"targetNames": ["puff"]},
                    "primitives": [arrays.sheet(-1, 0, skinned=True),
                                   arrays.sheet(0, 1, skinned=True)]},
                   {"name": "Flag", "primitives": [arrays.sheet(1, 0, indexed=False)]}],
        "materials": [
            {"name": "first", "normalTexture": {"index": 0, "texCoord": 1}},
            {"name": "second", "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}}],
        "textures": [{"source": 0}, {"source": 1}],
        "images": [{"uri": "a%20picture.png"}, {"uri": data_uri("image/png", one_pixel_png(2))}],
        "animations": [{"name": "wave", "samplers": [
            {"input": times, "output": arrays.add([[0, 0, 0], [0, 0.1, 0.4], [0, 0, 0]])},
            {"input": times, "output": arrays.add([0, 0, 1, 0, 1, 0, -1, 0, 0]),
             "interpolation": "CUBICSPLINE"}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}},
                         *({"sampler": 1, "target": {"node": node, "path": "weights"}}
                           for node in (7, 8, 9))]}],
        "extensionsUsed": ["VRM", "TEST_unknown"],
        "extensions": {"TEST_unknown": {"node": 3, "share": 0.1}, "VRM": {
            "materialProperties": [{"name": name, "floatProperties": {"_CullMode": 2}}
                                   for name in ("first", "second")],
            "blendShapeMaster": {"blendShapeGroups": [
                {"name": "Joy", "binds": [{"mesh": 1, "index": 0, "weight": 100}]}]}}}}
    outside, inside = arrays.buffers
    root |= {"bufferViews": arrays.views, "accessors": arrays.accessors, "buffers": [
        {"uri": "awkward.bin", "byteLength": len(outside)},
        {"uri": data_uri("application/octet-stream", inside), "byteLength": len(inside)}]}
    (folder / "awkward.bin").write_bytes(outside)
    (folder / "a picture.png").write_bytes(one_pixel_png(1))
    (folder / "awkward.gltf").write_text(json.dumps(root))
    return folder / "awkward.gltf"
