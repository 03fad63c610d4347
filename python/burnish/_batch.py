"""Many scenes to finished files, as `burnish batch` makes them, but within this process."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from typing_extensions import Unpack

from . import _core
from ._cameras import Cameras, with_intrinsics
from ._device import DeviceOwner
from ._errors import InputError, UsageError
from ._pictures import FilePath
from ._process import Progress, Report, library_call
from ._settings import setting_pairs
from ._types import JobOptions


@dataclass
class JobResult:
    """What became of one scene."""

    name: str
    error: str
    """Empty if the job succeeded."""
    warnings: list[str]
    files: dict[str, bytes]
    """By their paths, which start with the name. A job that failed has none."""

    def save(self, folder: FilePath) -> None:
        """Writes the files under a folder, each whole or not at all. Raises the error of a job that failed."""
        if self.error:
            raise InputError(self.error)
        for name, contents in self.files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            with library_call():
                _core.save_bytes(contents, os.fspath(file))


def write_shard(path: FilePath, results: Iterable[JobResult]) -> None:
    """Writes one of WebDataset's tar files, whole or not at all, from results that were made with for_shard=True."""
    files = [item for result in results for item in result.files.items()]
    with library_call():
        _core.write_shard(os.fspath(path), files)


def check_name(name: str) -> None:
    path = PurePosixPath(name)
    if not path.parts or path.is_absolute() or ".." in path.parts or set(name) & set("\\:\0"):
        raise UsageError(f"the name {name!r} must be a relative path, with / between its parts and no ..")


def common_job(options: Mapping[str, Any], asset_root: FilePath | None = None, for_shard: bool = False) -> _core.Job:
    """Checks the options, with no need for a device."""
    cameras = options.get("views")
    if isinstance(cameras, Cameras):
        options = {**options, "views": None, "size": options.get("size") or cameras.size}
        cameras = with_intrinsics(cameras, _core.job_settings(common_job(options)), options.get("fov"))
    else:
        cameras = None
    return _core.common_job(setting_pairs(options, JobOptions), cameras, os.fspath(asset_root or ""), for_shard)


class Batch(DeviceOwner[_core.BatchSession]):
    """Loads scenes and encodes pictures on threads while the GPU draws. It keeps its device between runs."""

    def __init__(self, adapter: str | int | None = None, *, workers: int = 2) -> None:
        """Takes an adapter as a Renderer does. `workers` threads load, and as many encode."""
        if not 1 <= workers <= 1024:
            raise UsageError(f"workers must be from 1 to 1024, not {workers}")
        super().__init__(_core.BatchSession("" if adapter is None else str(adapter), workers))

    def run(
        self,
        scenes: FilePath | Iterable[FilePath] | Mapping[str, FilePath],
        *,
        asset_root: FilePath | None = None,
        for_shard: bool = False,
        progress: Progress = None,
        **options: Unpack[JobOptions],
    ) -> list[JobResult]:
        """A result for each scene, in order, with its files in memory. A scene that fails costs only itself.

        Takes the options of `burnish batch` and every setting: see help(burnish.JobOptions). `views` may be Cameras.

        Args:
            scenes: paths, whose files are named after them; or a dictionary from names to paths.
            for_shard: makes the files for write_shard, in which each view has its own camera.
        """
        if isinstance(scenes, str | os.PathLike):
            scenes = [scenes]
        named = list(scenes.items()) if isinstance(scenes, Mapping) else [(Path(path).stem, path) for path in scenes]
        seen = set()
        for name, _ in named:
            check_name(name)
            if (key := PurePosixPath(name.casefold())) in seen:
                raise UsageError(f"two scenes have the name {name!r}; give a dictionary from names to paths")
            seen.add(key)
        job = common_job(options, asset_root, for_shard)
        with self._use() as session, Report(progress) as report:
            results = session.run(job, [(name, os.fspath(path)) for name, path in named], report)
        return [JobResult(name, *result) for (name, _), result in zip(named, results)]
