"""Ears, tails, hats and strings: a profile swept along a curve."""
from dataclasses import dataclass
from typing import Callable, Sequence

import numpy as np

from .figure import Surface
from .maths import Floats, Indices, Vector, spline, unit


def ring_triangles(rings: int, sides: int) -> Indices:
    """Joins each ring of vertices to the next."""
    grid = np.arange(rings * sides).reshape(rings, sides)
    onward = np.roll(grid, -1, axis=1)
    quads = np.stack([grid[:-1], onward[:-1], onward[1:], grid[1:]], axis=-1).reshape(-1, 4)
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def fan_triangles(hub: int, first: int, sides: int) -> Indices:
    ring = first + np.arange(sides)
    return np.column_stack([np.full(sides, hub), ring, np.roll(ring, -1)])


@dataclass
class Tube:
    path: Sequence[Vector]
    radii: Sequence[float]  # Spread evenly along the path; both ends are then rounded shut.
    rings: int = 24
    sides: int = 12
    facing: Vector = (0.0, 0.0, 1.0)  # The front, which the path must not run along.
    flatness: float = 1.0  # Depth over width.
    hollow: float = 0.0  # How far the front is scooped, in radii.

    def surface(self, bones: Sequence[str], paint: Callable[[Floats, Floats], Floats],
                base: str | None = None) -> Surface:
        """Each bone takes an equal length, and `base` holds the very start.

        `paint` is given the share of the way along, and the cosine of the angle from the front.
        """
        even = np.linspace(0.0, 1.0, self.rings + 2)
        along = 0.4 * even + 0.3 * (1.0 - np.cos(np.pi * even))  # Closer rings at the ends.
        centers = spline(self.path, along)
        tangents = unit(np.gradient(centers, along, axis=0))
        across = unit(np.cross(tangents, np.array(self.facing)))
        front = np.cross(across, tangents)
        radius = spline([[size] for size in self.radii], along)
        radius *= np.sqrt(1.0 - np.abs(2.0 * along[:, None] - 1.0) ** 12)

        angles = np.linspace(0.0, 2.0 * np.pi, self.sides, endpoint=False)
        cosine = np.cos(angles)
        depth = self.flatness * cosine - self.hollow * np.maximum(cosine, 0.0) ** 3
        points = centers[:, None] + radius[:, None] * (
            front[:, None] * depth[:, None] + across[:, None] * np.sin(angles)[:, None])

        count = self.rings * self.sides
        positions = np.vstack([points[1:-1].reshape(-1, 3), centers[[0, -1]]])
        shares = np.append(np.repeat(along[1:-1], self.sides), [0.0, 1.0])
        triangles = np.vstack([ring_triangles(self.rings, self.sides),
                               fan_triangles(count, 0, self.sides)[:, ::-1],
                               fan_triangles(count + 1, count - self.sides, self.sides)])
        colors = paint(shares, np.append(np.tile(cosine, self.rings), [0.0, 0.0]))
        return Surface(positions, triangles, colors, _chain_weights(shares, bones, base))


def _chain_weights(shares: Floats, bones: Sequence[str], base: str | None) -> dict[str, Floats]:
    """A bell over each bone's length, so that the tube bends in a curve."""
    place = shares * len(bones) - 0.5
    named = dict(enumerate(bones)) | ({-1: base} if base else {})
    return {bone: np.exp(-2.0 * (place - index) ** 2) for index, bone in named.items()}
