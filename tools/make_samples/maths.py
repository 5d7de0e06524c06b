"""Vectors, quaternions (x, y, z, w) and colours, as NumPy arrays."""
from typing import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Vector = Sequence[float] | Floats

SIDES = (("L", 1.0), ("R", -1.0))  # A figure faces +Z, so its left is +X.


def length(vectors: Floats) -> Floats:
    return np.asarray(np.linalg.norm(vectors, axis=-1))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(length(vectors), 1e-30)[..., None])


def smoothstep(start: float, end: float, x: Floats | float) -> Floats:
    """0 at `start` and 1 at `end`, which may be the lower."""
    t = np.clip((np.asarray(x) - start) / (end - start), 0.0, 1.0)
    return np.asarray(t * t * (3.0 - 2.0 * t))


def mix(first: Floats, second: Floats, share: Floats) -> Floats:
    return first + (second - first) * share[..., None]


def spline(points: Sequence[Vector], along: Floats) -> Floats:
    """A Catmull-Rom curve through the points, with `along` from 0 to 1."""
    knots = np.array(points)
    knots = np.vstack([2 * knots[0] - knots[1], knots, 2 * knots[-1] - knots[-2]])
    place = along * (len(points) - 1)
    span = np.minimum(place.astype(int), len(points) - 2)
    t = (place - span)[:, None]
    a, b, c, d = (knots[span + step] for step in range(4))
    return np.asarray(b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d
                                            + t * (3 * (b - c) + d - a))) / 2)


def color(code: str) -> Floats:
    """An sRGB code such as "ffb070", as linear light."""
    coded = np.array(list(bytes.fromhex(code))) / 255.0
    return np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)


def multiply(outer: Floats, inner: Floats) -> Floats:
    axis = outer[3] * inner[:3] + inner[3] * outer[:3] + np.cross(outer[:3], inner[:3])
    return np.append(axis, outer[3] * inner[3] - outer[:3] @ inner[:3])


def inverse(rotation: Floats) -> Floats:
    return np.append(-rotation[:3], rotation[3])


def rotate(rotation: Floats, vector: Floats) -> Floats:
    return multiply(multiply(rotation, np.append(vector, 0.0)), inverse(rotation))[:3]


def turn(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Floats:
    """Degrees about X, then Y, then Z, on fixed axes."""
    rotation = np.array([0.0, 0.0, 0.0, 1.0])
    for axis, half in zip(np.eye(3), np.radians([x, y, z]) / 2):
        rotation = multiply(np.append(axis * np.sin(half), np.cos(half)), rotation)
    return rotation


def shortest_turn(start: Floats, end: Floats) -> Floats:
    start, end = unit(start), unit(end)
    return unit(np.append(np.cross(start, end), 1.0 + start @ end))
