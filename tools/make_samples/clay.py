"""Rounded shapes blended into one skin, and meshed evenly."""
import itertools
from dataclasses import dataclass
from typing import Callable

import numpy as np

from .figure import Surface
from .maths import Floats, Indices, Vector, length, unit

Distance = Callable[[Floats], Floats]  # From points to a surface; below 0 inside.


def ellipsoid(center: Vector, radii: Vector) -> Distance:
    def distance(points: Floats) -> Floats:
        scaled = (points - np.array(center)) / np.array(radii)
        size = np.maximum(length(scaled), 1e-9)
        return np.asarray(size * (size - 1.0) / np.maximum(length(scaled / np.array(radii)), 1e-9))
    return distance


def limb(start: Vector, end: Vector, start_radius: float, end_radius: float) -> Distance:
    def distance(points: Floats) -> Floats:
        axis = np.array(end) - np.array(start)
        offsets = points - np.array(start)
        along = np.clip(offsets @ axis / (axis @ axis), 0.0, 1.0)
        radius = start_radius + (end_radius - start_radius) * along
        return np.asarray(length(offsets - along[..., None] * axis) - radius)
    return distance


@dataclass
class Lump:
    bone: str
    shape: Distance
    blend: float = 0.03  # The width of the fillet that joins it to the lumps before; m.
    reach: float = 0.012  # Its bone's weight falls by e over this distance; m.


@dataclass
class Clay:
    lumps: list[Lump]

    def distance(self, points: Floats) -> Floats:
        whole = self.lumps[0].shape(points)
        for lump in self.lumps[1:]:
            part = lump.shape(points)
            overlap = np.maximum(1.0 - np.abs(whole - part) / lump.blend, 0.0)
            whole = np.minimum(whole, part) - overlap ** 3 * lump.blend / 6.0
        return whole

    def front(self, xy: Floats) -> Floats:
        """The points of the skin that are seen from +Z at the given X and Y."""
        points = np.column_stack([xy, np.full(len(xy), 0.5)])
        for _ in range(60):
            points[:, 2] -= 0.8 * self.distance(points)
        return points

    def surface(self, low: Vector, high: Vector, cell: float, color: Floats) -> Surface:
        """Meshes the box from `low` to `high`, with edges about `cell` long."""
        points, quads = _surface_net(self.distance, np.array(low), np.array(high), cell)
        for _ in range(6):
            points = self._project(_smooth(points, quads))
        return Surface(points, _split(points, quads), color, self._weights(points, quads))

    def _weights(self, points: Floats, quads: Indices) -> dict[str, Floats]:
        """By nearness to each bone's lumps, then spread so that joints fold softly."""
        weights: dict[str, Floats] = {}
        for lump in self.lumps:
            weight = np.exp(-lump.shape(points) / lump.reach)
            weights[lump.bone] = np.maximum(weights.get(lump.bone, weight), weight)
        table = np.column_stack(list(weights.values()))
        table /= table.sum(axis=1, keepdims=True)
        for _ in range(5):
            table = _smooth(table, quads)
        return dict(zip(weights, table.T))

    def _project(self, points: Floats) -> Floats:
        for _ in range(3):
            slope = np.stack([self.distance(points + step) - self.distance(points - step)
                              for step in np.eye(3) * 1e-4], axis=-1)
            points = points - unit(slope) * self.distance(points)[:, None]
        return points


def _surface_net(distance: Distance, low: Floats, high: Floats,
                 cell: float) -> tuple[Floats, Indices]:
    """A vertex in each cell that the skin crosses, and a quad round each edge that it cuts."""
    first = np.floor(low / cell)  # A grid plane at X = 0 keeps a symmetrical figure so.
    counts = (np.ceil(high / cell) - first + 1).astype(int)
    corners = (np.moveaxis(np.indices(tuple(counts)), 0, -1) + first) * cell
    inside = distance(corners) < 1e-7  # Not 0, which round sizes would hit exactly.
    rings = []
    for axis, sign in itertools.product(range(3), (1, -1)):
        edges = np.argwhere(np.diff(inside.astype(int), axis=axis) == -sign)
        u, v = np.roll(np.eye(3, dtype=int), -axis, axis=0)[1:]
        rings.append(edges[:, None] - np.array([u + v, v, 0 * u, u])[::sign])
    cells, quads = np.unique(np.concatenate(rings).reshape(-1, 3), axis=0, return_inverse=True)
    return (cells + first + 0.5) * cell, quads.reshape(-1, 4)


def _smooth(values: Floats, quads: Indices) -> Floats:
    """Gives each vertex the mean of the quads that touch it."""
    sums = np.zeros_like(values)
    np.add.at(sums, quads, values[quads].mean(axis=1, keepdims=True))
    return np.asarray(sums / np.bincount(quads.ravel())[:, None])


def _split(points: Floats, quads: Indices) -> Indices:
    """Cuts each quad along its shorter diagonal. The margin keeps ties safe from rounding."""
    a, b, c, d = (points[quads[:, corner]] for corner in range(4))
    turned = np.where((length(a - c) > 1.01 * length(b - d))[:, None],
                      np.roll(quads, 1, axis=1), quads)
    return np.concatenate([turned[:, [0, 1, 2]], turned[:, [0, 2, 3]]])
