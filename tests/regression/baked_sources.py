"""A bake holds only the bytes that its model uses, from the folders that are allowed."""
import base64
import json
import os
import struct
from pathlib import Path

import numpy as np

from awkward_gltf import FLOAT, data_uri, one_pixel_png
from baked_case import BakedCase
from baked_models import BakedModelCase
from gltf_player import Glb
from running import Json

SECRET = b"Private, and nobody else's business."  # As long as a triangle.
PHOTO = one_pixel_png(77)
CORNERS = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
TRIANGLE = np.array(CORNERS, "<f4").tobytes()
POSITIONS = {"componentType": FLOAT, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}


def pmx_with_texture(name: str) -> bytes:
    """One triangle on one bone, with indices of one byte."""
    def text(words: str) -> bytes:
        return struct.pack("<i", len(words.encode())) + words.encode()

    vertices = b"".join(struct.pack("<8f2Bf", *corner, 0, 0, 1, 0, 0, 0, 0, 1)
                        for corner in CORNERS)
    material = (text("skin") + text("") + struct.pack("<11fB5f2b2Bb", *[1] * 11, 0, *[0] * 5, 0, -1,
                                                      0, 0, -1) + text("") + struct.pack("<i", 3))
    bone = text("root") + text("") + struct.pack("<3fbiH3f", 0, 0, 0, -1, 0, 0, 0, 1, 0)
    return (b"PMX " + struct.pack("<f9B", 2, 8, 1, 0, 1, 1, 1, 1, 1, 1) + text("") * 4
            + struct.pack("<i", 3) + vertices + struct.pack("<i3B", 3, 0, 1, 2)
            + b"".join(struct.pack("<i", 1) + only for only in (text(name), material, bone))
            + struct.pack("<4i", 0, 0, 0, 0))


class SourcesCase(BakedCase):
    """The model is in `download`. Beside that is `download-private`, whose name starts alike."""

    def setUp(self) -> None:
        super().setUp()
        self.download, self.private = self.folder / "download", self.folder / "download-private"
        for folder in (self.download, self.private):
            folder.mkdir()
        (self.private / "photo.png").write_bytes(PHOTO)
        (self.private / "notes.txt").write_bytes(SECRET)
        (self.private / "shape.bin").write_bytes(TRIANGLE)
        (self.download / "linked.png").symlink_to(self.private / "photo.png")
        (self.download / "linked").symlink_to(self.private)
        self.said = ""

    def ways_out(self, name: str) -> list[str]:
        return [f"../download-private/{name}", f"..\\download-private\\{name}",
                str(self.private / name), f"linked/{name}"]

    def model(self, image: Json | None = None, **more: object) -> Path:
        """A triangle with that image on it. Lists in `more` are added to the model's."""
        root: Json = {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                        "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
            "images": [image or {"uri": data_uri("image/png", one_pixel_png(1))}],
            "accessors": [POSITIONS | {"bufferView": 0},
                          {"componentType": FLOAT, "count": 3, "type": "VEC2"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": data_uri("application/octet-stream", TRIANGLE), "byteLength": 36}]}
        for key, value in more.items():
            root[key] = root.get(key, []) + value if isinstance(value, list) else value
        return self.write("download/model.gltf", root)

    def with_mesh_in(self, uri: str, size: int = 36, offset: int = 0, stride: int = 12) -> Path:
        """With a second triangle, in a view of a whole file."""
        return self.model(meshes=[{"primitives": [{"attributes": {"POSITION": 2}}]}],
                          accessors=[POSITIONS | {"bufferView": 1, "byteOffset": offset}],
                          bufferViews=[{"buffer": 1, "byteLength": size, "byteStride": stride}],
                          buffers=[{"uri": uri, "byteLength": size}])

    def baked_bytes(self, model: Path, *options: object, status: int = 0) -> bytes:
        self.output.unlink(missing_ok=True)
        self.said = self.flounce("bake", *options, model, "--duration", 0, "-o", self.output,
                                 status=status).stderr
        self.assertEqual(self.output.exists(), status == 0)
        data = self.output.read_bytes() if status == 0 else b""
        self.assertNotIn(self.folder.name.encode(), data)
        return data


class OutsideFiles(SourcesCase):
    def check_held_back_until_allowed(self, model: Path) -> None:
        self.assertIn(PHOTO, self.baked_bytes(model, "--allow-folder", self.output.parent,
                                              "--allow-folder", self.download / "linked"))
        self.assertNotIn("held back", self.said)
        self.assertNotIn(PHOTO, self.baked_bytes(model, "--allow-folder", self.output.parent))
        self.assertRegex(self.said, '--allow-folder: warning: .* is held back: .*download-private"')

    def test_an_image_of_a_gltf(self) -> None:
        for uri in (*self.ways_out("photo.png"), "linked.png", "LINKED.PNG",
                    "%2e%2e%2Fdownload-private/photo%2Epng", "C:\\art\\linked.png"):
            with self.subTest(uri):
                self.check_held_back_until_allowed(self.model({"uri": uri}))
        self.check_valid()

    def test_an_image_in_a_view(self) -> None:
        self.check_held_back_until_allowed(self.model(
            {"bufferView": 1, "mimeType": "image/png"},
            bufferViews=[{"buffer": 1, "byteLength": len(PHOTO)}],
            buffers=[{"uri": "linked.png", "byteLength": len(PHOTO)}]))
        self.check_valid()

    def test_a_texture_of_another_format(self) -> None:
        obj, pmx = self.download / "model.obj", self.download / "model.pmx"
        obj.write_text("mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")
        for name in (*self.ways_out("photo.png"), "linked.png"):
            (self.download / "model.mtl").write_text(f"newmtl a\nmap_Kd {name}\n")
            pmx.write_bytes(pmx_with_texture(name))
            for model in (obj, pmx):
                with self.subTest(name, model=model.name):
                    self.check_held_back_until_allowed(model)
        self.check_valid()

    def test_what_stands_in_for_an_image_changes_no_shading(self) -> None:
        self.baked_bytes(self.model(
            {"uri": "linked.png"}, images=[{"uri": "linked.png"}] * 2,
            textures=[{"source": 1}, {"source": 2}],
            materials=[{"normalTexture": {"index": 1}, "emissiveTexture": {"index": 2}}]))
        self.assertEqual(
            [base64.b64decode(image["uri"].split(",")[1])
             for image in Glb(self.output).root["images"]],
            [one_pixel_png(255, 255, 255), one_pixel_png(128, 128, 255), one_pixel_png(0)])

    def test_a_buffer_that_nothing_uses(self) -> None:
        model = self.model(buffers=[{"uri": "../download-private/notes.txt", "byteLength": 1}])
        self.assertNotIn(SECRET[:4], self.baked_bytes(model))
        self.assertIn('notes.txt" is held back', self.said)
        self.assertNotIn(SECRET[:4], self.baked_bytes(model, "--allow-folder", self.private))
        self.check_valid()

    def test_geometry_is_an_error(self) -> None:
        for uri in (*self.ways_out("shape.bin"), "%2E%2E/download-private/shape.bin"):
            with self.subTest(uri):
                self.baked_bytes(self.with_mesh_in(uri), status=1)
                self.assertRegex(self.said, '--allow-folder: .*shape.bin" holds geometry')
                self.baked_bytes(self.with_mesh_in(uri), "--allow-folder", self.private)
                np.testing.assert_array_equal(Glb(self.output).accessor(2), CORNERS)

    def test_so_are_the_keys_of_a_clip(self) -> None:
        model = self.model()
        clip = self.write("download/clip.gltf", {
            "asset": {"version": "2.0"}, "nodes": [{}],
            "animations": [{"samplers": [{"input": 0, "output": 1}], "channels": [
                {"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
            "accessors": [{"componentType": FLOAT, "count": 1, "type": "SCALAR"},
                          {"componentType": FLOAT, "count": 1, "type": "VEC3", "bufferView": 0}],
            "bufferViews": [{"buffer": 0, "byteOffset": 12, "byteLength": 12}],
            "buffers": [{"uri": "linked/shape.bin", "byteLength": 36}]})
        self.baked_bytes(model, "--clip", clip, status=1)
        self.assertIn('clip.gltf: --allow-folder: it reads "shape.bin"', self.said)
        self.baked_bytes(model, "--clip", clip, "--allow-folder", self.private)

    def test_so_is_any_file_that_another_format_reads(self) -> None:
        (self.private / "own.mtl").write_text("newmtl Private\nKd 1 0 0\n")
        obj = self.download / "model.obj"
        obj.write_text("mtllib linked/own.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.baked_bytes(obj, status=1)
        self.assertIn('--allow-folder: it reads "own.mtl"', self.said)
        self.assertIn(b"Private", self.baked_bytes(obj, "--allow-folder", self.private))

    def test_no_bone_is_named_by_the_path_of_its_file(self) -> None:
        model = self.download / "model.ogex"
        model.write_text('Node $top {Name {string {"Top"}}}')
        self.assertIn(b'"model.ogex"', self.baked_bytes(model))

    def test_links_and_dots_that_stay_inside_are_followed(self) -> None:
        (self.download / "art").mkdir()
        (self.download / "art/own.png").write_bytes(PHOTO)
        (self.download / "own.png").symlink_to("art/own.png")
        (self.folder / "shortcut").symlink_to(self.download)
        for uri in ("own.png", "../download/art/own.png", str(self.download / "art/own.png")):
            self.model({"uri": uri})
            self.assertIn(PHOTO, self.baked_bytes(self.folder / "shortcut/model.gltf"), uri)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.download)
        self.assertIn(PHOTO, self.baked_bytes(Path("model.gltf")))

    def test_a_missing_image_keeps_no_folder_of_this_machine(self) -> None:
        self.baked_bytes(self.model({"uri": str(self.private / "gone.png")}))
        self.assertEqual(Glb(self.output).root["images"], [{"uri": "gone.png"}])

    def test_an_allowed_folder_must_exist(self) -> None:
        for folder in ("", self.private / "gone", self.private / "photo.png"):
            self.baked_bytes(self.model(), "--allow-folder", folder, status=1)
            self.assertIn("--allow-folder: no folder", self.said)


class UnusedBytes(SourcesCase):
    def setUp(self) -> None:
        super().setUp()
        self.data = self.download / "data.bin"

    def test_round_an_accessor_and_between_its_elements(self) -> None:
        self.data.write_bytes(SECRET + b"".join(TRIANGLE[at:at + 12] + SECRET for at in (0, 12, 24))
                              + SECRET * 1000)
        data = self.baked_bytes(self.with_mesh_in("data.bin", 36180, offset=36, stride=48))
        self.assertNotIn(SECRET[:4], data)
        self.assertLess(len(data), 4000)
        np.testing.assert_array_equal(Glb(self.output).accessor(2), CORNERS)
        self.check_valid()

    def test_in_a_view_or_an_accessor_that_nothing_uses(self) -> None:
        self.data.write_bytes(SECRET * 3)
        model = self.model(
            accessors=[{"bufferView": 2, "componentType": 5121, "count": 36, "type": "SCALAR"}],
            bufferViews=[{"buffer": 1, "byteLength": 36},
                         {"buffer": 1, "byteOffset": 36, "byteLength": 36}],
            buffers=[{"uri": "data.bin", "byteLength": 108}])
        self.assertNotIn(SECRET[:4], self.baked_bytes(model))
        self.check_valid()

    def test_an_unknown_extension_keeps_what_it_may_refer_to(self) -> None:
        self.data.write_bytes(SECRET + b".a table")
        lists: Json = {
            "bufferViews": [{"buffer": 1, "byteLength": 36},
                            {"buffer": 1, "byteOffset": 37, "byteLength": 7}],
            "extensionsUsed": ["TEST_table"], "extensions": {"TEST_table": {"values": 2}}}
        data = self.baked_bytes(self.model(None, buffers=[{"uri": "data.bin"}], **lists))
        self.assertNotIn(SECRET[:4], data)
        self.assertEqual(Glb(self.output).view(2), b"a table")
        self.data.rename(self.private / "data.bin")
        data = self.baked_bytes(self.model(None, buffers=[{"uri": "linked/data.bin"}], **lists))
        self.assertNotIn(b"a table", data)
        self.assertIn("held back", self.said)

    def test_a_view_keeps_its_compressed_twin(self) -> None:
        self.data.write_bytes(TRIANGLE + SECRET + b"packed" + SECRET)
        twin = {"buffer": 1, "byteOffset": 72, "byteLength": 6, "byteStride": 12, "count": 3}
        data = self.baked_bytes(self.model(
            meshes=[{"primitives": [{"attributes": {"POSITION": 2}}]}],
            accessors=[POSITIONS | {"bufferView": 1}], buffers=[{"uri": "data.bin"}], bufferViews=[
                {"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression": twin}}]))
        self.assertNotIn(SECRET[:4], data)
        glb = Glb(self.output)
        moved = glb.root["bufferViews"][1]["extensions"]["EXT_meshopt_compression"]
        self.assertEqual(glb.binary[moved["byteOffset"]:][:moved["byteLength"]], b"packed")
        self.assertEqual(glb.view(1), TRIANGLE)

    def test_views_that_overlap_go_on_sharing(self) -> None:
        self.data.write_bytes(TRIANGLE * 1000)
        self.baked_bytes(self.model(
            meshes=[{"primitives": [{"attributes": {"POSITION": 2 + n}} for n in range(10)]}],
            accessors=[POSITIONS | {"bufferView": 1 + n, "count": 2700} for n in range(10)],
            bufferViews=[{"buffer": 1, "byteOffset": 12 * n, "byteLength": 32400}
                         for n in range(10)], buffers=[{"uri": "data.bin", "byteLength": 36000}]))
        glb = Glb(self.output)
        self.assertLess(len(glb.binary), 36000)
        for n in range(10):
            np.testing.assert_array_equal(glb.accessor(2 + n), (CORNERS * 1000)[n:n + 2700])

    def test_a_file_that_is_named_as_an_image_but_is_none(self) -> None:
        images: list[Json] = [{"uri": "data.bin"}, {"bufferView": 1, "mimeType": "image/png"}]
        for start in (b"", PHOTO[:8], b"\xff\xd8\xff", b"DDS ", b"RIFF....WEBP"):
            self.data.write_bytes(start + SECRET)
            for image in images:
                with self.subTest(start, image=image):
                    model = self.model(image, buffers=[{"uri": "data.bin"}], bufferViews=[
                        {"buffer": 1, "byteLength": len(start + SECRET)}])
                    self.assertNotIn(SECRET[:4], self.baked_bytes(model))
                    self.assertIn("no kind that glTF holds", self.said)

    def test_what_follows_the_end_of_an_image(self) -> None:
        # A segment that holds a thumbnail's end, and a scan with an escape and a restart.
        jpeg = bytes.fromhex("ffd8 ffe1 0004 ffd9 ffda 0002 12 ff00 34 ffd0 56 ffff ffd9")
        for image in (PHOTO, jpeg):
            self.data.write_bytes(image + SECRET)
            self.baked_bytes(self.model({"uri": "data.bin"}))
            glb = Glb(self.output)
            self.assertEqual(glb.view(glb.root["images"][0]["bufferView"]), image)

    def test_an_image_that_nothing_uses(self) -> None:
        self.data.write_bytes(PHOTO)
        model = self.model(images=[{"uri": "data.bin"}])
        self.assertIn(PHOTO, self.baked_bytes(model, "--allow-folder", self.download))
        self.assertNotIn(PHOTO, self.baked_bytes(model))
        self.assertIn("nothing in the model uses it", self.said)
        model = self.model(images=[{"uri": "data.bin"}],
                           extensions={"VRMC_vrm": {"meta": {"thumbnailImage": 1}}})
        self.assertIn(PHOTO, self.baked_bytes(model))


class RealSources(BakedModelCase):
    def test_a_vrm_keeps_every_image_and_vertex(self) -> None:
        model = self.model("vrm/Godette.vrm")
        original, baked = Glb(model), self.bake(model, "--duration", 0)
        self.assertEqual(baked.root["images"], original.root["images"])
        for image in original.root["images"]:
            self.assertEqual(baked.view(image["bufferView"]), original.view(image["bufferView"]))
        for index in range(len(original.root["accessors"])):
            np.testing.assert_array_equal(baked.accessor(index), original.accessor(index))

    def test_a_pmx_keeps_its_textures(self) -> None:
        for name in ("pmx/gene/Gene_light.pmx", "pmx/appearance-miku/amiku.pmx"):
            said = self.flounce("bake", self.model(name), "--duration", 0, "-o", self.output).stderr
            self.assertNotIn("the texture", said)
            root = Glb(self.output).root
            self.assertGreater(len(root["images"]), 0)
            self.assertNotIn(str(self.model(name).parent), json.dumps(root))
