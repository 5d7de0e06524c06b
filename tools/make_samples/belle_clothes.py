"""Belle's skirt and coat. They have what real garments have: linings, pleats, trims and buttons."""
from dataclasses import dataclass
from typing import Sequence

import numpy as np

from .clay import Clay, Lump, ellipsoid
from .figure import Figure, Surface
from .maths import SIDES, Floats, Indices, Vector, color, mix, smoothstep, spline
from .tubes import ring_triangles

COAT = color("1f7f8c")
COAT_LINING = color("f2c14e")
CREAM = color("fff6e6")
ROSE = color("e86a7c")
WINE = color("9c2f4f")
GOLD = color("f5c04a")

ARM_HEIGHT = 1.265


@dataclass
class Drape:
    """A sheet that hangs round the hips from ribs of bones."""
    stem: str
    profile: Sequence[Vector]  # Each joint of a rib: its distance from the middle, and its height.
    start: float  # Degrees round from the front, by the left.
    end: float
    ribs: int
    slit: float | None = None  # It goes right round, and is sewn this far down; else it is open.

    def rib_places(self) -> Floats:
        """A slit lies between two ribs."""
        if self.slit is None:
            return np.linspace(0.0, 1.0, self.ribs)
        return (np.arange(self.ribs) + 0.5) / self.ribs

    def points(self, down: Floats, around: Floats, lift: Floats | float = 0.0) -> Floats:
        """`down` and `around` run from 0 to 1. The waist is oval, and the hem round."""
        radius, y = spline(self.profile, down).T
        angle = np.radians(self.start + (self.end - self.start) * around)
        depth = 0.8 + 0.2 * smoothstep(1.0, 0.4, y)
        return np.column_stack([(radius + lift) * np.sin(angle), y,
                                (depth * radius + lift) * np.cos(angle)])

    def bone(self, rib: int, link: int) -> str:
        return f"{self.stem}{chr(ord('A') + rib)}{link + 1}"

    def add_bones(self, figure: Figure) -> None:
        down = np.linspace(0.0, 1.0, len(self.profile))
        for rib, around in enumerate(self.rib_places()):
            figure.add_chain(self.bone(rib, 0)[:-1], "Hips",
                             list(self.points(down, np.full(len(down), around))))

    def weights(self, down: Floats, around: Floats) -> dict[str, Floats]:
        links = len(self.profile) - 1
        held = smoothstep(0.3, 0.0, down * links)
        place = np.clip(down * links - 0.5, 0, links - 1)
        weights = {"Hips": held}
        ribs = self.rib_places()
        sewn = (np.zeros_like(down) if self.slit is None
                else smoothstep(self.slit + 0.25, self.slit, down))
        for rib, own in enumerate(np.eye(self.ribs)):
            beside = (np.interp(around, ribs, own, period=1.0) * sewn
                      + np.interp(around, ribs, own) * (1.0 - sewn))
            for link in range(links):
                weights[self.bone(rib, link)] = ((1.0 - held) * beside
                                                 * smoothstep(0.8, 0.2, np.abs(place - link)))
        return weights

    def band(self, top: float, bottom: float, rows: int, columns: int, tints: tuple[Floats, Floats],
             *, lift: Vector = (0.0, 0.0), pleats: int = 0, depth: float = 0.0) -> list[Surface]:
        """A strip round the sheet and its lining. It stands off by `lift`, from top to bottom."""
        around, t = (grid.ravel() for grid in np.meshgrid(np.linspace(0.0, 1.0, columns),
                                                          np.linspace(0.0, 1.0, rows)))
        down = top + (bottom - top) * t
        out = lift[0] + (lift[1] - lift[0]) * t + depth * t * np.cos(2.0 * np.pi * pleats * around)
        if self.slit is not None:
            around += (0.5 - around) * 0.035 * np.maximum(down - self.slit, 0.0)
        triangles, weights = _sheet_triangles(rows, columns), self.weights(down, around)
        return [Surface(self.points(down, around, out), triangles[:, ::-1], tints[0], weights),
                Surface(self.points(down, around, out - 0.0025), triangles, tints[1], weights)]

    def button(self, down: float, around: float, lift: float) -> Surface:
        place = np.array([down]), np.array([around])
        button = _ball(self.points(*place, lift)[0], "Hips")
        button.weights = {bone: np.full(len(button.positions), weight[0])
                          for bone, weight in self.weights(*place).items()}
        return button


SKIRT = Drape("Skirt", ((0.108, 0.997), (0.19, 0.83), (0.25, 0.66), (0.305, 0.485), (0.355, 0.31),
                        (0.4, 0.135)), 30.0, 390.0, 16, slit=0.4)
TAILS = Drape("Coat", ((0.118, 1.015), (0.212, 0.885), (0.278, 0.74), (0.33, 0.585)),
              62.0, 298.0, 9)


def _sheet_triangles(rows: int, columns: int) -> Indices:
    """Those of a tube, less the ones that would close it."""
    triangles = ring_triangles(rows, columns)
    return np.asarray(triangles[np.ptp(triangles % columns, axis=1) <= 1])


def _ball(center: Vector, bone: str) -> Surface:
    radius = 0.008
    ball = Clay([Lump(bone, ellipsoid((0.0, 0.0, 0.0), (radius,) * 3))])
    surface = ball.surface((-2 * radius,) * 3, (2 * radius,) * 3, 0.7 * radius, GOLD)
    surface.positions += np.array(center)
    return surface


def skirt(figure: Figure) -> list[Surface]:
    """To the ankle and slit at the front left, under a tier to the knee; each has a trim."""
    SKIRT.add_bones(figure)
    return [*SKIRT.band(0.0, 1.0, 21, 85, (CREAM, ROSE), pleats=14, depth=0.007),
            *SKIRT.band(0.93, 1.0, 3, 113, (WINE, WINE), lift=(0.01, 0.015), pleats=28,
                        depth=0.004),
            *SKIRT.band(0.0, 0.65, 14, 85, (ROSE, WINE), lift=(0.004, 0.014), pleats=14,
                        depth=0.005),
            *SKIRT.band(0.63, 0.67, 2, 113, (GOLD, GOLD), lift=(0.021, 0.022)),
            *(SKIRT.button(down, 0.0, 0.017) for down in (0.14, 0.26, 0.38))]


def _sleeve(figure: Figure, name: str, side: float) -> list[Surface]:
    """A bell from the elbow, which hangs open below the wrist."""
    rings, sides = 9, 24
    bones = figure.add_chain(f"Sleeve{name[0]}", f"{name}LowerArm",
                             [(side * x, ARM_HEIGHT, 0.0) for x in (0.385, 0.56)])
    t = np.repeat(np.linspace(0.0, 1.0, rings), sides)
    angle = np.tile(np.linspace(0.0, 2.0 * np.pi, sides, endpoint=False), rings)
    radius = 0.029 + 0.045 * t ** 1.3
    outward = np.column_stack([0.0 * t, np.cos(angle), side * np.sin(angle)])
    points = np.column_stack([side * (0.375 + 0.185 * t), ARM_HEIGHT - 0.016 * t * t, 0.0 * t])
    free = smoothstep(0.1, 0.4, t)
    weights = {f"{name}LowerArm": 1.0 - free, bones[0]: free}
    triangles = ring_triangles(rings, sides)
    return [Surface(points + outward * radius[:, None], triangles,
                    mix(COAT, GOLD, smoothstep(0.86, 0.88, t)), weights),
            Surface(points + outward * (radius - 0.0025)[:, None], triangles[:, ::-1],
                    COAT_LINING, weights)]


def _sash() -> Surface:
    """Covers the tops of the skirt and the coat's tails."""
    rings, sides = 7, 32
    turn = np.repeat(np.linspace(-1.5, 1.5, rings), sides)
    angle = np.tile(np.linspace(0.0, 2.0 * np.pi, sides, endpoint=False), rings)
    radius = 0.082 + 0.042 * np.cos(turn) ** 0.5 - 0.006 * turn
    points = np.column_stack([radius * np.sin(angle), 1.022 + 0.034 * np.sin(turn),
                              0.8 * radius * np.cos(angle)])
    return Surface(points, ring_triangles(rings, sides), WINE, {"Hips": np.ones(len(turn))})


def coat(figure: Figure, body: Clay) -> list[Surface]:
    """Its tails, sleeves, sash and buttons. Its bodice is painted on the body."""
    TAILS.add_bones(figure)
    buttons = body.front(np.array([(side * (0.028 + 0.14 * (y - 1.0)), y)
                                   for y in (1.14, 1.19, 1.24) for _, side in SIDES]))
    return [*TAILS.band(0.0, 1.0, 13, 49, (COAT, COAT_LINING)),
            *TAILS.band(0.94, 1.0, 2, 49, (GOLD, GOLD), lift=(0.004, 0.004)),
            *_sleeve(figure, "Left", 1.0), *_sleeve(figure, "Right", -1.0), _sash(),
            *(_ball(place, "Chest") for place in buttons)]
