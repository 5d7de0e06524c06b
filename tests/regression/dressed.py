"""Outfits and rigs on other people's avatars."""
import json
import shutil
import unittest

import numpy as np

from baked_case import VALIDATOR, BakedCase, validator_errors
from gltf_player import Glb
from real_files import MODELS
from running import ROOT, length

BELLE = ROOT / "samples/belle"
MIKU = MODELS / "pmx/appearance-miku/amiku.pmx"


@unittest.skipUnless(MODELS.is_dir(), "no models")
class RealAvatars(BakedCase):
    def test_a_bake_keeps_webp_images_and_an_outfits_terms(self) -> None:
        outfit = self.folder / "worn.vrm"
        self.flounce("export", BELLE / "belle.glb", "--rig", BELLE / "strands.rig.json", "--clip",
                     "builtin:bow", "--author", "Flounce contributors", "-o", outfit)
        model = shutil.copy(MODELS / "gltf/vroid.glb", self.folder)
        scene = self.write("dressed.scene.json", {"version": 1, "characters": [
            {"model": model, "outfits": [{"model": str(outfit)}]}]})
        printed = self.flounce("bake", scene, "--duration", 0.1, "-o", self.output)
        self.assertIn("worn.vrm: warning: its terms forbid", printed.stderr)
        self.assertNotIn("left out", printed.stderr)
        root = Glb(self.output).root
        self.assertIn("Flounce contributors", root["asset"]["copyright"])
        self.assertIn("image/webp", {image["mimeType"] for image in root["images"]})
        if (VALIDATOR / "node_modules").is_dir():
            self.assertFalse(validator_errors(self.output))

    def test_a_scarf_hangs_as_if_its_wearer_had_no_guards(self) -> None:
        rig = json.loads(self.flounce("import", MIKU, "-o", "-").stdout) | {"model": str(MIKU)}
        unguarded = rig | {"bodies": [body for body in rig["bodies"]
                                      if "髪ガード" not in body["name"]]}
        ends = []
        for each in (rig, unguarded):
            scene = self.write("scarf.scene.json", {"version": 1, "duration": 1, "characters": [
                {"rig": str(self.write("miku.rig.json", each)),
                 "outfits": [{"model": str(BELLE / "scarf.glb")}]}]})
            trace = self.simulate(scene)
            ends.append([trace.bone(name)[-1] for name in trace.frames[0]["bones"]
                         if name.startswith("scarf:")])
        self.assertGreater(len(ends[0]), 3)
        self.assertLess(length(np.subtract(ends[0], ends[1])).max(), 1e-3)

    def test_strands_in_place_of_bodies_lie_in_layers(self) -> None:
        printed = self.flounce("transfer", MODELS / "pmx/gene/Gene_light.pmx", "--to",
                               BELLE / "belle.glb", "-o", "-")
        strands = json.loads(printed.stdout)["strands"]
        over = {strand["name"]: strand.get("over") for strand in strands}
        self.assertEqual(over["cape"], ["skirt"])
