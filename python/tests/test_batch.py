import io
import json
import tarfile

import numpy as np
import pytest

import burnish
from support import FRONT, LENS, TINY, covered, square_obj


@pytest.fixture(scope="module")
def batch():
    with burnish.Batch() as batch:
        yield batch


@pytest.fixture
def square(tmp_path):
    (tmp_path / "square.obj").write_bytes(square_obj())
    return tmp_path / "square.obj"


def test_a_broken_scene_costs_only_itself(batch, square, renderer, tmp_path):
    broken, whole = batch.run([tmp_path / "gone.glb", square], views="sphere:3", cameras="nerf", **TINY)
    assert "gone.glb" in broken.error and not broken.files
    with pytest.raises(burnish.InputError, match="gone.glb"):
        broken.save(tmp_path / "out")

    whole.save(tmp_path / "out")
    camera_file = tmp_path / "out/square/transforms.json"
    renderer.set_scene(square)
    pictures = renderer.render_views(burnish.load_cameras(camera_file), quality="plain")["beauty"]
    for frame, picture in zip(json.loads(camera_file.read_text())["frames"], pictures, strict=True):
        saved = burnish.load_image((camera_file.parent / frame["file_path"]).with_suffix(".png"))
        assert abs(saved.astype(int) - picture).mean() < 0.1


def test_a_shard_holds_a_sample_for_each_camera(batch, square, tmp_path):
    cameras = burnish.Cameras([FRONT] * 2, [LENS, (16, 16, 16, 16)], (32, 32))
    results = batch.run({"a/b": square}, views=cameras, channels=["depth"], for_shard=True, quality="plain")
    burnish.write_shard(tmp_path / "0.tar", results)
    with tarfile.open(tmp_path / "0.tar") as shard:
        depths = [np.load(io.BytesIO(shard.extractfile(file).read())) for file in shard if file.name.endswith(".npy")]
    assert [covered(depth) for depth in depths] == [(8, 8, 24, 24), (12, 12, 20, 20)]


def test_a_size_scales_the_cameras_that_are_given(batch, square):
    cameras = burnish.Cameras(FRONT, LENS, (32, 32))
    files = batch.run(square, views=cameras, channels=["depth"], size=(16, 16), quality="plain")[0].files
    assert covered(np.load(io.BytesIO(files["square/000.depth.npy"]))) == (4, 4, 12, 12)


@pytest.mark.parametrize("scenes", [["a/scene.glb", "b/Scene.obj"], {"../up": "spheres"}, {"/root": "spheres"}])
def test_names_neither_collide_nor_leave_the_folder(batch, scenes):
    with pytest.raises(burnish.UsageError, match="name"):
        batch.run(scenes)


def test_an_exception_stops_a_batch_and_leaves_it_usable(batch, square):
    with pytest.raises(ZeroDivisionError):
        batch.run({str(number): square for number in range(100_000)}, progress=lambda *_: 1 / 0, **TINY)
    assert list(batch.run(square, **TINY)[0].files) == ["square.png"]
