"""Eyes, mouths and blushes, laid on the front of a clay head."""
from dataclasses import dataclass
from typing import Callable

import numpy as np

from .clay import Clay
from .figure import Surface
from .maths import SIDES, Floats, Vector, color, length, mix, smoothstep
from .tubes import fan_triangles, ring_triangles

INK = color("2b1830")
Outline = Callable[[Floats, Floats], tuple[Floats, Floats]]  # From the unit disc to X and Y.


def blush(skin: Surface, center: Vector, radius: float) -> None:
    for _, side in SIDES:
        away = length(skin.positions - np.array(center) * np.array([side, 1.0, 1.0]))
        skin.colors = mix(skin.colors, color("ff7f8e"),
                          0.85 * smoothstep(radius, 0.25 * radius, away))


@dataclass
class Face:
    head: Clay
    bone: str

    def patch(self, outline: Outline, paint: Callable[[Floats, Floats], Floats], *, dome: float,
              lift: float = 0.001, rings: int = 3, sides: int = 20) -> Surface:
        """A disc on the skin: its rim stands `lift` above it, and its middle `dome` more."""
        radii = np.sin(np.linspace(0.0, np.pi / 2, rings + 1)[1:])[::-1, None]
        angles = np.linspace(0.0, 2.0 * np.pi, sides, endpoint=False)
        u, v = np.append(radii * np.cos(angles), 0.0), np.append(radii * np.sin(angles), 0.0)
        positions = self.head.front(np.column_stack(outline(u, v)))
        positions[:, 2] += lift + dome * (1.0 - u * u - v * v)
        triangles = np.vstack([ring_triangles(rings, sides),
                               fan_triangles(rings * sides, (rings - 1) * sides, sides)])
        return Surface(positions, triangles, paint(u, v), {self.bone: np.ones(len(u))})

    def oval(self, x: float, y: float, width: float, height: float, tint: Floats, *,
             dome: float = 0.001, lift: float = 0.001, arch: float = 0.0) -> Surface:
        """`width` and `height` are halves; `arch` raises the middle above the ends."""
        return self.patch(lambda u, v: (x + width * u, y + height * v - arch * u * u),
                          lambda u, v: tint, dome=dome, lift=lift, rings=2)

    def eyes(self, x: float, y: float, size: float, iris: Floats) -> list[Surface]:
        """Two glossy eyes `size` in half-height, which the morph "blink" shuts."""
        def paint(u: Floats, v: Floats) -> Floats:
            glow = smoothstep(0.55, 0.8, np.hypot(u, v - 0.2)) * smoothstep(0.25, -0.6, v)
            return mix(INK, iris, glow * smoothstep(0.98, 0.84, np.hypot(u, v)))

        def eye(middle: float, height: float, arch: float, dome: float) -> Surface:
            return self.patch(
                lambda u, v: (middle + 0.8 * size * u, y + size * (height * v - arch * u * u)),
                paint, dome=dome * size, rings=7, sides=24)

        surfaces = []
        for _, side in SIDES:
            ball = eye(side * x, 1.0, 0.0, 0.14)
            ball.morphs["blink"] = eye(side * x, 0.13, 0.4, 0.03).positions - ball.positions
            surfaces.append(ball)
            for right, up, radius in ((-0.22, 0.38, 0.29), (0.3, -0.32, 0.13)):
                spot = (side * x + right * size, y + up * size, radius * size, radius * size)
                glint = self.oval(*spot, color("ffffff"), lift=0.001 + 0.14 * size)
                sunk = self.oval(spot[0], y, 0.001, 0.001, INK, lift=-0.2 * size)
                glint.morphs["blink"] = sunk.positions - glint.positions
                surfaces.append(glint)
        return surfaces

    def smile(self, y: float, width: float) -> Surface:
        """A small open mouth with a tongue, which the morph "grin" widens."""
        def mouth(half_width: float, drop: float) -> Surface:
            return self.patch(
                lambda u, v: (half_width * u, y + half_width * (0.3 * u * u + 0.04 * v)
                              + drop * np.minimum(v, 0.0) + 0.1 * drop * np.maximum(v, 0.0)),
                lambda u, v: mix(color("5a1c34"), color("ff8296"),
                                 smoothstep(0.62, 0.45, np.hypot(0.8 * u, v + 0.85))),
                dome=0.001, lift=0.0015, rings=6, sides=24)

        surface = mouth(width, 0.8 * width)
        surface.morphs["grin"] = mouth(1.3 * width, 1.3 * width).positions - surface.positions
        return surface
