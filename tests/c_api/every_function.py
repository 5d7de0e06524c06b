"""Holds each function that the C headers declare to the rules in flounce.h, through ctypes."""

import ctypes
import os
import re
import subprocess
import unittest
from ctypes import byref, c_double, c_float, c_int32, c_size_t, c_uint32, c_void_p
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = os.environ["FLOUNCE_LIBRARY"]
OK, NULL_ARGUMENT, BAD_INDEX, SHORT_BUFFER, BAD_SIZE = range(5)
BODY = 1
FIT_UNTRIED = 4

HEADERS = "".join(file.read_text() for file in (ROOT / "runtime/include/flounce/c").glob("*.h"))
DECLARED = re.findall(r"^FLOUNCE_API ([\w *]+?)\s+(flounce_\w+)\(([^)]*)\);", HEADERS, re.M)
GROWABLE = re.findall(r"typedef struct (\w+) {\s+uint32_t size;", HEADERS)

# For each function that returns a status, each parameter's type by its name.
FUNCTIONS = {
    name: {each.split()[-1]: " ".join(each.split()[:-1]) for each in parameters.split(",")}
    for result, name, parameters in DECLARED
    if result == "FlounceStatus" and name != "flounce_last_diagnostics"}

# Pointers that the headers allow to be null.
OPTIONAL = {"count", "normals", "parallel_for", "host_context"}
OPTIONAL_IN = {"flounce_blueprint_load": {"model_file", "rig_file"},
               "flounce_humanoid_pose": {"animation"},
               "flounce_vmc_listener_create": {"options"},
               "flounce_vmc_decoder_create": {"options"},
               "flounce_outfit_load": {"model_file", "rig_file"},
               "flounce_outfit_create": {"rig_file"},
               "flounce_blueprint_extend": {"rig_file"},
               "flounce_blueprint_compile_text": {"rig_file"}}
# These have no items to write for a mascot that has just been made.
EMPTY_LISTS = {"flounce_character_get_contacts", "flounce_blueprint_get_outfits"}


class Part(ctypes.Structure):
    _fields_ = [("kind", c_int32), ("index", c_uint32)]


class MemoryFile(ctypes.Structure):
    _fields_ = [("size", c_uint32), ("flags", c_uint32), ("name", c_void_p),
                ("bytes", ctypes.c_char_p), ("byte_count", c_size_t)]


class Job(ctypes.Structure):
    _fields_ = [("size", c_uint32), ("flags", c_uint32), ("model_file", ctypes.c_char_p),
                ("model", c_void_p), ("rig_file", ctypes.c_char_p), ("rig_text", c_void_p),
                ("rig_length", c_size_t), ("clips", ctypes.POINTER(ctypes.c_char_p)),
                ("clip_count", c_size_t)]


class EveryFunction(unittest.TestCase):
    def setUp(self) -> None:
        self.c = ctypes.CDLL(LIBRARY)
        self.c.flounce_last_error.restype = ctypes.c_char_p
        self.mascot = os.fsencode(ROOT / "samples/mascot/mascot.glb")
        blueprint = self.make("blueprint_load", self.mascot, None)
        model = self.make("blueprint_get_model", blueprint)
        belle = os.fsencode(ROOT / "samples/belle/belle.vrm")
        humanoid = self.make("humanoid_create", self.make("model_load", belle, c_float(0)))
        job = Job(ctypes.sizeof(Job), 0, belle, None,
                  os.fsencode(ROOT / "samples/belle/strands.rig.json"), None, 0,
                  (ctypes.c_char_p * 1)(b"builtin:bow"), 1)
        self.handles = {"FlounceBlueprint": blueprint, "FlounceModel": model,
                        "FlounceClip": self.make("clip_create", model, 0),
                        "FlounceCharacter": self.make("character_create", blueprint),
                        "FlounceProps": self.make("props_create", None, c_size_t(0)),
                        "FlounceOutfit": self.make("outfit_load", self.mascot, None),
                        "FlounceFittedRig": self.make("fit", byref(job), FIT_UNTRIED),
                        "FlounceVrm": self.make("vrm_export", byref(job), (c_uint32 * 2)(8)),
                        "FlounceClippingGauge": self.make("clipping_gauge_create", blueprint),
                        "FlounceHumanoid": humanoid,
                        "FlounceVmcDecoder": self.make("vmc_decoder_create", None),
                        "FlounceVmcListener": self.make("vmc_listener_create", b"0", None),
                        "FlouncePropSet": self.make("prop_set_create"),
                        "FlouncePoseTrack": self.make("pose_track_create", c_double(0.1))}

    def make(self, name: str, *arguments: object) -> c_void_p:
        handle = c_void_p()
        self.assertEqual(getattr(self.c, f"flounce_{name}")(*arguments, byref(handle)), OK)
        return handle

    def argument(self, name: str, kind: str) -> object:
        """A value of the right type that passes the checks of form."""
        bare = kind.removeprefix("const ").removesuffix("*")
        if bare in self.handles:
            return self.handles[bare]
        if bare == "FlounceCharacter* const":
            return byref(self.handles["FlounceCharacter"])
        if bare == "FlounceMemoryFile":
            data = Path(os.fsdecode(self.mascot)).read_bytes()
            return byref(MemoryFile(ctypes.sizeof(MemoryFile), 0, None, data, len(data)))
        if kind == "const char*":
            return {"path": b"mass", "json": b"0", "endpoint": b"0"}.get(name, self.mascot)
        if kind.endswith("*"):
            buffer = (c_uint32 * 2_000_000)()
            buffer[0] = 8 if bare in GROWABLE else 0
            return buffer
        if kind == "size_t":
            return c_size_t(50_000 if "capacity" in name else 1)
        return {"double": c_double(0), "float": c_float(0), "FlouncePart": Part(BODY, 0),
                "FlouncePropHandle": Part(0, 1),
                "FlouncePartKind": BODY, "FlounceParallelFor": None}.get(kind, 0)

    def call(self, function: str, /, **chosen: object) -> int:
        arguments = [chosen[name] if name in chosen else self.argument(name, kind)
                     for name, kind in FUNCTIONS[function].items()]
        return int(getattr(self.c, function)(*arguments))

    def expect(self, status: int, function: str, /, **chosen: object) -> None:
        with self.subTest(function=function, arguments=list(chosen)):
            self.assertEqual(self.call(function, **chosen), status, self.c.flounce_last_error())
            self.assertIn(function.encode(), self.c.flounce_last_error())

    def test_the_library_exports_what_is_declared_and_nothing_else(self) -> None:
        symbols = subprocess.run([os.environ["NM"], "--dynamic", "--defined-only", LIBRARY],
                                 capture_output=True, text=True, check=True).stdout
        self.assertEqual({line.split()[-1] for line in symbols.splitlines()},
                         {name for _, name, _ in DECLARED})
        self.assertGreater(len(FUNCTIONS), 80)

    def test_a_null_pointer_is_an_error(self) -> None:
        for function, parameters in FUNCTIONS.items():
            for name in parameters.keys() - OPTIONAL - OPTIONAL_IN.get(function, set()):
                if parameters[name].endswith("*"):
                    self.expect(NULL_ARGUMENT, function, **{name: None})

    def test_destroying_null_does_nothing(self) -> None:
        destroyers = [name for result, name, _ in DECLARED if result == "void"]
        self.assertEqual(len(destroyers), len(self.handles))
        for name in destroyers:
            getattr(self.c, name)(None)

    def test_an_index_out_of_range_is_an_error(self) -> None:
        for function, parameters in FUNCTIONS.items():
            for name, kind in parameters.items():
                if kind in ("uint32_t", "FlouncePart"):
                    far = c_uint32(1000) if kind == "uint32_t" else Part(BODY, 1000)
                    self.expect(BAD_INDEX, function, **{name: far})

    def test_a_struct_with_no_size_is_an_error(self) -> None:
        for function, parameters in FUNCTIONS.items():
            for name, kind in parameters.items():
                is_growable = kind.removeprefix("const ").removesuffix("*") in GROWABLE
                if is_growable and function not in EMPTY_LISTS:
                    self.expect(BAD_SIZE, function, **{name: (c_uint32 * 1000)()})

    def test_a_short_buffer_is_an_error_and_is_not_written(self) -> None:
        tried = 0
        for function, parameters in FUNCTIONS.items():
            names = list(parameters)
            if "capacity" not in names:
                continue
            before = names[:names.index("capacity")]
            items = before[-2] if before[-1] == "normals" else before[-1]
            count = c_size_t()
            query = {items: None, "capacity": c_size_t(0), "count": byref(count)}
            self.assertEqual(self.call(function, **query), OK, function)
            if needed := count.value:
                tried += 1
                buffer, count.value = (c_uint32 * 1000)(8), 0
                self.expect(SHORT_BUFFER, function, **{
                    items: buffer, "capacity": c_size_t(needed - 1), "count": byref(count)})
                self.assertEqual((count.value, sum(buffer)), (needed, 8), function)
        self.assertGreater(tried, 20)


if __name__ == "__main__":
    unittest.main()
