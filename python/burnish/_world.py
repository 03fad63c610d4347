"""The half of a renderer that holds things: its device, its scene and its environment."""

import operator
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _process
from ._arrays import as_array, checked
from ._device import DeviceOwner
from ._errors import UsageError
from ._handles import (
    Handle,
    ImageHandle,
    LightHandle,
    MaterialHandle,
    MeshHandle,
    ModelContents,
    ModelHandle,
    NodeHandle,
)
from ._memory import ArrayPool
from ._pictures import FilePath, as_image
from ._process import Progress
from ._scenes import SceneSource, as_scene
from ._settings import setting_pairs
from ._types import AdapterInfo, Array, Environment, Image, Light, Material, Mesh, Node, PostPass, Scene, Transform

H = TypeVar("H", bound=Handle)
Pose = Transform | ArrayLike
"""A Transform, a (4, 4) matrix with the translation in its last column, or a translation alone."""


def list_adapters() -> list[AdapterInfo]:
    """Every adapter, the fastest first and software last."""
    _process.claim_driver()
    with _process.library_call():
        return _core.list_adapters()


def _transform(pose: Pose | None) -> Transform:
    if pose is None or isinstance(pose, Transform):
        return pose or Transform()
    array = checked(pose, "transform", np.float64, (4, 4), (3,))
    if array.ndim == 1:
        return Transform(translation=tuple(array))
    _core.check_last_rows(array, "transform")
    return Transform(matrix=array)


class World(DeviceOwner[_core.Session]):
    """A scene that can change between pictures. A change costs what it touches, and one that raises changes nothing.

    Where a handle of one kind is expected, an index into that list of scene() serves too.
    """

    def __init__(self, adapter: str | int | None = None, *, validate: bool = False) -> None:
        """Opens a device.

        Args:
            adapter: an index into list_adapters(), part of a name, or a LUID. By default the fastest.
            validate: checks every use of Direct3D 12.
        """
        _process.claim_driver()
        with _process.library_call():
            super().__init__(_core.Session("" if adapter is None else str(adapter), validate))
        self._arrays = ArrayPool()
        self._name = os.urandom(8).hex()
        with self._use() as session:
            self.adapter: AdapterInfo = session.adapter()

    def close(self) -> None:
        super().close()
        self._arrays = ArrayPool()

    def _new(self, kind: type[H], key: tuple[int, int]) -> H:
        return kind(*key, self._name)

    def _key(self, handle: SupportsIndex | None, kind: type[Handle]) -> tuple[int, int]:
        if isinstance(handle, kind):
            if handle.owner not in ("", self._name):
                raise UsageError(f"{handle} belongs to another renderer")
            return handle.index, handle.generation
        if isinstance(handle, Handle | bool) or not hasattr(handle, "__index__"):
            raise TypeError(f"expected a {kind.__name__} or an index, not {type(handle).__name__}")
        return operator.index(handle), 0  # type: ignore[arg-type]

    def _any_key(self, handle: Handle, *kinds: type[Handle]) -> tuple[int, int]:
        if not isinstance(handle, kinds):
            names = " or ".join(kind.__name__ for kind in kinds)
            raise TypeError(f"expected a {names}, not {type(handle).__name__}")
        return self._key(handle, type(handle))

    def _call(self, method: str, *arguments: Any) -> Any:
        with self._use() as session:
            for argument in arguments:
                self._check_references(session, argument)
            return getattr(session, method)(*arguments)

    def _check_references(self, session: _core.Session, thing: object) -> None:
        """A structure holds only the index of a handle, so the library cannot tell that one is stale."""
        references: list[tuple[Any, type[Handle]]] = []
        if isinstance(thing, Mesh):
            references = [(getattr(primitive, "material", None), MaterialHandle) for primitive in thing.primitives]
        elif isinstance(thing, Material) and isinstance(thing.textures, dict):
            references = [(getattr(texture, "image", None), ImageHandle) for texture in thing.textures.values()]
            if isinstance(thing.parameters, dict):
                references += [(value, ImageHandle) for value in thing.parameters.values()]
        elif isinstance(thing, Node):
            references = [(thing.parent, NodeHandle), (thing.mesh, MeshHandle), (thing.light, LightHandle)]
        for handle, kind in references:
            if isinstance(handle, Handle):
                getattr(session, f"check_{kind.kind}")(self._key(handle, kind))

    def set_scene(self, scene: SceneSource, *, progress: Progress = None) -> None:
        """Replaces everything but the environment. Earlier handles name nothing afterwards.

        The scene is copied, so a later change to it has no effect. Its own settings become the defaults.
        """
        self._call("set_scene", as_scene(scene, progress))

    def scene(self) -> Scene:
        """A copy of all that was set or added, with blanks where things were removed.

        Images that came with a scene or a model have their names and sizes, but not their texels.
        """
        with self._use() as session:
            return session.scene()

    def set_environment(self, environment: FilePath | ArrayLike | None) -> None:
        """Sets the light from all around, for each call that has no keyword `env`.

        Args:
            environment: what `env` takes, or a panorama of linear radiance as (H, W, 3) floats, with +Y at the top and
                +X in the middle. None goes back to the scene's own, or to the built-in one.
        """
        if environment is None:
            self._call("set_environment", None)
        elif isinstance(environment, str | os.PathLike) or as_array(environment, "environment").ndim < 2:
            self._call("set_environment", setting_pairs({"env": environment})[0][1])
        else:
            if as_array(environment, "environment").dtype.kind != "f":
                raise TypeError("a panorama must hold linear radiance, as floats")
            radiance = checked(environment, "environment", np.float32, (None, None, 3), (None, None, 4))
            self._call("set_environment", Environment(radiance=as_image(radiance, "environment")))

    def add_image(self, image: ArrayLike | FilePath | Image) -> ImageHandle:
        """Adds a texture: a file, or (H, W), (H, W, 3) or (H, W, 4) with its rows from the top.

        In a map of colour, uint8 and uint16 are sRGB, and floats are linear.
        """
        return self._new(ImageHandle, self._call("add_image", as_image(image, "image")))

    def add_material(self, material: Material | None = None, **fields: Any) -> MaterialHandle:
        """Adds a material. Keywords replace its fields. The defaults are glTF's, so `metallic` is 1."""
        return self._new(MaterialHandle, self._call("add_material", replace(material or Material(), **fields)))

    def add_mesh(self, mesh: Mesh) -> MeshHandle:
        """Adds geometry, which shows once it has an instance. See mesh_from_arrays; for trimesh, see add_model."""
        return self._new(MeshHandle, self._call("add_mesh", mesh))

    def add_light(self, light: Light | None = None, **fields: Any) -> LightHandle:
        """Adds a light, which shines once it has an instance. Keywords replace its fields."""
        return self._new(LightHandle, self._call("add_light", replace(light or Light(), **fields)))

    def add_model(self, model: SceneSource, *, progress: Progress = None) -> ModelHandle:
        """Takes in a whole scene once, for any number of instances. Its cameras and settings are left out."""
        return self._new(ModelHandle, self._call("add_model", as_scene(model, progress)))

    def add_instance(
        self,
        thing: MeshHandle | LightHandle | ModelHandle,
        transform: Pose | None = None,
        parent: NodeHandle | int | None = None,
    ) -> NodeHandle:
        """Adds a node that shows the thing. For a model, a copy of its nodes goes below the new one."""
        key = self._any_key(thing, MeshHandle, LightHandle, ModelHandle)
        above = self._key(-1 if parent is None else parent, NodeHandle)
        return self._new(NodeHandle, self._call(f"instance_of_{thing.kind}", key, _transform(transform), above))

    def add_node(self, node: Node | None = None, **fields: Any) -> NodeHandle:
        """Adds any other node, such as a group, or one with many `instances`. Keywords replace its fields."""
        return self._new(NodeHandle, self._call("add_node", replace(node or Node(), **fields)))

    def remove(self, thing: Handle) -> None:
        """Removes a thing that nothing uses. A node takes all that is below it along, and a model all it brought."""
        key = self._any_key(thing, *Handle.__subclasses__())
        self._call(f"remove_{thing.kind}", key)

    @overload
    def get(self, thing: NodeHandle) -> Node: ...
    @overload
    def get(self, thing: MeshHandle) -> Mesh: ...
    @overload
    def get(self, thing: MaterialHandle) -> Material: ...
    @overload
    def get(self, thing: ImageHandle) -> Image: ...
    @overload
    def get(self, thing: LightHandle) -> Light: ...
    def get(self, thing: Handle) -> Any:
        """A copy of the thing as it is now."""
        key = self._any_key(thing, NodeHandle, MeshHandle, MaterialHandle, ImageHandle, LightHandle)
        return self._call(f"get_{thing.kind}", key)

    def contents(self, model: ModelHandle) -> ModelContents:
        """The handles of what a model brought, through which it can be changed."""
        lists = self._call("contents", self._key(model, ModelHandle))
        kinds: list[Any] = [MeshHandle, MaterialHandle, ImageHandle, LightHandle]
        return ModelContents(*([self._new(kind, key) for key in keys] for kind, keys in zip(kinds, lists)))

    def find_node(self, name: str, root: NodeHandle | int | None = None) -> NodeHandle:
        """A node of that name in the scene, or at or below `root`."""
        key = None if root is None else self._key(root, NodeHandle)
        return self._new(NodeHandle, self._call("find_node", key, name))

    def world_from_node(self, node: NodeHandle | int) -> Array:
        """The node's (4, 4) transform, with those of all above it, as last posed."""
        with self._use() as session:
            return session.world_from_node(self._key(node, NodeHandle))

    def first_instance_ids(self) -> Array:
        """In the channel "instance_id", node i has the ids from element i up to, but not including, element i + 1."""
        with self._use() as session:
            return session.first_instance_ids()

    def set_transform(self, node: NodeHandle | int, transform: Pose) -> None:
        """Places a node within its parent."""
        self._call("set_transform", self._key(node, NodeHandle), _transform(transform))

    def set_visible(self, node: NodeHandle | int, visible: bool) -> None:
        """Shows or hides a node's mesh or light, and all below it."""
        self._call("set_visible", self._key(node, NodeHandle), visible)

    def set_morph_weights(self, node: NodeHandle | int, weights: ArrayLike) -> None:
        """Blends the morph targets of a node's mesh."""
        self._call("set_morph_weights", self._key(node, NodeHandle), weights)

    def set_material(self, handle: MaterialHandle | int, material: Material | None = None, **fields: Any) -> None:
        """Replaces a material or, with keywords alone, only those fields of it."""
        self._set(MaterialHandle, handle, material, fields)

    def set_light(self, handle: LightHandle | int, light: Light | None = None, **fields: Any) -> None:
        """Replaces a light or, with keywords alone, only those fields of it."""
        self._set(LightHandle, handle, light, fields)

    def _set(self, kind: type[Handle], handle: SupportsIndex, value: Any, fields: dict[str, Any]) -> None:
        key = self._key(handle, kind)
        with self._lock:
            self._call(f"set_{kind.kind}", key, replace(value or self._call(f"get_{kind.kind}", key), **fields))

    def set_mesh(self, handle: MeshHandle | int, mesh: Mesh) -> None:
        """Replaces a mesh. While its faces stay the same, only its vertices are written."""
        self._call("set_mesh", self._key(handle, MeshHandle), mesh)

    def set_image(self, handle: ImageHandle | int, image: ArrayLike | FilePath | Image) -> None:
        """Replaces a texture, in place if its size and type stay the same."""
        self._call("set_image", self._key(handle, ImageHandle), as_image(image, "image"))

    def set_parameters(self, material: MaterialHandle | int, **values: Any) -> None:
        """Sets some globals of a material's shader: numbers, sequences, or an ImageHandle for a map."""
        with self._lock:
            last = self._call("get_material", self._key(material, MaterialHandle))
            self.set_material(material, last, parameters=last.parameters | values)

    def shader_parameters(self, material: MaterialHandle | int) -> dict[str, Any]:
        """The globals of a material's shader, with their defaults. That of a map is None."""
        return dict(self._call("shader_parameters", self._key(material, MaterialHandle)))

    def set_passes(self, passes: Iterable[PostPass]) -> None:
        """Replaces the scene's post passes, which run in this order."""
        self._call("set_passes", list(passes))

    def refresh_shaders(self) -> bool:
        """Takes the shaders whose files have been saved since they were read, and says whether there were any.

        If one does not compile, this raises once, and the last good one stays.
        """
        return bool(self._call("refresh_shaders"))

    def play(self, instance: NodeHandle | int, time: float | None, animation: str | int = "") -> None:
        """Poses one instance of a model at a moment of one of its animations. None restores the stored pose."""
        self._call("play", self._key(instance, NodeHandle), str(animation), time)
