"""Keywords as the text that the library's tables of settings and options read."""

import difflib
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import as_array
from ._errors import UsageError
from ._types import Settings

_AS_PRINTED = {str, int, float}  # Not their subclasses, such as bool.
_HINTS = {"env": "; for a panorama, see Renderer.set_environment", "views": "; for poses, give burnish.Cameras(poses)"}
_NOT_SETTINGS = {
    "width": "; give size=(width, height)",
    "height": "; give size=(width, height)",
    "output": "; to write a file, see burnish.save_image or JobResult.save",
    "channels": "; see Renderer.render_views, or give one channel as show",
    "views": "; see Renderer.cameras and Renderer.render_views",
}


def setting_pairs(keywords: Mapping[str, Any], known: type[Any] = Settings) -> list[tuple[str, str]]:
    names = known.__annotations__
    for name in keywords:
        if name not in names:
            hint = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, names, 1))
            raise TypeError(f"there is no setting {name!r}{_NOT_SETTINGS.get(name, hint)}")
    return [(name, _text(name, value)) for name, value in keywords.items() if value is not None]


def _text(name: str, value: Any) -> str:
    if type(value) in _AS_PRINTED:
        return str(value)
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if not isinstance(value, (list, tuple)):
        value = as_array(value, name).tolist()
        if not isinstance(value, list):
            return ("on" if value else "off") if isinstance(value, bool) else str(value)
    if all(type(item) in _AS_PRINTED for item in value):
        return ",".join(map(str, value))
    if not any(isinstance(item, (list, tuple)) or np.ndim(item) for item in value):
        return ",".join(_text(name, item) for item in value)
    if (name == "env" and len(value) > 1) or np.ndim(value[0]) > 1:
        raise UsageError(f"{name} cannot be an array of so many dimensions{_HINTS.get(name, '')}")
    return ";".join(_text(name, row) for row in value)
