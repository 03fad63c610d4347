import contextlib
import copy
import dataclasses
import pickle
import random

import numpy as np
import pytest

import burnish
from burnish import UsageError
from support import FRONT, LENS, SQUARE, SQUARE_UVS, TINY, add_square, square_obj

PICTURES = np.zeros((1, 32, 32, 4), np.uint8)
SKEWED = [[1, 0.5, 0], [0, 1, 0], [0, 0, 1]]


def views(renderer, cameras=FRONT, **keywords):
    return renderer.render_views(cameras, **{**TINY, **keywords})


MISTAKES = [
    (lambda r: r.render(sise=(8, 8)), TypeError, "did you mean 'size'"),
    (lambda r: r.render(output="a.png"), TypeError, "save_image"),
    (lambda r: r.render(size=(0, 8)), UsageError, "size cannot be"),
    (lambda r: r.render(quality="best"), UsageError, "plain"),
    (lambda r: r.render(fov={}), TypeError, "fov must be"),
    (lambda r: r.render(encoding="raw", **TINY), UsageError, "srgb8, linear"),
    (lambda r: r.render([FRONT] * 2), UsageError, "render_views"),
    (lambda r: r.render(intrinsics=LENS), UsageError, "need a pose"),
    (lambda r: r.render(FRONT, orbit=(0, 90)), UsageError, "orbit has no effect"),
    (lambda r: r.render(env=np.ones((4, 8, 3))), UsageError, "set_environment"),
    (lambda r: r.cameras([FRONT] * 2), UsageError, r"burnish.Cameras\(poses\)"),
    (lambda r: views(r, [r.cameras(size=(8, 8)), r.cameras(size=(4, 4))]), UsageError, "one size"),
    (lambda r: r.render(progress=3), TypeError, "progress must be"),
    (lambda r: views(r, np.eye(3)), UsageError, r"\(N, 4, 4\).*not \(3, 3\)"),
    (lambda r: views(r, FRONT.T), UsageError, "transpose"),
    (lambda r: views(r, FRONT * np.nan), UsageError, "not finite"),
    (lambda r: views(r, "front"), TypeError, "not str.*renderer.cameras"),
    (lambda r: views(r, [[1, 2], [3]]), UsageError, "not an array"),
    (lambda r: views(r, intrinsics=np.eye(3)), UsageError, "from_opencv"),
    (lambda r: views(r, intrinsics=[LENS] * 2), UsageError, r"not \(2, 4\)"),
    (lambda r: views(r, intrinsics=(0, 0, 0, 0)), UsageError, "fx and fy"),
    (lambda r: views(r, intrinsics=LENS, fov=30), UsageError, "not both"),
    (lambda r: views(r, channels=("beauty", "dept")), UsageError, "depth"),
    (lambda r: views(r, channels=()), UsageError, "at least one"),
    (lambda r: views(r, env_rotation=[1, 2]), UsageError, "env_rotation must have the shape"),
    (lambda r: views(r, nodes=[0], transforms=np.eye(4)), UsageError, r"\(1, 1, 4, 4\)"),
    (lambda r: views(r, nodes=[7], visible=[[1]]), UsageError, "node"),
    (lambda r: views(r, device="tpu"), UsageError, "cuda"),
    (lambda r: views(r, out=PICTURES), TypeError, "dictionary"),
    (lambda r: views(r, out={"beauty": PICTURES[:, 1:]}), UsageError, "must have the shape"),
    (lambda r: views(r, out={"beauty": PICTURES / 2}), TypeError, "must hold uint8"),
    (lambda r: views(r, out={"beauty": PICTURES[:, ::-1]}), UsageError, "contiguous"),
    (lambda r: views(r, out={"beauty": np.broadcast_to(PICTURES, PICTURES.shape)}), UsageError, "writable"),
    (lambda r: views(r, out={"beauty": PICTURES}, channels="depth"), UsageError, "not among"),
    (lambda r: r.set_scene(3), TypeError, "not int"),
    (lambda r: r.set_scene("no such.glb"), FileNotFoundError, "no such.glb"),
    (lambda r: r.set_scene(b"glTF, but no more"), burnish.InputError, "^model.glb"),
    (lambda r: r.set_scene(burnish.Scene([burnish.Node(mesh=2)])), ValueError, "mesh"),
    (lambda r: r.set_scene(burnish.Scene([burnish.Node(name=2)])), TypeError, r"scene.nodes\[0\].name must be a str"),
    (lambda r: r.add_material(base_color=(1, 1, 1)), UsageError, "material.base_color must have 4 items"),
    (lambda r: r.add_material(alpha_mode="clear"), UsageError, "opaque, mask, blend"),
    (lambda r: r.add_material(textures={"colour": burnish.TextureRef()}), UsageError, "base_color"),
    (lambda r: r.add_material(shine=1), TypeError, "shine"),
    (lambda r: r.add_image(np.zeros((4, 4, 2), np.uint8)), UsageError, r"not \(4, 4, 2\)"),
    (lambda r: r.add_image(np.zeros((4, 4), int)), TypeError, "uint8"),
    (lambda r: r.add_image(burnish.Image(width=4, height=4)), ValueError, "image"),
    (lambda r: r.set_environment(PICTURES[0]), TypeError, "floats"),
    (lambda r: r.set_environment(np.zeros((0, 0, 3))), UsageError, "shape"),
    (lambda r: r.remove(0), TypeError, "NodeHandle"),
    (lambda r: r.set_visible(burnish.MeshHandle(0), True), TypeError, "not MeshHandle"),
    (lambda r: r.set_visible(2**40, True), UsageError, "must be from"),
    (lambda r: r.remove(burnish.MeshHandle(0)), UsageError, "use"),
    (lambda r: r.find_node("hand"), UsageError, "no node 'hand'"),
    (lambda r: pickle.dumps(r), TypeError, "each worker"),
    (lambda r: burnish.mesh_from_arrays(SQUARE[0], [[0, 1, 4]]), UsageError, "vertex 4"),
    (lambda r: burnish.mesh_from_arrays(SQUARE[0], [[0, 1, -1]]), UsageError, "from 0"),
    (lambda r: burnish.mesh_from_arrays(SQUARE[0], [[0, 1, 2.5]]), TypeError, "integers"),
    (lambda r: burnish.mesh_from_arrays(*SQUARE, normals=[[0, 0, 1]]), UsageError, r"\(4, 3\)"),
    (lambda r: burnish.from_opencv(SKEWED, np.eye(4)), UsageError, "skew"),
    (lambda r: burnish.look_at((0, 0, 0)), UsageError, "own place"),
    (lambda r: burnish.orbit([1, 2], [1, 2, 3], 1), UsageError, "differ in length"),
    (lambda r: burnish.Renderer("no such adapter"), burnish.NoDeviceError, "Choose one"),
]


@pytest.mark.parametrize(("mistake", "kind", "message"), MISTAKES, ids=[message for *_, message in MISTAKES])
def test_a_mistake_is_named_and_changes_nothing(renderer, mistake, kind, message):
    add_square(renderer)
    with pytest.raises(kind, match=message):
        mistake(renderer)
    assert renderer.bounds().tolist() == [[-1, -1, 0], [1, 1, 0]]


def test_a_stale_handle_is_refused_though_its_place_is_taken(renderer):
    node, mesh, paint = add_square(renderer)
    image = renderer.add_image(PICTURES[0])
    for thing in node, mesh, paint, image:
        renderer.remove(thing)
    assert [new.index for new in (*add_square(renderer), renderer.add_image(PICTURES[0]))] == [0] * 4
    for use in [
        lambda: renderer.set_visible(node, False),
        lambda: renderer.add_instance(mesh),
        lambda: renderer.get(paint),
        lambda: renderer.add_node(parent=node),
        lambda: renderer.add_mesh(burnish.mesh_from_arrays(*SQUARE, material=paint)),
        lambda: renderer.add_material(textures={"normal": burnish.TextureRef(image)}),
        lambda: views(renderer, nodes=[node], visible=[[True]]),
    ]:
        with pytest.raises(UsageError, match="removed"):
            use()


def test_a_handle_belongs_to_its_renderer(renderer):
    with burnish.Renderer() as other, pytest.raises(UsageError, match="another renderer"):
        renderer.remove(other.add_node())


def test_a_lost_device_is_an_exception():
    with burnish.Renderer() as renderer, pytest.raises(burnish.DeviceLostError):
        renderer._call("inject_device_loss")
        renderer.render(**TINY)


def test_a_warning_points_at_the_callers_line(tmp_path):
    (tmp_path / "a.obj").write_bytes(b"mtllib gone.mtl\nusemtl a\n" + square_obj())
    with pytest.warns(burnish.BurnishWarning, match="gone.mtl") as caught:
        burnish.load(tmp_path / "a.obj")
    assert caught[0].filename == __file__


def structures_in(value):
    if dataclasses.is_dataclass(value):
        yield value
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from structures_in(item)


@pytest.mark.filterwarnings("ignore::burnish.BurnishWarning")
def test_no_value_in_any_field_crashes(renderer):
    whole = burnish.scene_from_arrays(*SQUARE, uvs=SQUARE_UVS, textures={"base_color": PICTURES[0]})
    whole.cameras, whole.lights, whole.skins = [burnish.Camera()], [burnish.Light()], [burnish.Skin()]
    whole.animations = [burnish.Animation("", [burnish.Channel(property="scale", times=[0], values=[1, 1, 1])])]
    numbers = [-1, 0, 1, 7, 2**31 - 1, 2**70, 1e30, np.nan]
    odd = [*numbers, None, "", "x", b"x", {}, [], [[]], [None], [9], (1, 2), np.ones((5, 3)), np.eye(4), 1j, object()]
    choose = random.Random(1).choice
    accepted = 0
    for _ in range(600):
        scene = copy.deepcopy(whole)
        part = choose(list(structures_in(scene)))
        setattr(part, choose(dataclasses.fields(part)).name, choose(odd))
        with contextlib.suppress(TypeError, ValueError):
            renderer.add_instance(renderer.add_model(scene))
            accepted += 1
    assert 50 < accepted < 400
