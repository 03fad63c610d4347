"""Stages for Ray Data, which render a data set of models with one renderer in each actor. Needs burnish[ray].

A row has a model's file in its column "path", or that file's contents in "bytes". Each row comes out once, without
its bytes, and with a column "error" that is empty unless its model is broken, crashes its worker or takes too long.
"""

import faulthandler
import hashlib
import json
import os
import re
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, TypedDict

import numpy as np
from typing_extensions import Unpack

from . import _core
from ._batch import Batch, JobResult, check_name, common_job, write_shard
from ._cameras import Cameras
from ._errors import BurnishWarning, DeviceLostError, Error, UsageError
from ._pictures import FilePath
from ._renderer import LAYOUT_OPTIONS, Renderer
from ._scenes import load
from ._types import Encoding, JobOptions, Settings

try:
    import ray
    import ray.data
except ImportError as error:
    raise ImportError("burnish.ray needs Ray: pip install 'burnish[ray]'") from error

__all__ = ["StageOptions", "render_views", "write_files", "write_shards"]

# The first crash may be another row's of the same batch, and the second may be a node's failure.
_MOST_CRASHES = 3


class StageOptions(JobOptions, total=False):
    """The keywords of a stage: those of burnish.JobOptions, and these."""

    concurrency: int | tuple[int, int]
    """How many actors there are, or the least and the most. By default, as many as the cluster's GPUs hold now."""
    num_gpus: float
    """For each actor. By default 1, or 0 in a cluster that has none. A fraction lets actors share a GPU."""
    batch_size: int
    """The rows that an actor takes at once, and so the models in a shard. By default 16."""
    timeout: float
    """The seconds after which a row counts as a crash. By default 600."""
    ray_options: Mapping[str, Any]
    """More keywords for Dataset.map_batches, such as num_cpus or memory."""


class _Outcome(TypedDict, total=False):
    error: str
    warnings: str
    columns: dict[str, Any]
    result: JobResult


@dataclass
class _Row:
    path: str
    contents: bytes | None
    name: str
    key: str


class _CrashLedger:
    """Ray would retry for ever a row that crashes its actor. This remembers what each actor had when it was lost."""

    def __init__(self) -> None:
        self._in_hand: dict[str, Sequence[str]] = {}
        self._crashes: Counter[str] = Counter()

    def restart(self, actor: str) -> None:
        self._crashes.update(set(self._in_hand.pop(actor, ())))

    def hold(self, actor: str, keys: Sequence[str]) -> None:
        self._in_hand[actor] = keys

    def crashes(self, keys: Sequence[str]) -> list[int]:
        return [self._crashes[key] for key in keys]


class _Stage:
    """The part of an actor that survives its models."""

    def __init__(self, ledger: Any, timeout: float, options: dict[str, Any]) -> None:
        self.options = options
        self._ledger = ledger
        self._timeout = timeout
        self._actor = ray.get_runtime_context().get_actor_id()
        ray.get(ledger.restart.remote(self._actor))

    def process(self, rows: list[_Row]) -> list[_Outcome]:
        raise NotImplementedError

    def columns(self, rows: list[_Row], outcomes: list[_Outcome]) -> dict[str, Any]:
        raise NotImplementedError

    def __call__(self, table: Any) -> Any:
        rows = _rows_of(table)
        crashes = ray.get(self._ledger.crashes.remote([row.key for row in rows]))
        if any(crashes):  # One at a time, to find out which is to blame.
            given_up = f"its worker crashed, or took more than {self._timeout:g} s, in {_MOST_CRASHES} tries"
            outcomes = [
                self._guarded([row])[0] if count < _MOST_CRASHES else _Outcome(error=given_up)
                for row, count in zip(rows, crashes)
            ]
        else:
            outcomes = self._guarded(rows)
        return {
            **{name: column for name, column in table.items() if name != "bytes"},
            "error": [_printable(outcome.get("error", "")) for outcome in outcomes],
            "warnings": [_printable(outcome.get("warnings", "")) for outcome in outcomes],
            **self.columns(rows, outcomes),
        }

    def _guarded(self, rows: list[_Row]) -> list[_Outcome]:
        ray.get(self._ledger.hold.remote(self._actor, [row.key for row in rows]))
        faulthandler.dump_traceback_later(self._timeout * len(rows), exit=True, file=sys.__stderr__ or 2)
        try:
            return self.process(rows)
        except DeviceLostError:
            os._exit(1)  # The same as a crash: Ray starts the actor again, with a new device.
        finally:
            faulthandler.cancel_dump_traceback_later()
            self._ledger.hold.remote(self._actor, ())


def _printable(text: str) -> str:
    """Arrow holds only UTF-8, which the names within a file need not be."""
    return text.encode(errors="backslashreplace").decode()


def _rows_of(table: Mapping[str, Any]) -> list[_Row]:
    if "path" not in table and "bytes" not in table:
        raise UsageError(f'the data set needs a column "path" or "bytes", and has only {", ".join(table)}')
    count = len(next(iter(table.values())))
    rows = []
    for path, contents, name in zip(*(table.get(column, [None] * count) for column in ("path", "bytes", "name"))):
        path = path if isinstance(path, str) else ""  # Arrow's nulls.
        contents = bytes(contents) if isinstance(contents, bytes) else None
        key = hashlib.sha256(os.fsencode(path) + (contents or b"")).hexdigest()
        if not isinstance(name, str):  # Many models are called "scene", and WebDataset ends a key at a dot.
            name = re.sub(r"[^\w-]", "_", PurePath(path).stem or "model")[:100] + "-" + key[:12]
        rows.append(_Row(path, contents, name, key))
    return rows


class _RenderViews(_Stage):
    def __init__(self, ledger: Any, timeout: float, options: dict[str, Any]) -> None:
        super().__init__(ledger, timeout, dict(options))
        self._layout = {name: self.options.pop(name, None) for name in LAYOUT_OPTIONS}
        self._channels = self.options.pop("channels")
        self._encoding = self.options.pop("encoding")
        self._run_shaders = self.options.pop("run_shaders", None) in (True, "on")
        self._renderer = Renderer()

    def process(self, rows: list[_Row]) -> list[_Outcome]:
        outcomes = []
        for row in rows:
            outcome = _Outcome()
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", BurnishWarning)
                try:
                    outcome["columns"] = self._render(row)
                except DeviceLostError:
                    raise
                except (Error, MemoryError) as error:
                    outcome["error"] = str(error) or "there is not enough memory"
            outcome["warnings"] = "\n".join(str(warning.message) for warning in caught)
            outcomes.append(outcome)
        return outcomes

    def _render(self, row: _Row) -> dict[str, Any]:
        file_type = PurePath(row.path).suffix or "glb"
        scene = load(row.path if row.contents is None else row.contents, file_type=file_type)
        if not self._run_shaders and (scene.passes or any(material.shader for material in scene.materials)):
            raise UsageError(f"{row.path} has a shader, which is code: if you trust it, give run_shaders=True")
        self._renderer.set_scene(scene)
        cameras, settings = self._layout["views"], self.options
        if not isinstance(cameras, Cameras):
            cameras = self._renderer.cameras(name=row.name, **self._layout, **settings)
            settings = {**settings, "orbit": None, "target": None, "fov": None, "camera": None}
        views = self._renderer.render_views(cameras, channels=self._channels, encoding=self._encoding, **settings)
        return {**views, "world_from_view": views.cameras.world_from_view, "intrinsics": views.cameras.intrinsics}

    def columns(self, rows: list[_Row], outcomes: list[_Outcome]) -> dict[str, Any]:
        no_views = {"world_from_view": np.empty((0, 4, 4)), "intrinsics": np.empty((0, 4))}
        for channel in self._channels:
            dtype, components = _core.Session.array_format(channel, self._encoding)
            no_views[channel] = np.empty((0, 1, 1) + (components,) * (components > 1), dtype)
        return {
            name: [np.ascontiguousarray(outcome.get("columns", no_views)[name]) for outcome in outcomes]
            for name in no_views
        }


class _WriteFiles(_Stage):
    for_shard = False

    def __init__(self, ledger: Any, timeout: float, options: dict[str, Any]) -> None:
        super().__init__(ledger, timeout, dict(options))
        self.folder = self.options.pop("folder")
        self._batch = Batch()

    def process(self, rows: list[_Row]) -> list[_Outcome]:
        outcomes = [_Outcome() for _ in rows]
        with tempfile.TemporaryDirectory(prefix="burnish-") as scratch:
            scenes: dict[str, FilePath] = {}
            waiting = []
            for row, outcome in zip(rows, outcomes):
                try:
                    check_name(row.name)
                    if row.name.casefold() in map(str.casefold, scenes):
                        raise UsageError(f"an earlier row has the name {row.name!r} too")
                    scenes[row.name] = _file_of(row, Path(scratch, str(len(scenes))))
                    waiting.append((row, outcome))
                except UsageError as error:
                    outcome["error"] = str(error)
            results = self._batch.run(scenes, for_shard=self.for_shard, **self.options)
        for (row, outcome), result in zip(waiting, results):
            _rename_scene(result, os.fspath(scenes[row.name]), row.path or row.name)
            outcome.update({"error": result.error, "warnings": "\n".join(result.warnings), "result": result})
        return outcomes

    def columns(self, rows: list[_Row], outcomes: list[_Outcome]) -> dict[str, Any]:
        self.store(rows, [outcome["result"] for outcome in outcomes if not outcome["error"]])
        return {"name": [row.name for row in rows]}

    def store(self, rows: list[_Row], results: list[JobResult]) -> None:
        for result in results:
            result.save(self.folder)


class _WriteShards(_WriteFiles):
    for_shard = True

    def store(self, rows: list[_Row], results: list[JobResult]) -> None:
        # A retry has the same rows, so its shard replaces any that the first try left.
        name = hashlib.sha256(repr([(row.key, row.name) for row in rows]).encode()).hexdigest()[:16]
        if results:
            os.makedirs(self.folder, exist_ok=True)
            write_shard(Path(self.folder, f"{name}.tar"), results)


def _file_of(row: _Row, folder: Path) -> FilePath:
    if row.contents is None:
        return row.path
    file = folder / "model" / f"model{PurePath(row.path).suffix[:16] or '.glb'}"  # With no folder beside its own.
    file.parent.mkdir(parents=True)
    file.write_bytes(row.contents)
    return file


def _rename_scene(result: JobResult, old: str, new: str) -> None:
    """A scratch file's path would mean nothing to the reader, and would differ between runs."""
    result.error = result.error.replace(old, new)
    result.warnings = [line.replace(old, new) for line in result.warnings]
    for name, contents in result.files.items():
        if name.endswith(".json"):
            result.files[name] = contents.replace(json.dumps(old).encode(), json.dumps(new).encode())


def _run_stage(dataset: Any, stage: type[_Stage], keywords: Mapping[str, Any], **own: Any) -> Any:
    options = dict(keywords)
    if not ray.is_initialized():
        ray.init()
    gpus = ray.cluster_resources().get("GPU", 0)
    num_gpus = options.pop("num_gpus", 1 if gpus else 0)
    actors = options.pop("concurrency", max(1, int(gpus / num_gpus)) if num_gpus else 1)
    least, most = actors if isinstance(actors, tuple) else (actors, actors)
    timeout = options.pop("timeout", 600)
    arguments = {"batch_size": options.pop("batch_size", 16), "num_gpus": num_gpus, **options.pop("ray_options", {})}
    if not timeout > 0:
        raise UsageError(f"timeout must be above 0, not {timeout}")
    common_job(options)  # A wrong option fails here, and not in every row.
    ledger = ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=-1)(_CrashLedger).remote()
    return dataset.map_batches(
        stage,
        batch_format="numpy",
        compute=ray.data.ActorPoolStrategy(min_size=least, max_size=most),
        fn_constructor_args=(ledger, timeout, {**options, **own}),
        udf_modifying_row_count=False,
        **arguments,
    )


def render_views(
    dataset: "ray.data.Dataset", *, encoding: Encoding | None = None, **options: Unpack[StageOptions]
) -> "ray.data.Dataset":
    """Adds to each row an array of its views for each channel, and their "world_from_view" and "intrinsics".

    A row with an error has no views. `views` is a layout, as for Renderer.cameras, or Cameras.
    """
    for name in JobOptions.__annotations__.keys() - {
        *LAYOUT_OPTIONS,
        "channels",
        "run_shaders",
        *Settings.__annotations__,
    }:
        if name in options:
            raise TypeError(f"{name} is an option only of write_files and write_shards")
    channels = options.get("channels") or options.get("show") or "beauty"
    names = channels.split(",") if isinstance(channels, str) else list(channels)
    return _run_stage(dataset, _RenderViews, options, channels=names, encoding=encoding)


def write_files(dataset: "ray.data.Dataset", folder: FilePath, **options: Unpack[StageOptions]) -> "ray.data.Dataset":
    """Writes each model's pictures and cameras under a folder that all nodes share, and returns the finished rows.

    A column "name" names each model's files. Without one, the stage adds names that cannot collide.
    """
    return _run_stage(dataset, _WriteFiles, options, folder=_shared_folder(folder)).materialize()


def write_shards(dataset: "ray.data.Dataset", folder: FilePath, **options: Unpack[StageOptions]) -> "ray.data.Dataset":
    """Like write_files, but writes WebDataset's tar files, with one sample for each view."""
    if any(Path(folder).glob("*.tar")):
        raise UsageError(f"{folder} has shards already, whose samples might then appear twice; choose another folder")
    return _run_stage(dataset, _WriteShards, options, folder=_shared_folder(folder)).materialize()


def _shared_folder(folder: FilePath) -> str:
    if "://" in os.fspath(folder):
        raise UsageError(f"{folder} is a URL; mount it on every node, and give its path")
    return os.path.abspath(folder)
