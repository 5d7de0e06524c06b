"""A Python host, through ctypes. It blows on the mascot from each side, and watches its tail.

Usage: breeze.py mascot.glb [libflounce.so.1]
"""

import ctypes
import os
import sys
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_size_t, c_uint32, c_void_p

Matrix = c_float * 16


class Frame(ctypes.Structure):
    """The start of FlounceFrame. The fields that a struct leaves off take their defaults."""

    _fields_ = [("size", c_uint32), ("wind", c_float * 3)]


class Library:
    """Calls the C functions that this script needs, and raises their errors."""

    def __init__(self, file: str) -> None:
        self.c = c = ctypes.CDLL(file)
        handle = c_void_p
        c.flounce_last_error.restype = c_char_p
        c.flounce_blueprint_load.argtypes = [c_char_p, c_char_p, POINTER(handle)]
        c.flounce_blueprint_get_model.argtypes = [handle, POINTER(handle)]
        c.flounce_blueprint_destroy.argtypes = [handle]
        c.flounce_model_find_bone.argtypes = [handle, c_char_p, POINTER(c_uint32)]
        c.flounce_character_create.argtypes = [handle, POINTER(handle)]
        c.flounce_character_update.argtypes = [handle, POINTER(Frame), c_double]
        c.flounce_character_get_model_matrices.argtypes = [
            handle, POINTER(Matrix), c_size_t, POINTER(c_size_t)]
        c.flounce_character_destroy.argtypes = [handle]

    def call(self, name: str, *arguments: object) -> None:
        if getattr(self.c, f"flounce_{name}")(*arguments) != 0:
            raise RuntimeError(self.c.flounce_last_error().decode(errors="replace"))


def x_in_wind(flounce: Library, blueprint: c_void_p, bone: int, speed: float) -> float:
    """Where a bone is along X after two seconds of wind along X; m and m/s."""
    character = c_void_p()
    flounce.call("character_create", blueprint, byref(character))
    try:
        frame = Frame(size=ctypes.sizeof(Frame), wind=(speed, 0, 0))
        for _ in range(120):
            flounce.call("character_update", character, byref(frame), 1 / 60)
        count = c_size_t()
        flounce.call("character_get_model_matrices", character, None, 0, byref(count))
        matrices = (Matrix * count.value)()
        flounce.call("character_get_model_matrices", character, matrices, count, None)
        return float(matrices[bone][12])
    finally:
        flounce.c.flounce_character_destroy(character)


def main(mascot: str, library: str = "libflounce.so.1") -> int:
    flounce = Library(library)
    blueprint, model, tip = c_void_p(), c_void_p(), c_uint32()
    flounce.call("blueprint_load", os.fsencode(mascot), None, byref(blueprint))
    try:
        flounce.call("blueprint_get_model", blueprint, byref(model))
        flounce.call("model_find_bone", model, b"Tail6", byref(tip))
        places = {speed: x_in_wind(flounce, blueprint, tip.value, speed) for speed in (-5, 0, 5)}
    finally:
        flounce.c.flounce_blueprint_destroy(blueprint)
    for speed, x in places.items():
        print(f"In a wind of {speed:2} m/s the tail's tip is at x = {x:6.3f} m")
    return 0 if places[-5] + 0.01 < places[0] < places[5] - 0.01 else 1


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        sys.exit(main(*sys.argv[1:]))
    except (OSError, RuntimeError) as error:
        sys.exit(str(error))
