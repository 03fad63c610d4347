"""The arguments and the results of Renderer.render_views."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import checked, for_each
from ._cameras import Cameras
from ._errors import UsageError
from ._types import Array, Encoding

_DLPACK_CPU, _DLPACK_CUDA, _DLPACK_PINNED = 1, 2, 3


class Views(dict[str, Any]):
    """A Picture or a CudaArray for each channel, by its name."""

    cameras: Cameras
    """Those that were used, with the intrinsics of these pictures."""
    exposures: Array
    """(N,), in EV."""


class CudaArray:
    """An array in a GPU's memory. torch.from_dlpack, jax.dlpack.from_dlpack and cupy.from_dlpack share that memory.

    It is complete, so any stream may use it. It lives as long as anything refers to it, whatever the renderer does.
    """

    def __init__(self, tensor: Any, address: int, shape: tuple[int, ...], dtype: str) -> None:
        self._tensor = tensor
        self._address = address
        self.shape = shape
        self.dtype = np.dtype(dtype)

    def __dlpack__(self, **options: Any) -> Any:
        return self._tensor.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, index = self._tensor.__dlpack_device__()
        return kind, index

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return {"version": 3, "shape": self.shape, "typestr": self.dtype.str, "data": (self._address, False)}

    def __array__(self, dtype: object = None, copy: object = None) -> Array:
        raise TypeError('this array is on a GPU: pass it to torch.from_dlpack, or render with device="cpu"')

    def __repr__(self) -> str:
        return f"CudaArray(shape={self.shape}, dtype={self.dtype}, device='cuda:{self.__dlpack_device__()[1]}')"


@dataclass
class Batch:
    """As view_bindings.cpp reads it. Each array is flat, and is empty if it was not given."""

    cameras: Cameras
    encoding: Encoding | None
    env_rotation: ArrayLike = ()
    env_intensity: ArrayLike = ()
    time: ArrayLike = ()
    nodes: tuple[tuple[int, int], ...] = ()
    transforms: ArrayLike = ()
    visible: ArrayLike = ()
    flow_cameras: Cameras | None = None
    flow_time: ArrayLike = ()
    flow_transforms: ArrayLike = ()

    def set_numbers(self, name: str, numbers: ArrayLike) -> None:
        setattr(self, name, for_each(numbers, name, np.float64, len(self.cameras), ()))

    def set_matrices(self, name: str, matrices: ArrayLike) -> None:
        array = checked(matrices, name, np.float32, (len(self.cameras), len(self.nodes), 4, 4))
        _core.check_last_rows(array, name)
        setattr(self, name, array.ravel())

    def set_visible(self, visible: ArrayLike) -> None:
        self.visible = checked(visible, "visible", bool, (len(self.cameras), len(self.nodes))).view(np.uint8).ravel()


def check_target(array: Any, name: str, shape: tuple[int, ...], dtype: str, cuda_device: int | None) -> None:
    """Raises unless the library can fill this array in place."""
    if not hasattr(array, "__dlpack_device__"):
        raise TypeError(f"{name} must be an array or a tensor, not {type(array).__name__}")
    kind, index = array.__dlpack_device__()
    if cuda_device is None and kind not in (_DLPACK_CPU, _DLPACK_PINNED):
        raise UsageError(f'{name} is on a GPU, so it needs device="cuda"')
    if cuda_device is not None and (kind, index) != (_DLPACK_CUDA, cuda_device):
        raise UsageError(f"{name} must be on the renderer's GPU, which is cuda:{cuda_device}")
    if str(array.dtype).removeprefix("torch.") != dtype:
        raise TypeError(f"{name} must hold {dtype}, not {array.dtype}")
    if tuple(array.shape) != shape:
        raise UsageError(f"{name} must have the shape {shape}, not {tuple(array.shape)}")


def check_channels(channels: list[str], out: Mapping[str, Any]) -> None:
    if not channels or len(set(channels)) < len(channels):
        raise UsageError("channels must name at least one channel, and each only once")
    if unused := out.keys() - set(channels):
        raise UsageError(f"out has an array for {unused.pop()!r}, which is not among the channels")
