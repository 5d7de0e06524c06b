"""The Windows command line, under Wine, beside the native one.

    windows.py NATIVE_FLOUNCE FLOUNCE.EXE
"""
import json
import os
import pty
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NATIVE, WINDOWS = [sys.argv[1]], ["wine", sys.argv[2]]
SAMPLES = Path(__file__).resolve().parents[2] / "samples"
ASSIMP_MODELS = Path("/usr/share/assimp/models")


def osc_text(text: str) -> bytes:
    return text.encode().ljust(len(text) // 4 * 4 + 4, b"\0")


class CommandLine(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "アバター 表示"
        self.folder.mkdir()
        shutil.copy(SAMPLES / "belle/belle.vrm", self.folder / "初音🎀.vrm")

    def run_in(self, program: list[str], *words: str | Path, status: int = 0) -> bytes:
        done = subprocess.run([*program, *words], cwd=self.folder, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr.decode())
        return done.stderr if status else done.stdout

    def test_it_reads_and_writes_under_japanese_names(self) -> None:
        (self.folder / "リグ").mkdir()
        for _ in range(2):  # The second replaces the first.
            self.run_in(WINDOWS, "import", "初音🎀.vrm", "-o", "リグ\\髪.rig.json", "--force")
        rig = json.loads((self.folder / "リグ/髪.rig.json").read_text(encoding="utf-8"))
        self.assertEqual(rig["model"], "../初音🎀.vrm")
        self.assertEqual(os.listdir(self.folder / "リグ"), ["髪.rig.json"])
        run = ["simulate", "リグ/髪.rig.json", "--clip", "builtin:walk", "--duration", "2"]
        self.run_in(NATIVE, *run, "--trace", "記録.jsonl")
        self.run_in(WINDOWS, *run, "--expect", "記録.jsonl", "--tolerance", "0.0002",
                    "--trace", "NUL")

    def test_it_replaces_no_input_and_nothing_of_another_kind(self) -> None:
        (self.folder / "メモ.txt").write_text("Keep me")
        for output, cause in ("メモ.TXT", "already exists"), (".\\初音🎀.VRM", "is an input"):
            words = self.run_in(WINDOWS, "simulate", "初音🎀.vrm", "--trace", output, status=1)
            self.assertIn(cause, words.decode())
        self.assertEqual((self.folder / "メモ.txt").read_text(), "Keep me")

    def test_standard_output_keeps_every_byte(self) -> None:
        export = ["export", "初音🎀.vrm", "--clip", "builtin:bow", "--quiet", "-o"]
        self.run_in(WINDOWS, *export, "出力.vrm")
        self.assertEqual(self.run_in(WINDOWS, *export, "-"), (self.folder / "出力.vrm").read_bytes())

    def test_a_console_shows_japanese(self) -> None:
        ours, theirs = pty.openpty()
        subprocess.run([*WINDOWS, "inspect", "無い.vrm"], stdin=theirs, stdout=theirs, stderr=theirs)
        shown = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", os.read(ours, 4096).decode())
        self.assertIn("無い.vrm", shown)

    def test_assimps_formats_read_as_natively(self) -> None:
        for name in ("BVH/01_01.bvh", "Collada/duck.dae", "OBJ/spider.obj",
                     "X/Testwuson.X", "glTF/BoxTextured-glTF-Embedded/BoxTextured.gltf",
                     "FBX/huesitos.fbx"):
            with self.subTest(name):
                model = shutil.copy(ASSIMP_MODELS / name, self.folder / f"形{Path(name).suffix}")
                native, windows = (json.loads(self.run_in(each, "inspect", model.name, "--json"))
                                   for each in (NATIVE, WINDOWS))
                for key in "bones", "meshes", "clips":
                    self.assertEqual(*([item["name"] for item in each[key]]
                                       for each in (native, windows)))

    def test_it_hears_a_tracker_and_names_a_port_in_use(self) -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as tracker:
            tracker.bind(("127.0.0.1", 0))
            listen = ["simulate", "初音🎀.vrm", "--duration", "0.3", "--vmc"]
            taken = str(tracker.getsockname()[1])
            self.assertIn(b"the port is in use", self.run_in(WINDOWS, *listen, taken, status=1))

            with subprocess.Popen([*WINDOWS, *listen, "0"], cwd=self.folder, text=True,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as listener:
                assert listener.stderr
                port = int(listener.stderr.readline().rsplit(":", 1)[1])
                message = b"".join(map(osc_text, ("/VMC/Ext/Bone/Pos", ",sfffffff", "Head")))
                message += struct.pack(">7f", 0, 0, 0, 0, 0, 0, 1)
                bundle = b"#bundle\0" + struct.pack(">QI", 1, len(message)) + message
                tracker.sendto(bundle, ("127.0.0.1", port))
                self.assertIn("The tracker sent", listener.stderr.read())
            self.assertEqual(listener.returncode, 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
