"""A toy plane, a metre long and facing +Z, that tows a banner."""
import numpy as np

from .clay import Clay, Lump, ellipsoid, limb
from .figure import Clip, Figure, Mesh, Pose, Surface
from .maths import SIDES, Floats, color, mix, smoothstep, turn
from .toys import WHITE, ball
from .tubes import Tube

RED = color("e8475f")
YELLOW = color("ffc94d")
SKY = color("7fd4f0")
ROPE = color("5a4a42")

# The banner's leading edge stands here, and is this high; m.
POLE_Z, POLE_HEIGHT = -1.3, 0.7


def build() -> Figure:
    figure = Figure("Plane")
    figure.add_bone("Body", None, (0.0, 0.0, 0.0))
    figure.add_bone("Propeller", "Body", (0.0, 0.0, 0.47))
    figure.add_bone("Pole", "Body", (0.0, POLE_HEIGHT / 2, POLE_Z))
    clay = Clay([Lump("Body", limb((0.0, 0.0, 0.28), (0.0, 0.04, -0.5), 0.15, 0.04)),
                 Lump("Body", ellipsoid((0.0, -0.05, 0.12), (0.66, 0.035, 0.16)), 0.06),
                 Lump("Body", ellipsoid((0.0, 0.05, -0.45), (0.25, 0.028, 0.085)), 0.04),
                 Lump("Body", ellipsoid((0.0, 0.13, -0.46), (0.028, 0.14, 0.085)), 0.04)])
    hull = clay.surface((-0.72, -0.2, -0.6), (0.72, 0.32, 0.5), 0.021, RED)
    x, y = np.abs(hull.positions[:, 0]), hull.positions[:, 1]
    hull.colors = mix(RED, WHITE, np.maximum(smoothstep(0.46, 0.5, x), smoothstep(0.17, 0.2, y)))
    figure.meshes = [
        Mesh("Hull", [hull], roughness=0.4),
        Mesh("Canopy", [ball("Body", (0.0, 0.11, 0.12), (0.085, 0.09, 0.16), SKY, 0.02)],
             roughness=0.15),
        Mesh("Propeller", [ball("Propeller", (0.0, 0.0, 0.45), [0.045] * 3, YELLOW, 0.014),
                           *(ball("Propeller", (side * 0.13, 0.0, 0.46), (0.12, 0.035, 0.014),
                                  YELLOW, 0.011) for _, side in SIDES)]),
        Mesh("Tow", _tow())]
    figure.clips = [Clip("fly", 0.4, lambda phase: Pose({"Propeller": turn(z=360 * phase)}))]
    return figure


def _tow() -> list[Surface]:
    """A rope from the tail, which forks to the ends of the banner's pole."""
    def line(start: tuple[float, float], end: tuple[float, float], radius: float) -> Surface:
        def paint(along: Floats, _: Floats) -> Floats:
            return ROPE
        return Tube([(0.0, *start), (0.0, *end)], (radius, radius), rings=8, sides=6,
                    facing=(1.0, 0.0, 0.0)).surface(["Body"], paint)

    fork, top, bottom = (0.0, -0.9), (POLE_HEIGHT / 2, POLE_Z), (-POLE_HEIGHT / 2, POLE_Z)
    return [line((0.04, -0.5), fork, 0.006), line(fork, top, 0.006), line(fork, bottom, 0.006),
            line(top, bottom, 0.012)]
