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
TOLERANCE = 0.0002  # m.
LEAST_MOTION = 0.005  # m.

# The model, its rig or None, its clip, and the kind of output that must be seen to move.
CASES = {
    "strands": (SAMPLES / "belle/belle.glb", "strands.rig.json", "builtin:walk", "bones"),
    "bodies": (SAMPLES / "goatee/goatee.glb", "goatee.rig.json", "0", "bones"),
    "tissue": (SAMPLES / "mascot/mascot.glb", "mascot.rig.json", "2", "tissue"),
    "cloth": (SAMPLES / "mascot/mascot.glb", "mascot.rig.json", "0", "cloth"),
    "garments": (SAMPLES / "belle/belle.glb", "cloth.rig.json", "builtin:idle", "cloth"),
    "VRM 1.0": (SAMPLES / "belle/belle.vrm", None, "builtin:run", "bones"),
    "VRM 0.x": (MODELS / "vrm/Godette.vrm", None, "builtin:walk", "bones"),
    "PMX": (MODELS / "pmx/appearance-miku/amiku.pmx", None, "builtin:walk", "bones"),
    "PMX and VMD": (MODELS / "pmx/gene/Gene_light.pmx", None, str(MODELS / "pmx/gene/apology.vmd"),
                    "bones"),
    "PMD": (MODELS / "pmx/uka/Uka.pmd", None, "builtin:idle", "bones"),
}


def play(player: list[str], arguments: list[str]) -> list[tuple[str, NDArray[np.float64]]]:
    output = subprocess.run([*player, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    return [(kind, np.array(numbers, dtype=float).reshape(-1, 3))
            for kind, *numbers in map(str.split, output.stdout.splitlines())]


def main() -> None:
    outcomes = []
    for name, (model, rig, clip, moving) in CASES.items():
        if not model.exists():
            outcomes.append("skipped")
            continue
        arguments = [str(model), str(model.parent / rig) if rig else "-", clip]
        native, other = play(sys.argv[1:2], arguments), play(sys.argv[2:], arguments)
        apart = np.max([np.linalg.norm(own - theirs, axis=1).max()
                        for (_, own), (_, theirs) in zip(native, other, strict=True)])
        tracks = np.concatenate([points for kind, points in other if kind == moving])
        motion = np.ptp(tracks.reshape(13, -1, 3), axis=0).max()
        outcomes.append("passed" if apart <= TOLERANCE and motion > LEAST_MOTION else "failed")
        print(f"{name}: {1000 * apart:.3f} mm apart, in {1000 * motion:.0f} mm of motion: "
              f"{outcomes[-1]}", flush=True)
    print(", ".join(f"{outcomes.count(each)} {each}" for each in ("passed", "failed", "skipped")))
    sys.exit("failed" in outcomes)


if __name__ == "__main__":
    main()
