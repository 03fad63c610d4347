import numpy as np
import pytest

import burnish
from support import SQUARE, TINY, add_square

VIEW = np.linalg.inv(burnish.look_at((1, 2, 4), (0.2, 0, 0), (0.3, 1, 0)))


def seen_pixels(renderer, cameras):
    """The column and the row of each pixel that shows the square, and its depth."""
    add_square(renderer)
    depth = renderer.render_views(cameras, channels="depth", quality="plain")["depth"][0]
    rows, columns = np.nonzero(depth)
    assert depth.shape == (24, 40) and len(rows) > 50
    return np.stack([columns, rows], axis=1), depth[rows, columns]


def assert_on_the_square(points):
    assert abs(points[:, 2]).max() < 1e-3
    assert points[:, :2].min(axis=0) == pytest.approx([-1, -1], abs=0.1)
    assert points[:, :2].max(axis=0) == pytest.approx([1, 1], abs=0.1)
    assert abs(points).max() < 1.002


def test_depth_unprojects_through_opencvs_matrices(renderer):
    k = np.array([[40, 0, 21.3], [0, 34, 10.6], [0, 0, 1]])
    extrinsics = np.diag([1, -1, -1, 1]) @ VIEW
    cameras = burnish.from_opencv(k, extrinsics[:3], (40, 24))
    pixels, depth = seen_pixels(renderer, cameras)
    in_view = np.insert(pixels, 2, 1, axis=1) @ np.linalg.inv(k).T * depth[:, None]
    assert_on_the_square((in_view - extrinsics[:3, 3]) @ extrinsics[:3, :3])
    assert all(map(np.allclose, cameras.to_opencv(), (k, extrinsics)))


@pytest.mark.parametrize("orthographic", [False, True])
def test_depth_unprojects_through_opengls_matrices(renderer, orthographic):
    left, right, bottom, top, near, far = (-1.7, 2, -1.5, 1.6, 1, 9) if orthographic else (-0.4, 0.5, -0.4, 0.35, 1, 9)
    width, height, length = right - left, top - bottom, far - near
    x, y, z = (right + left) / width, (top + bottom) / height, (far + near) / length
    if orthographic:
        rows = [2 / width, 0, 0, -x], [0, 2 / height, 0, -y], [0, 0, -2 / length, -z], [0, 0, 0, 1]
    else:
        rows = [2 / width, 0, x, 0], [0, 2 / height, y, 0], [0, 0, -z, -2 * far / length], [0, 0, -1, 0]
    cameras = burnish.from_opengl(rows, VIEW, (40, 24))
    assert (cameras.znear, cameras.zfar) == pytest.approx((near, far))

    pixels, depth = seen_pixels(renderer, cameras)
    on_near_plane = (left, top) + (pixels + 0.5) / (40, 24) * (width, -height)
    in_view = np.column_stack([on_near_plane * (1 if orthographic else depth[:, None]), -depth])
    assert_on_the_square((in_view - VIEW[:3, 3]) @ VIEW[:3, :3])


@pytest.mark.parametrize("angles", [(30, 70), (200, 140), (45, 0), (-60, 180)])
def test_an_orbit_is_that_of_the_setting(renderer, angles):
    add_square(renderer)
    cameras = renderer.cameras(orbit=(*angles, 5), target=(1, 2, 3), fov=90, size=(40, 24))
    assert np.allclose(cameras.world_from_view, burnish.orbit(*angles, 5, (1, 2, 3)))
    assert cameras.intrinsics[0].tolist() == pytest.approx([12, 12, 20, 12])


def test_bare_poses_follow_the_field_of_view(renderer):
    views = renderer.render_views(burnish.orbit([0, 90], 90, [1, 2]), fov=90, **TINY)
    assert np.allclose(views.cameras.intrinsics, 16)
    assert np.allclose(views.cameras[1].world_from_view[0, :3, 3], (2, 0, 0))


def test_bare_poses_follow_the_scenes_own_field_of_view(renderer):
    renderer.set_scene(burnish.Scene(settings=[("fov", "90")]))
    assert np.allclose(renderer.render_views(np.eye(4), **TINY).cameras.intrinsics, 16)
    assert renderer.render_views(np.eye(4), intrinsics=(1, 2, 3, 4), **TINY).cameras.intrinsics.tolist() == [
        [1, 2, 3, 4]
    ]


def test_views_have_the_intrinsics_of_their_own_size(renderer):
    cameras = burnish.Cameras(np.eye(4), (8, 6, 5, 3), (8, 8))
    used = renderer.render_views(cameras, size=(24, 16), quality="plain").cameras
    assert (used.size, used.intrinsics.tolist()) == ((24, 16), [[16, 12, 14, 6]])


def test_a_list_of_cameras_is_joined(renderer):
    add_square(renderer)
    cameras = renderer.cameras([(0, 90), (20, 80, 5), np.array([40, 70, 6])], size=(16, 16))
    assert np.allclose(cameras.world_from_view[1:], burnish.orbit([20, 40], [80, 70], [5, 6]))
    whole = renderer.render_views(cameras, channels="depth,id", quality="plain")
    picked = renderer.render_views([cameras[2], cameras[:2]], channels="depth", quality="plain")
    assert whole["id"].any(axis=(1, 2)).all()
    assert np.allclose(picked["depth"], whole["depth"][[2, 0, 1]])


def test_a_layouts_cameras_see_all_of_the_scene(renderer):
    renderer.set_scene(burnish.mesh_from_arrays(SQUARE[0] + 10, SQUARE[1]))
    assert renderer.bounds().tolist() == [[9, 9, 10], [11, 11, 10]]
    cameras = renderer.cameras("random:5", elevation=(10, 20), seed=3, size=(40, 24))
    k, extrinsics = cameras.to_opencv()
    projected = k @ extrinsics[:, :3] @ np.insert(SQUARE[0] + 10, 3, 1, axis=1).T
    pixels = (projected[:, :2] / projected[:, 2:]).swapaxes(1, 2)
    assert len(cameras) == 5 and (pixels > -0.5).all() and (pixels < (39.5, 23.5)).all()
    elevations = np.degrees(np.arcsin(cameras.world_from_view[:, 1, 2]))
    assert (abs(elevations - 15) <= 5).all()
