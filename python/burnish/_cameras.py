"""Cameras, in Burnish's convention and from others'."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import as_array, checked, for_each
from ._errors import UsageError, missing_file_as_such
from ._pictures import FilePath
from ._process import library_call
from ._types import Array

_OPENCV_AXES = np.diag([1.0, -1.0, -1.0, 1.0])


@dataclass(frozen=True, eq=False, init=False)
class Cameras:
    """N cameras. Each looks along its -Z, with +Y up and +X to the right, as in glTF, OpenGL and NeRF.

    Indexing gives some of them. A renderer also takes a list of Cameras, which it joins.
    """

    world_from_view: Array
    """(N, 4, 4), with the position in the last column. One (4, 4) matrix is taken too."""
    intrinsics: Array | None
    """(N, 4) or (4,): fx, fy, cx and cy in pixels, where the top left pixel's centre is (0.5, 0.5). Without them the
    setting `fov` decides, which is 45 degrees by default."""
    size: tuple[int, int] | None
    """The width and height that the intrinsics are for, and the default size of the pictures. For pictures of another
    size they are scaled by the height."""
    orthographic: bool
    """If so, fx and fy are pixels for each unit of the scene."""
    znear: float
    """0 takes it from the scene's bounds."""
    zfar: float
    """0 is infinitely far."""

    def __init__(
        self,
        world_from_view: ArrayLike,
        intrinsics: ArrayLike | None = None,
        size: int | tuple[int, int] | None = None,
        orthographic: bool = False,
        znear: float = 0,
        zfar: float = 0,
    ) -> None:
        poses = _matrices(world_from_view, "world_from_view")
        if intrinsics is not None:
            intrinsics = as_array(intrinsics, "intrinsics")
            if intrinsics.shape[-2:] == (3, 3):
                raise UsageError("intrinsics must be fx, fy, cx and cy; for a matrix K, see burnish.from_opencv")
            intrinsics = for_each(intrinsics, "intrinsics", np.float64, len(poses), (4,))
        if size is not None:
            size = _sides(size)
        self.__dict__.update(
            world_from_view=poses, intrinsics=intrinsics, size=size, orthographic=orthographic, znear=znear, zfar=zfar
        )

    def __len__(self) -> int:
        return len(self.world_from_view)

    def __getitem__(self, index: Any) -> "Cameras":
        intrinsics = None if self.intrinsics is None else self.intrinsics[index]
        return replace(self, world_from_view=self.world_from_view[index], intrinsics=intrinsics)

    def to_opencv(self) -> tuple[Array, Array]:
        """The arguments of from_opencv: K as (N, 3, 3), and the extrinsic matrices as (N, 4, 4)."""
        if self.intrinsics is None or self.orthographic:
            raise UsageError("only perspective cameras with intrinsics have a matrix K")
        matrix = np.tile(np.eye(3), (len(self), 1, 1))
        matrix[:, [0, 1, 0, 1], [0, 1, 2, 2]] = self.intrinsics - [0, 0, 0.5, 0.5]
        return matrix, _OPENCV_AXES @ _inverse(self.world_from_view, "world_from_view")


CameraSource = Cameras | Sequence[Cameras] | ArrayLike
"""Cameras, a list of them, or their world_from_view."""


def as_cameras(given: CameraSource, intrinsics: ArrayLike | None) -> Cameras:
    cameras: Any = given
    if isinstance(cameras, str):
        raise TypeError(f"cameras must be Cameras or poses, not str; for a layout, give renderer.cameras({cameras!r})")
    if isinstance(cameras, (list, tuple)) and cameras and all(isinstance(each, Cameras) for each in cameras):
        cameras = _joined(cameras)
    if not isinstance(cameras, Cameras):
        return Cameras(cameras, intrinsics)
    return cameras if intrinsics is None else replace(cameras, intrinsics=intrinsics)  # type: ignore[arg-type]


def _joined(parts: Sequence[Cameras]) -> Cameras:
    if len({(part.size, part.orthographic, part.intrinsics is None) for part in parts}) > 1:
        raise UsageError("Cameras in a list must have one size and one kind of projection, and all or none intrinsics")
    lenses = [part.intrinsics for part in parts if part.intrinsics is not None]
    planes = {(part.znear, part.zfar) for part in parts}
    return Cameras(
        np.concatenate([part.world_from_view for part in parts]),
        np.concatenate(lenses) if lenses else None,
        parts[0].size,
        parts[0].orthographic,
        *(planes.pop() if len(planes) == 1 else (0, 0)),
    )


def with_intrinsics(cameras: Cameras, settings: _core.Settings, given_fov: object) -> Cameras:
    """The same cameras, with the intrinsics of the pictures that these settings make."""
    size = settings.size()
    if cameras.intrinsics is None:
        intrinsics = settings.default_intrinsics(bool(cameras.orthographic), len(cameras))
    elif given_fov is not None:
        raise UsageError("give either intrinsics or fov, not both")
    elif cameras.size in (None, size):
        return cameras
    else:
        intrinsics = settings.resized_intrinsics(cameras)
    whole = object.__new__(Cameras)  # The poses have been checked.
    whole.__dict__.update(cameras.__dict__, intrinsics=intrinsics, size=size)
    return whole


def load_cameras(path: FilePath, size: int | tuple[int, int] = (800, 800)) -> Cameras:
    """Reads a NeRF's or nerfstudio's transforms.json, or Burnish's cameras.json. `size` is for a file that has none."""
    found = _core.Warnings()
    with library_call(found.take), missing_file_as_such(path):
        return Cameras(*_core.load_cameras(os.fspath(path), _sides(size), found))


def _sides(size: int | tuple[int, int]) -> tuple[int, int]:
    """One number is a square."""
    width, height = checked([size] * 2 if np.isscalar(size) else size, "size", np.uint32, (2,)).tolist()
    return width, height


def _matrices(value: ArrayLike, name: str) -> Array:
    """(N, 4, 4) from one or many affine matrices, with or without their last row."""
    return _core.affine_matrices(checked(value, name, np.float64, (None, 4, 4), (4, 4), (None, 3, 4), (3, 4)), name)


def _inverse(matrices: Array, name: str) -> Array:
    try:
        return np.linalg.inv(matrices)
    except np.linalg.LinAlgError:
        raise UsageError(f"{name} has no inverse") from None


def _paired(poses: Array, intrinsics: Array) -> Array:
    """One pose serves any number of intrinsics."""
    return np.repeat(poses, len(intrinsics), axis=0) if len(poses) == 1 else poses


def from_opencv(matrix: ArrayLike, view_from_world: ArrayLike, size: int | tuple[int, int] | None = None) -> Cameras:
    """Cameras that project as OpenCV's do, without distortion.

    Args:
        matrix: K, as (3, 3) or (N, 3, 3). The top left pixel's centre is (0, 0).
        view_from_world: the extrinsic [R | t], as (3, 4) or (4, 4), or N of them. The camera looks along +Z, with +Y
            down.
        size: the width and height that K is for.
    """
    k = checked(matrix, "matrix", np.float64, (None, 3, 3), (3, 3)).reshape(-1, 3, 3)
    if not np.allclose(k[:, [0, 1, 2, 2, 2], [1, 0, 0, 1, 2]], [0, 0, 0, 0, 1], atol=1e-6):
        raise UsageError("matrix must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with no skew")
    poses = _inverse(_matrices(view_from_world, "view_from_world"), "view_from_world") @ _OPENCV_AXES
    intrinsics = k[:, [0, 1, 0, 1], [0, 1, 2, 2]] + [0, 0, 0.5, 0.5]
    return Cameras(_paired(poses, intrinsics), intrinsics, size)


def from_opengl(projection: ArrayLike, view_from_world: ArrayLike, size: int | tuple[int, int]) -> Cameras:
    """Cameras that project and clip as OpenGL's do. Both matrices multiply column vectors.

    Args:
        projection: (4, 4), as glFrustum, gluPerspective or glOrtho make it. Its far plane may be infinitely far.
        view_from_world: the view matrix, as (4, 4) or (N, 4, 4).
        size: the viewport's width and height.
    """
    p = checked(projection, "projection", np.float64, (4, 4))
    width, height = _sides(size)
    orthographic = np.allclose(p[3], [0, 0, 0, 1])
    if not (orthographic or np.allclose(p[3], [0, 0, -1, 0])) or not p[2, 2] < 0:
        raise UsageError("projection is not one of OpenGL's; if it is kept column by column, transpose it")
    shift_x, shift_y = p[:2, 3] if orthographic else -p[:2, 2]
    intrinsics = np.array([p[0, 0] * width, p[1, 1] * height, (1 + shift_x) * width, (1 - shift_y) * height]) / 2
    if orthographic:
        znear, zfar = (p[2, 3] + 1) / p[2, 2], (p[2, 3] - 1) / p[2, 2]
    else:
        znear, zfar = p[2, 3] / (p[2, 2] - 1), p[2, 3] / (p[2, 2] + 1) if p[2, 2] < -1 else 0
    poses = _inverse(_matrices(view_from_world, "view_from_world"), "view_from_world")
    return Cameras(poses, intrinsics, (width, height), orthographic, znear, zfar)


def look_at(eye: ArrayLike, target: ArrayLike = (0, 0, 0), up: ArrayLike = (0, 1, 0)) -> Array:
    """The pose of a camera or a light at `eye`, as (4, 4). If any argument is (N, 3), the result is (N, 4, 4)."""
    named = {"eye": eye, "target": target, "up": up}
    points = _broadcast({name: checked(value, name, np.float64, (None, 3), (3,)) for name, value in named.items()})
    return _core.look_at(*(array.reshape(-1, 3) for array in points)).reshape(*points[0].shape[:-1], 4, 4)


def orbit(theta: ArrayLike, phi: ArrayLike, radius: ArrayLike, target: ArrayLike = (0, 0, 0)) -> Array:
    """The pose of a camera that looks at `target`, as the setting `orbit` places it: (4, 4), or (N, 4, 4).

    Args:
        theta: degrees about +Y, from +Z toward +X. Each of these three is one number, or N.
        phi: degrees down from +Y, so that 90 is level.
        radius: the distance from the target.
    """
    named = {"theta": theta, "phi": phi, "radius": radius}
    around, down, distance = _broadcast(
        {name: checked(value, name, np.float64, (None,), ()) for name, value in named.items()}
    )
    around, down = np.radians(around), np.radians(down)
    back = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)], axis=-1)
    up = np.stack([-np.cos(down) * np.sin(around), np.sin(down), -np.cos(down) * np.cos(around)], axis=-1)
    centre = checked(target, "target", np.float64, (3,), (*around.shape, 3))
    return look_at(centre + distance[..., None] * back, centre, up)


def _broadcast(arrays: dict[str, Array]) -> tuple[Array, ...]:
    try:
        return tuple(np.broadcast_arrays(*arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise UsageError(f"these differ in length: {shapes}") from None
