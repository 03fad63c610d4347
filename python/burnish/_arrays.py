"""Checks arrays on their way into the library."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._errors import UsageError

Shape = tuple[int | None, ...]


def as_array(value: Any, name: str) -> NDArray[Any]:
    """An array of real numbers, from anything that NumPy can read or from a PyTorch tensor on any device."""
    if hasattr(value, "detach") and hasattr(value, "cpu"):
        value = value.detach().cpu().numpy()
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise UsageError(f"{name} is not an array: {error}") from None
    if array.dtype.kind not in "biuf":
        given = f"an array of {array.dtype}" if array.ndim else type(value).__name__
        raise TypeError(f"{name} must be an array of numbers, not {given}")
    return array


def shape_text(shape: Shape) -> str:
    return str(shape).replace("None", "N")


def _fits(given: tuple[int, ...], wanted: Shape) -> bool:
    return len(given) == len(wanted) and all(length in (None, own) for length, own in zip(wanted, given))


def checked(value: Any, name: str, dtype: DTypeLike, *shapes: Shape) -> NDArray[Any]:
    """A contiguous array of this type that has one of these shapes, in which None is any length."""
    array = as_array(value, name)
    if array.shape == (0,) and shapes[0][:1] == (None,):
        return np.empty([length or 0 for length in shapes[0]], dtype)
    if array.shape not in shapes and not any(_fits(array.shape, shape) for shape in shapes):
        raise UsageError(f"{name} must have the shape {' or '.join(map(shape_text, shapes))}, not {array.shape}")
    if array.dtype != dtype and array.size and np.issubdtype(dtype, np.integer):
        limits = np.iinfo(np.dtype(dtype).name)
        if array.dtype.kind == "f":
            raise TypeError(f"{name} must hold integers, not {array.dtype}")
        if int(array.min()) < limits.min or int(array.max()) > limits.max:
            raise UsageError(f"{name} must hold numbers from {limits.min} to {limits.max}")
    array = np.asarray(array, dtype, "C")
    return array if array.flags.aligned else array.copy()


def for_each(value: Any, name: str, dtype: DTypeLike, count: int, shape: tuple[int, ...]) -> NDArray[Any]:
    """`count` items of a shape, from one that is the same for all or from one for each."""
    array = checked(value, name, dtype, shape, (1, *shape), (count, *shape))
    items = np.empty((count, *shape), dtype)
    items[:] = array
    return items
