"""Holds another platform's build to this one's, through two seconds of each kind of part.

    agreement.py NATIVE_PLAYER OTHER_PLAYER...
"""
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / os.environ.get("FLOUNCE_TEST_DATA", "../shared") / "models"
SAMPLES = ROOT / "samples"
FRAMES = 13  # That a player prints.
TOLERANCE = 0.0002  # m.
LEAST_MOTION = 0.005  # m.

# The model, its rig or None, its clip, and the line of output to compare. Capes that buckle and
# Belle's skirt on strands are left out. They are chaotic, so that even this build, with and without
# fused multiply-add, is millimetres from itself.
CASES = {
    "strands": (SAMPLES / "belle/belle.glb", "cloth.rig.json", "builtin:run", "bones"),
    "bodies": (SAMPLES / "goatee/goatee.glb", "goatee.rig.json", "0", "bones"),
    "bodies and strands": (SAMPLES / "mascot/mascot.glb", "mascot.rig.json", "3", "bones"),
    "tissue": (SAMPLES / "mascot/mascot.glb", "mascot.rig.json", "2", "tissue"),
    "cloth": (SAMPLES / "belle/belle.glb", "cloth.rig.json", "builtin:walk", "cloth1"),
    "VRM 1.0": (SAMPLES / "belle/belle.vrm", None, "builtin:run", "bones"),
    "VRM 0.x": (MODELS / "vrm/Godette.vrm", None, "builtin:walk", "bones"),
    "PMX": (MODELS / "pmx/appearance-miku/amiku.pmx", None, "builtin:walk", "bones"),
    "PMX and VMD": (MODELS / "pmx/gene/Gene_light.pmx", None, str(MODELS / "pmx/gene/apology.vmd"),
                    "bones"),
    "PMD": (MODELS / "pmx/uka/Uka.pmd", None, "builtin:idle", "bones"),
}


def play(player: list[str], arguments: list[str], kind: str) -> NDArray[np.float64]:
    """The points of one kind, by frame."""
    output = subprocess.run([*player, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    numbers = [number for own, *line in map(str.split, output.stdout.splitlines())
               if own == kind for number in line]
    return np.array(numbers, dtype=float).reshape(FRAMES, -1, 3)


def main() -> None:
    outcomes = []
    for name, (model, rig, clip, kind) in CASES.items():
        if not model.exists():
            outcomes.append("skipped")
            continue
        arguments = [str(model), str(model.parent / rig) if rig else "-", clip]
        native, other = play(sys.argv[1:2], arguments, kind), play(sys.argv[2:], arguments, kind)
        apart = np.linalg.norm(native - other, axis=2).max()
        motion = np.ptp(other, axis=0).max()
        outcomes.append("passed" if apart <= TOLERANCE and motion > LEAST_MOTION else "failed")
        print(f"{name}: {1000 * apart:.3f} mm apart, in {1000 * motion:.0f} mm of motion: "
              f"{outcomes[-1]}", flush=True)
    print(", ".join(f"{outcomes.count(each)} {each}" for each in ("passed", "failed", "skipped")))
    sys.exit("failed" in outcomes)


if __name__ == "__main__":
    main()
