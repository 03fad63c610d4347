"""The half of a renderer that draws."""

import inspect
import threading
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from . import _core
from ._arrays import as_array
from ._batch import common_job
from ._cameras import Cameras, CameraSource, as_cameras, with_intrinsics
from ._errors import DeviceLostError, UsageError
from ._handles import NodeHandle
from ._pictures import Picture, texels_of
from ._process import Progress, Report, claim_driver
from ._scenes import SceneSource, as_scene
from ._settings import setting_pairs
from ._types import PER_VIEW_SETTINGS, Array, Encoding, Settings
from ._views import Batch, CudaArray, Views, check_channels, check_target
from ._world import World

LAYOUT_OPTIONS = ("views", "elevation", "distance", "fov_range", "seed")


class Renderer(World):
    """A device with a scene on it, which is empty at first. Threads may share one, and take turns.

    Each method that draws takes any setting as a keyword, for that call alone: see help(burnish.Settings).
    """

    def render(
        self,
        cameras: CameraSource | None = None,
        *,
        intrinsics: ArrayLike | None = None,
        encoding: Encoding = "srgb8",
        out: Any = None,
        progress: Progress = None,
        **settings: Unpack[Settings],
    ) -> Picture:
        """One finished picture, as (H, W, 4) uint8.

        Args:
            cameras: one camera, or its (4, 4) world_from_view. Without it the settings `orbit`, `target`, `fov` and
                `camera` decide, and by default the scene fits the picture.
            intrinsics: fx, fy, cx and cy. See Cameras.
            encoding: "linear" gives float32: premultiplied radiance before exposure, or the values of a channel.
            out: a NumPy array to fill, which is then what is returned.
        """
        if not (out is None or isinstance(out, np.ndarray)):
            raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
        camera = None if cameras is None else as_cameras(cameras, intrinsics)
        if camera is None and intrinsics is not None:
            raise UsageError("intrinsics need a pose: give world_from_view as the first argument")
        if camera is not None and len(camera) != 1:
            raise UsageError(f"render takes one camera, not {len(camera)}; see render_views")
        with self._use() as session, Report(progress) as report:
            resolved = _resolve(session, settings, camera)
            if camera is not None:
                camera = with_intrinsics(camera, resolved, settings.get("fov"))
            texels = texels_of(session.render(resolved, camera, encoding, report))
        if out is None:
            return texels.view(Picture).copy()  # So that it owns its memory.
        check_target(out, "out", texels.shape, texels.dtype.name, None)
        np.copyto(out, texels)
        return cast(Picture, out)

    def render_views(
        self,
        cameras: CameraSource,
        *,
        intrinsics: ArrayLike | None = None,
        channels: str | Sequence[str] | None = None,
        encoding: Encoding | None = None,
        device: Any = "cpu",
        out: Mapping[str, Any] | None = None,
        nodes: Sequence[NodeHandle | int] = (),
        transforms: ArrayLike | None = None,
        visible: ArrayLike | None = None,
        flow_cameras: CameraSource | None = None,
        flow_time: ArrayLike | None = None,
        flow_transforms: ArrayLike | None = None,
        progress: Progress = None,
        **settings: Unpack[Settings],
    ) -> Views:
        """N views in one call, which is far faster than one at a time. Returns an array for each channel.

        The settings `env_rotation`, `env_intensity` and `time` may be arrays of N.

        Args:
            cameras: Cameras, or world_from_view as (N, 4, 4).
            intrinsics: fx, fy, cx and cy, as (4,) or (N, 4). See Cameras.
            channels: values of the setting `show`. By default "beauty", or the keys of `out`.
            encoding: by default colours are (N, H, W, 4) uint8, "depth" is (N, H, W) float32, "normal" and "position"
                have 3 floats, "flow" has 2, and the ids are (N, H, W) uint32. "linear" makes the colours float32
                too, and "srgb8" makes everything a picture for the eye.
            device: "cuda" returns CudaArrays, which never leave the GPU.
            out: contiguous arrays or tensors on `device` to fill, by channel. They are what is returned.
            nodes: K nodes that differ from view to view. The scene itself does not change.
            transforms: (N, K, 4, 4): world from node, for each of those.
            visible: (N, K): whether each of those shows.
            flow_cameras: the cameras that "flow" follows each pixel to, by default the view's own. Bare matrices get
                the view's intrinsics.
            flow_time: likewise, the moment of the animation.
            flow_transforms: likewise, the transforms of the nodes.
        """
        cameras = as_cameras(cameras, intrinsics)
        out = {} if out is None else out
        if not isinstance(out, Mapping):
            raise TypeError(
                f'out must be a dictionary by channel, such as {{"beauty": array}}, not {type(out).__name__}'
            )
        if channels is None:
            channels = list(out) or [settings.get("show") or "beauty"]
        channels = channels.split(",") if isinstance(channels, str) else list(channels)
        check_channels(channels, out)

        batch = Batch(cameras, encoding, nodes=tuple(self._key(node, NodeHandle) for node in nodes))
        common: dict[str, Any] = dict(settings)
        for name in PER_VIEW_SETTINGS:
            if not isinstance(common.get(name), str | None) and as_array(common[name], name).ndim > 0:
                batch.set_numbers(name, common.pop(name))
        if flow_time is not None:
            batch.set_numbers("flow_time", flow_time)
        for name, matrices in ("transforms", transforms), ("flow_transforms", flow_transforms):
            if matrices is not None:
                batch.set_matrices(name, matrices)
        if visible is not None:
            batch.set_visible(visible)

        with self._use() as session, Report(progress) as report:
            resolved = _resolve(
                session, common, cameras, timed=settings.get("time") is not None or flow_time is not None
            )
            width, height = resolved.size()
            batch.cameras = with_intrinsics(cameras, resolved, common.get("fov"))
            if flow_cameras is not None:
                batch.flow_cameras = _flow_cameras(flow_cameras, batch.cameras)
            gpu = _cuda_device(session, device)

            views = Views()
            for channel in channels:
                dtype, components = session.array_format(channel, encoding)
                shape = (len(cameras), height, width) + (components,) * (components > 1)
                if channel in out:
                    check_target(out[channel], f"out[{channel!r}]", shape, dtype, gpu)
                    views[channel] = out[channel]
                elif gpu is None:
                    views[channel] = self._arrays.take(shape, dtype)
                else:
                    views[channel] = CudaArray(*session.allocate_on_cuda(shape, dtype), shape, dtype)
            views.cameras = batch.cameras
            views.exposures = session.render_views(resolved, batch, list(views.items()), gpu is not None, report)
            return views

    def cameras(
        self,
        views: str | int | ArrayLike | None = None,
        *,
        elevation: float | tuple[float, float] | None = None,
        distance: float | tuple[float, float] | None = None,
        fov_range: tuple[float, float] | None = None,
        seed: int | None = None,
        name: str = "",
        **settings: Unpack[Settings],
    ) -> Cameras:
        """Cameras around the scene, laid out as by `burnish batch`. By default the scene fits each picture.

        Args:
            views: "turntable:N", "sphere:N", "hemisphere:N", "random:N", or an array of orbits. Without it, the one
                camera that render() would use.
            elevation: the band of a pattern's views, in degrees above the horizon.
            distance: each view's distance is drawn from this range.
            fov_range: likewise, its vertical field of view in degrees.
            seed: decides all that is random, along with `name`.
        """
        layout = common_job(dict(zip(LAYOUT_OPTIONS, (views, elevation, distance, fov_range, seed))))
        with self._use() as session:
            return Cameras(*session.plan_views(layout, _resolve(session, settings), name))

    def bounds(self, **settings: Unpack[Settings]) -> Array:
        """The box around what is visible, posed as the settings say: its least and greatest corners, as (2, 3)."""
        with self._use() as session:
            return session.bounds(_resolve(session, settings))

    @property
    def exposure(self) -> float:
        """That of the last picture of render(), in EV. By default it is 0, unless that would be unusable."""
        with self._use() as session:
            return session.exposure()


def _resolve(
    session: _core.Session, settings: Mapping[str, Any], cameras: Cameras | None = None, timed: bool = False
) -> _core.Settings:
    if cameras is not None:
        for name in "orbit", "target", "camera":
            if settings.get(name) is not None:
                raise UsageError(f"the setting {name} has no effect on cameras that are given")
        if settings.get("size") is None:
            settings = {**settings, "size": cameras.size}
    return session.settings(setting_pairs(settings), timed)


def _flow_cameras(given: CameraSource, own: Cameras) -> Cameras:
    target = as_cameras(given, None)
    if len(target) != len(own):
        raise UsageError(f"there are {len(own)} cameras, but {len(target)} flow_cameras")
    if target.intrinsics is not None:
        return target
    return Cameras(target.world_from_view, own.intrinsics, own.size, own.orthographic, own.znear, own.zfar)


def _cuda_device(session: _core.Session, device: object) -> int | None:
    name = str(device)  # A torch.device too.
    if name == "cpu":
        return None
    if name.partition(":")[0] != "cuda":
        raise UsageError(f'device must be "cpu" or "cuda", not {name!r}')
    own = session.cuda_device()
    if name not in ("cuda", f"cuda:{own}"):
        raise UsageError(f"this renderer is on cuda:{own}, not on {name}; choose its GPU with Renderer(adapter=...)")
    return own


_shared: list[Renderer] = []
_shared_lock = threading.RLock()


def render(
    scene: SceneSource,
    cameras: CameraSource | None = None,
    *,
    intrinsics: ArrayLike | None = None,
    encoding: Encoding = "srgb8",
    out: Any = None,
    progress: Progress = None,
    **settings: Unpack[Settings],
) -> Picture:
    """One picture of a file, a Scene or a trimesh, as (H, W, 4) uint8. See Renderer.render.

    The process keeps one renderer for these calls. To draw one scene many times, use a Renderer of your own.
    """
    setting_pairs(settings)  # A misspelt keyword need not wait for the model.
    loaded = as_scene(scene, progress)
    claim_driver()  # After a fork, the lock may be held by a thread that is gone.
    with _shared_lock:
        if not _shared:
            _shared.append(Renderer())
        try:
            _shared[0].set_scene(loaded)
            return _shared[0].render(
                cameras, intrinsics=intrinsics, encoding=encoding, out=out, progress=progress, **settings
            )
        except DeviceLostError:
            _shared.clear()
            raise


for _function in render, Renderer.render, Renderer.render_views:
    _function.__doc__ = "\n".join([inspect.cleandoc(_function.__doc__ or ""), "", Settings.__doc__ or ""])
