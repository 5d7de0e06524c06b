"""Outfits for Belle. Each has a copy of the bones that it hangs from, and chains of its own."""
import numpy as np

from . import belle
from .belle_clothes import CREAM, GOLD, ROSE, WINE
from .figure import Figure, Mesh, Surface
from .maths import SIDES, Floats, mix, smoothstep
from .tubes import Tube, ring_triangles


def twintails() -> Figure:
    """Two tails with bows. Of her skeleton it has only the head."""
    def paint(along: Floats, _: Floats) -> Floats:
        return mix(belle.HAIR, belle.HAIR_TIPS, smoothstep(0.35, 0.95, along))

    figure = Figure("Twintails")
    figure.add_bone("Head", None, (0.0, 1.37, 0.0))
    surfaces = []
    for letter, side in SIDES:
        path = np.array([(side * x, y, z) for x, y, z in (
            (0.09, 1.56, -0.03), (0.165, 1.565, -0.045), (0.205, 1.48, -0.06), (0.21, 1.38, -0.08),
            (0.2, 1.28, -0.1), (0.2, 1.18, -0.11), (0.215, 1.09, -0.11))])
        bones = figure.add_chain(f"Tail{letter}", "Head", list(path))
        spread = np.sin(np.linspace(0.0, 2.4, len(path)))[:, None]
        for shift, radius in (((0.0, 0.0, 0.0), 0.036), ((side * 0.022, 0.012, 0.024), 0.022),
                              ((side * 0.016, 0.022, -0.028), 0.024)):
            lock = Tube(list(path + spread * shift),
                        [radius * size for size in (0.45, 0.8, 1.0, 1.0, 0.8, 0.55, 0.12)],
                        rings=18, sides=8)
            surfaces.append(lock.surface(bones[:-1], paint, "Head"))
        surfaces += _bow(np.array([side * 0.103, 1.568, -0.018]), side)
    figure.meshes = [Mesh("Twintails", surfaces, roughness=0.5)]
    return figure


def _bow(knot: Floats, side: float) -> list[Surface]:
    wings = [Tube([knot, knot + reach], (0.006, 0.016, 0.024, 0.02), rings=7, sides=8, flatness=0.5)
             for reach in (np.array([-side * 0.03, 0.058, 0.012]),
                           np.array([side * 0.036, -0.05, 0.024]))]
    bead = Tube([knot + [0.0, -0.012, 0.01], knot + [0.0, 0.012, 0.01]], (0.012, 0.012), rings=5,
                sides=8)
    return [*(wing.surface(["Head"], lambda along, _: mix(WINE, ROSE, along)) for wing in wings),
            bead.surface(["Head"], lambda *_: GOLD)]


def scarf() -> Figure:
    """Twice round the neck, with both ends down the front."""
    def paint(along: Floats, _: Floats) -> Floats:
        return mix(GOLD, CREAM, smoothstep(0.3, 0.5, np.cos(7.0 * np.pi * along)) * (along > 0.45))

    figure = Figure("Scarf")
    figure.add_bone("Chest", None, (0.0, 1.12, 0.0))
    figure.add_bone("Neck", "Chest", (0.0, 1.31, 0.0))
    surfaces = [_coil("Chest", 1.308, 0.056, 0.022), _coil("Neck", 1.336, 0.046, 0.018)]
    for (letter, side), length in zip(SIDES, (0.36, 0.27)):
        path = [(side * (0.026 + 0.1 * drop), 1.31 - drop,
                 0.064 + 0.048 * float(smoothstep(0.0, 0.1, drop)) + 0.08 * drop)
                for drop in np.linspace(0.0, length, 6)]
        bones = figure.add_chain(f"Scarf{letter}", "Chest", path)
        end = Tube(path, (0.02, 0.03, 0.034, 0.036, 0.04), rings=28, sides=8, flatness=0.22)
        surfaces.append(end.surface(bones[:-1], paint, "Chest"))
    figure.meshes = [Mesh("Scarf", surfaces)]
    return figure


def _coil(bone: str, height: float, radius: float, thickness: float) -> Surface:
    """A ring that sags at the front."""
    rings, sides = 9, 20
    turn = np.repeat(np.linspace(-np.pi, np.pi, rings), sides)
    angle = np.tile(np.linspace(0.0, 2.0 * np.pi, sides, endpoint=False), rings)
    out = radius + thickness * np.cos(turn)
    points = np.column_stack([out * np.sin(angle),
                              height + thickness * np.sin(turn) - 0.008 * np.cos(angle),
                              out * np.cos(angle)])
    return Surface(points, ring_triangles(rings, sides), GOLD, {bone: np.ones(len(turn))})
