import gc
import io
import pickle
import re
import warnings

import numpy as np
import pytest
from PIL import Image

import burnish
from support import EXACT, FRONT, LENS, ROOT, SQUARE, TINY, add_square, covered, run_python, square_obj


def test_a_picture_is_the_one_that_the_command_makes(tmp_path):
    file = tmp_path / "command.png"
    run_python("-m", "burnish", "render", "spheres", "--size", "48x32", "--quality", "plain", "-o", file)
    picture = burnish.render("spheres", size=(48, 32), quality="plain")
    assert (picture.shape, picture.dtype, picture.flags.owndata) == ((32, 48, 4), np.uint8, True)
    assert np.array_equal(picture, Image.open(file))


def test_views_have_known_colours_depths_and_ids(renderer):
    node, _, paint = add_square(renderer, base_color=(1, 0, 0.2158605, 1))
    channels = "beauty", "depth", "normal", "id", "material_id"
    views = renderer.render_views(burnish.look_at([(0, 0, 4), (0, 0, 8)]), intrinsics=LENS, channels=channels, **EXACT)
    assert {name: (array.shape[3:], array.dtype.name) for name, array in views.items()} == {
        "beauty": ((4,), "uint8"),
        "depth": ((), "float32"),
        "normal": ((3,), "float32"),
        "id": ((), "uint32"),
        "material_id": ((), "uint32"),
    }
    assert [covered(ids == node.index + 1) for ids in views["id"]] == [(8, 8, 24, 24), (12, 12, 20, 20)]
    assert views["material_id"][0, 16, 16] == paint.index + 2
    assert views["beauty"][0, 16, 16].tolist() == pytest.approx([255, 0, 128, 255], abs=1)
    assert views["depth"][:, 16, 16].tolist() == pytest.approx([4, 8], rel=1e-5)
    assert views["normal"][0, 16, 16].tolist() == pytest.approx([0, 0, 1], abs=1e-3)
    assert views.exposures.tolist() == [0, 0]


def test_each_view_has_its_own_poses_and_light(renderer):
    node, _, _ = add_square(renderer)
    transforms = np.tile(np.eye(4), (3, 1, 1, 1))
    transforms[1, 0, :2, 3] = 1, 0.5
    views = renderer.render_views(
        [FRONT] * 3,
        intrinsics=LENS,
        channels=("beauty", "id"),
        encoding="linear",
        nodes=[node],
        transforms=transforms,
        visible=[[True], [True], [False]],
        env=(1, 1, 1),
        env_intensity=[1, 2, 3],
        **TINY,
    )
    assert [covered(ids) for ids in views["id"][:2]] == [(8, 8, 24, 24), (16, 4, 32, 20)]
    assert not views["id"][2].any()
    assert views["beauty"][:, 0, 0, 0].tolist() == pytest.approx([1, 2, 3], rel=1e-2)


def test_the_callers_arrays_are_filled(renderer):
    add_square(renderer)
    expected = renderer.render_views([FRONT] * 2, channels=("beauty", "depth"), **TINY)
    out = {name: np.zeros(array.shape, array.dtype) for name, array in expected.items()}
    views = renderer.render_views([FRONT] * 2, out=out, **TINY)
    assert all(views[name] is out[name] and np.array_equal(out[name], expected[name]) for name in expected)

    wide = np.zeros((32, 64, 4), np.uint8)
    renderer.render(FRONT, out=wide[:, 32:], **TINY)
    assert np.array_equal(wide[:, 32:], renderer.render(FRONT, **TINY))


def test_no_cameras_give_no_views(renderer):
    assert renderer.render_views(np.empty((0, 4, 4)), **TINY)["beauty"].shape == (0, 32, 32, 4)


def test_keywords_count_for_one_call(renderer):
    def sky(**settings):
        return renderer.render(FRONT, encoding="linear", **TINY, **settings)[0, 0, :3].tolist()

    built_in = sky()
    assert sky(env=(1, 2, 3)) == pytest.approx([1, 2, 3], rel=1e-2)
    assert sky() == built_in
    renderer.set_environment(np.full((4, 8, 3), 0.5))
    assert sky(env="none") == [0, 0, 0]
    assert sky() == pytest.approx([0.5] * 3, rel=1e-2)


def test_a_scenes_settings_are_the_defaults(renderer):
    renderer.set_scene(burnish.Scene(settings=[("size", "8x4"), ("quality", "plain"), ("background", "#ff0000")]))
    assert renderer.render().tolist() == [[[255, 0, 0, 255]] * 8] * 4
    assert renderer.render(size=np.array([4, 8]), background=None, ground=np.False_).shape == (8, 4, 4)


def test_a_size_may_be_one_number_and_a_background_three(renderer):
    assert burnish.Cameras(FRONT, size=2).size == (2, 2)
    renderer.set_scene(burnish.Scene())
    assert renderer.render(size=2, background=(1, 0, 1), quality="plain").tolist() == [[[255, 0, 255, 255]] * 2] * 2


def test_an_animation_without_a_time_gets_a_warning(renderer):
    renderer.set_scene(burnish.Scene(animations=[burnish.Animation(name="walk")]))
    with pytest.warns(burnish.BurnishWarning, match="animation has no effect"):
        renderer.render(animation="walk", **TINY)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        renderer.render_views([FRONT] * 2, animation="walk", time=[0, 1], **TINY)


def test_each_setting_of_the_command_is_a_keyword_with_its_help():
    usage = " ".join(run_python("-m", "burnish", "render", "--help").split())
    assert len(burnish.Settings.__annotations__) > 40
    for name in burnish.Settings.__annotations__:
        assert f"--{name.replace('_', '-')}" in usage
        assert re.search(rf"^{name}: (.*)\. Takes", burnish.render.__doc__, re.MULTILINE)[1] in usage


def test_results_outlive_their_renderer():
    with burnish.Renderer() as renderer:
        renderer.set_scene(burnish.mesh_from_arrays(*SQUARE))
        picture = renderer.render(background="#ff0000", **TINY)
        renderer.render(background="#0000ff", **TINY)
        views, scene = renderer.render_views(FRONT, channels="depth", **TINY), renderer.scene()
    with pytest.raises(burnish.UsageError, match="closed"):
        renderer.render(**TINY)
    del renderer
    gc.collect()
    assert picture[0, 0].tolist() == [255, 0, 0, 255]
    assert pickle.loads(pickle.dumps(views))["depth"][0, 16, 16] == pytest.approx(4)
    assert np.array_equal(scene.meshes[0].primitives[0].positions, SQUARE[0])


def test_pictures_display_but_compute_as_plain_arrays(renderer):
    add_square(renderer)
    views = renderer.render_views(burnish.orbit([0, 20, 40], 90, 4), channels=("beauty", "depth"), **TINY)
    pictures = views["beauty"]
    assert np.array_equal(Image.open(io.BytesIO(pictures[1]._repr_png_())), pictures[1])
    sheet = np.array(Image.open(io.BytesIO(pictures._repr_png_())))
    assert np.array_equal(sheet[32:], np.hstack([pictures[2], np.zeros_like(pictures[2])]))
    assert views["depth"]._repr_png_() is None
    assert (type(pictures / 255), type(pictures.max())) == (np.ndarray, np.uint8)
    same = pictures
    same //= 2
    assert same is pictures


@pytest.mark.parametrize(
    ("name", "shape", "dtype"), [("a.png", (3, 5, 4), np.uint8), ("a.png", (3, 5), np.uint16), ("a.exr", (3, 5), "f4")]
)
def test_images_are_saved_and_loaded_exactly(tmp_path, name, shape, dtype):
    image = np.random.default_rng(0).integers(0, 256, shape).astype(dtype)
    burnish.save_image(image[::-1], tmp_path / name)
    assert np.array_equal(burnish.load_image(tmp_path / name), image[::-1])


def test_the_readmes_lines_run(tmp_path, monkeypatch):
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model.obj").write_bytes(square_obj())
    small = re.sub(r"size=\(\d+, \d+\)", 'size=(16, 16), quality="plain"', code.replace("model.glb", "model.obj"))
    names = {}
    exec(re.sub(r":\d+", ":3", small), names)
    assert names["picture"].shape == (16, 16, 4)
    assert names["views"]["depth"].any(axis=(1, 2)).tolist() == [True] * 3


def test_a_large_arrays_memory_is_used_again_but_only_when_nothing_refers_to_it(renderer, monkeypatch):
    monkeypatch.setattr("burnish._memory._LEAST_BYTES", 1)

    def sky(radiance):
        return renderer.render_views(FRONT, encoding="linear", env=[radiance] * 3, **TINY)["beauty"]

    first = sky(1)
    address, row = first.ctypes.data, np.from_dlpack(first[0, 0])
    del first
    second = sky(2)
    assert not np.shares_memory(second, row)
    assert (row[0, 0], second[0, 0, 0, 0]) == pytest.approx((1, 2), rel=1e-2)
    del row
    stranger = np.zeros_like(second)
    third = sky(4)
    assert third.ctypes.data == address != stranger.ctypes.data
    assert pickle.loads(pickle.dumps(third))[0, -1, -1, 0] == pytest.approx(4, rel=1e-2)
