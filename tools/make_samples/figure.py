"""A skinned, animated figure as plain data."""
from dataclasses import dataclass, field
from typing import Callable, Sequence

import numpy as np

from .maths import Floats, Indices, Vector, unit


@dataclass
class Bone:
    parent: str | None
    position: Floats  # In the model's axes. At rest no bone is turned.


@dataclass
class Surface:
    positions: Floats
    triangles: Indices
    colors: Floats  # Linear RGB, for each vertex or for all.
    weights: dict[str, Floats]  # By bone; they need not add up to 1.
    morphs: dict[str, Floats] = field(default_factory=dict)  # Offsets, by name.

    def normals(self) -> Floats:
        a, b, c = (self.positions[self.triangles[:, corner]] for corner in range(3))
        sums = np.zeros_like(self.positions)
        np.add.at(sums, self.triangles, np.cross(b - a, c - a)[:, None])
        return unit(sums)


@dataclass
class Mesh:
    name: str
    surfaces: list[Surface]
    roughness: float = 0.85


@dataclass
class Pose:
    rotations: dict[str, Floats] = field(default_factory=dict)
    shifts: dict[str, Floats] = field(default_factory=dict)  # From the place at rest.
    morphs: dict[str, float] = field(default_factory=dict)


@dataclass
class Clip:
    name: str
    seconds: float
    pose_at: Callable[[float], Pose]  # Of the phase, from 0 to 1, which then repeats.


@dataclass
class Figure:
    name: str
    bones: dict[str, Bone] = field(default_factory=dict)
    meshes: list[Mesh] = field(default_factory=list)
    clips: list[Clip] = field(default_factory=list)

    def add_bone(self, name: str, parent: str | None, position: Vector) -> None:
        self.bones[name] = Bone(parent, np.array(position, dtype=float))

    def add_chain(self, stem: str, parent: str, points: Sequence[Vector]) -> list[str]:
        """Adds stem1, stem2 and so on, each below the last, and gives their names."""
        names = [f"{stem}{number + 1}" for number in range(len(points))]
        for name, above, point in zip(names, [parent, *names], points):
            self.add_bone(name, above, point)
        return names

    def offset(self, name: str) -> Floats:
        """Where a bone rests in its parent."""
        bone = self.bones[name]
        return bone.position - self.bones[bone.parent].position if bone.parent else bone.position
