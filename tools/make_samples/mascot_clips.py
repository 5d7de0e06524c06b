"""The mascot's four loops. They leave its ears, hair and tail to the rig."""
from dataclasses import dataclass
from math import cos, pi, radians, sin
from typing import Callable

import numpy as np

from .figure import Clip, Figure, Pose
from .maths import (SIDES, Floats, Vector, inverse, length, multiply, rotate, shortest_turn,
                    smoothstep, turn, unit)

ANKLE_HEIGHT = 0.052
FOOT_CENTER = (0.0, -0.014, 0.03)  # From the ankle.
FOOT_RADII = (0.053, 0.038, 0.08)
JUMP_SECONDS = 1.3


@dataclass
class Limbs:
    """One side of the body. Lengths in metres, angles in degrees."""
    forward: float = 0.0  # Of the foot.
    outward: float = 0.015
    lift: float = 0.0  # Of the sole's lowest point, above the ground.
    toe_down: float = 0.0
    arm_raise: float = -22.0
    arm_forward: float = 10.0
    elbow: float = 20.0


@dataclass
class Stance:
    shift: Vector  # Of the hips.
    hips: Floats
    chest: Floats
    head: Floats
    limbs: Callable[[float], Limbs]  # Of the side: 1 for left, -1 for right.
    blink: float = 0.0
    grin: float = 0.0


def clips(figure: Figure) -> list[Clip]:
    def clip(name: str, seconds: float, stance_at: Callable[[float], Stance]) -> Clip:
        return Clip(name, seconds, lambda phase: _pose(figure, stance_at(phase)))

    return [clip("idle", 4.0, _idle), clip("run", 0.5, _run), clip("jump", JUMP_SECONDS, _jump),
            clip("dance", 4.0, _dance)]


def _wave(cycles: float) -> float:
    return sin(2.0 * pi * cycles)


def _bump(start: float, end: float, x: float) -> float:
    """Rises smoothly from 0 to 1 and back between `start` and `end`."""
    return sin(pi * (x - start) / (end - start)) ** 2 if start < x < end else 0.0


def _idle(phase: float) -> Stance:
    breath, sway = _wave(2 * phase), _wave(phase)
    look = _bump(0.1, 0.5, phase) - _bump(0.55, 0.95, phase)
    return Stance((0.012 * sway, -0.008 + 0.004 * breath, 0.0), turn(z=-2.5 * sway),
                  turn(-2 * breath, 5 * look, 2 * sway), turn(2 * breath, 17 * look, -8 * look),
                  lambda side: Limbs(arm_raise=-20 + 4 * breath),
                  blink=_bump(0.49, 0.55, phase) + _bump(0.9, 0.96, phase))


def _run(phase: float) -> Stance:
    """On the spot. A planted foot moves back at 0.8 m/s."""
    planted, stride = 0.35, 0.14

    def limbs(side: float) -> Limbs:
        step = (phase + (0.0 if side > 0 else 0.5)) % 1.0
        swing = max(step - planted, 0.0) / (1.0 - planted)
        forward = stride * (0.5 + (float(smoothstep(0.0, 1.0, swing)) - step) / planted)
        return Limbs(forward - 0.005, 0.005, 0.075 * sin(pi * swing) ** 1.5,
                     55 * _bump(0.2, 0.9, step), arm_raise=-8,
                     arm_forward=-4 - 40 * cos(2 * pi * step), elbow=48)

    twist = cos(2 * pi * phase)
    return Stance((0.006 * _wave(phase), -0.014 - 0.016 * cos(4 * pi * (phase - planted / 2)), 0.0),
                  turn(8, -8 * twist, 3 * _wave(phase)), turn(4, 15 * twist),
                  turn(-10 + 2 * _wave(2 * phase), -6 * twist, -3 * _wave(phase)), limbs, grin=0.5)


def _jump(phase: float) -> Stance:
    """A crouch, a flight under 10 m/s², and a landing, with no break in speed between them."""
    time, take_off, flight = phase * JUMP_SECONDS, 0.45, 0.4
    speed, landing = 10.0 * flight / 2, take_off + flight
    if take_off < time < landing:
        height = 5.0 * (time - take_off) * (landing - time)
    else:
        # t (1 - t/T)⁴ leaves the ground at the flight's speed, and comes to rest at T.
        grounded = min(abs(time - take_off), abs(time - landing))
        height = -speed * grounded * max(1.0 - grounded / 0.4, 0.0) ** 4
    crouch, air = max(-height, 0.0) / 0.065, _bump(take_off - 0.12, landing + 0.2, time)
    tuck = _bump(take_off, landing, time)
    return Stance((0.0, height - 0.004, -0.012 * crouch), turn(9 * crouch - 3 * air),
                  turn(6 * crouch - 5 * air), turn(-3 * crouch - 6 * air),
                  lambda side: Limbs(-0.025 * tuck, 0.015 + 0.03 * tuck,
                                     max(height, 0.0) + 0.035 * tuck, 35 * tuck,
                                     arm_raise=-22 + 52 * air, arm_forward=10 - 35 * crouch),
                  blink=_bump(landing - 0.02, landing + 0.25, time), grin=air)


def _dance(phase: float) -> Stance:
    """Eight beats of rocking from foot to foot, ending in a wiggle."""
    rock, bounce = _wave(4 * phase), cos(16 * pi * phase)
    wiggle = _bump(0.5, 1.0, phase)

    def limbs(side: float) -> Limbs:
        kick = max(-side * rock, 0.0) ** 2
        return Limbs(0.035 * kick, 0.02 + 0.025 * kick, 0.045 * kick, -18 * kick,
                     arm_raise=2 + 28 * side * _wave(4 * phase - 0.08),
                     arm_forward=18 + 22 * wiggle * side * rock, elbow=28 + 16 * bounce)

    return Stance((0.032 * rock, -0.024 - 0.013 * bounce, 0.0),
                  turn(2, 26 * wiggle * _wave(4 * phase + 0.25), -7 * rock),
                  turn(2 * bounce, -12 * wiggle * _wave(4 * phase + 0.25), 5 * rock),
                  turn(-3 + 4 * bounce, 8 * _wave(2 * phase), 8 * _wave(4 * phase - 0.12)), limbs,
                  blink=float(smoothstep(0.3, 0.5, wiggle)), grin=0.6 + 0.4 * wiggle)


def _pose(figure: Figure, stance: Stance) -> Pose:
    pose = Pose({"Hips": stance.hips, "Chest": stance.chest, "Head": stance.head},
                {"Hips": np.array(stance.shift)}, {"blink": stance.blink, "grin": stance.grin})
    for name, side in SIDES:
        limbs = stance.limbs(side)
        pose.rotations[f"Arm{name}"] = multiply(turn(y=-side * limbs.arm_forward),
                                                turn(z=side * limbs.arm_raise))
        pose.rotations[f"Forearm{name}"] = turn(y=-side * limbs.elbow)
        pose.rotations |= _leg(figure, stance, name, side)
    return pose


def _leg(figure: Figure, stance: Stance, name: str, side: float) -> dict[str, Floats]:
    """Bends the knee so that the foot is where the stance wants it."""
    limbs = stance.limbs(side)
    foot, pitch = turn(limbs.toe_down), radians(limbs.toe_down)
    sole = (np.hypot(FOOT_RADII[1] * cos(pitch), FOOT_RADII[2] * sin(pitch))
            - rotate(foot, np.array(FOOT_CENTER))[1])
    ankle = np.array([figure.bones[f"Foot{name}"].position[0] + side * limbs.outward,
                      limbs.lift + sole, limbs.forward])
    hip = (figure.bones["Hips"].position + np.array(stance.shift)
           + rotate(stance.hips, figure.offset(f"Thigh{name}")))

    upper, lower = figure.offset(f"Shin{name}"), figure.offset(f"Foot{name}")
    down = unit(ankle - hip)
    reach = min(float(length(ankle - hip)), float(length(upper) + length(lower)) - 1e-6)
    along = (reach ** 2 + upper @ upper - lower @ lower) / (2.0 * reach)  # The law of cosines.
    ahead = unit(np.cross(down, np.array([1.0, 0.0, 0.0])))
    knee = down * along + ahead * np.sqrt(upper @ upper - along ** 2)
    thigh, shin = shortest_turn(upper, knee), shortest_turn(lower, down * reach - knee)
    return {f"Thigh{name}": multiply(inverse(stance.hips), thigh),
            f"Shin{name}": multiply(inverse(thigh), shin),
            f"Foot{name}": multiply(inverse(shin), foot)}
