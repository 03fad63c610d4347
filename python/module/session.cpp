#include "session.h"

#include <burnish/batch.h>
#include <burnish/escape.h>
#include <burnish/files.h>
#include <nanobind/stl/string.h>

namespace burnish::python {
namespace {

template <class>
using Argument = nb::handle;

/// Binds a method of World, converting each argument and the result. `names` are those of its parameters.
template <class Result, class... Parameters, class... Names>
void bind_method(nb::class_<Session>& session, const char* name, Result (World::*method)(Parameters...),
                 Names... names) {
    session.def(
        name,
        [=](Session& self, Argument<Parameters>... arguments) {
            std::tuple values{from_python<std::decay_t<Parameters>>(arguments, {names})...};
            return without_gil([&] {
                return std::apply([&](auto&... value) { return (self.renderer().*method)(std::move(value)...); },
                                  values);
            });
        },
        nb::arg(names).none()...);
}

/// The calls that exist for each kind of handle, named such as "remove_mesh".
template <class Thing>
void bind_kind(nb::class_<Session>& session, const std::string& kind) {
    bind_method<void, Handle<Thing>>(session, ("remove_" + kind).c_str(), &World::remove, "handle");
    if constexpr (Structure<Thing>) {
        const auto get = [](Session& self, nb::handle handle) -> const Thing& {
            return self.renderer().get(from_python<Handle<Thing>>(handle, {"handle"}));
        };
        session.def(("check_" + kind).c_str(), [get](Session& self, nb::handle handle) { get(self, handle); });
        session.def(("get_" + kind).c_str(),
                    [get](Session& self, nb::handle handle) { return to_python(get(self, handle)); });
    }
    if constexpr (requires(World & world, Handle<Thing> thing) { world.add_instance(thing); }) {
        bind_method<NodeHandle, Handle<Thing>, const Transform&, NodeHandle>(
            session, ("instance_of_" + kind).c_str(), &World::add_instance, "thing", "transform", "parent");
    }
}

/// Without a root, in the whole scene.
nb::object find_any_node(Session& self, nb::handle root, nb::handle wanted) {
    const std::string name = text_from_python(wanted, {"name"});
    const World& world = self.renderer();
    if (!root.is_none()) return to_python(world.find_node(from_python<NodeHandle>(root, {"root"}), name));
    const std::vector<Node>& nodes = world.scene().nodes;
    const auto found = std::ranges::find(nodes, name, &Node::name);
    if (name.empty() || found == nodes.end())
        throw Error(Error::Kind::usage, "there is no node '" + escape_controls(name) + "'");
    return to_python(world.find_node(static_cast<int>(found - nodes.begin()), name));
}

void bind_world(nb::class_<Session>& session) {
    bind_kind<Node>(session, "node");
    bind_kind<Mesh>(session, "mesh");
    bind_kind<Material>(session, "material");
    bind_kind<Image>(session, "image");
    bind_kind<Light>(session, "light");
    bind_kind<Model>(session, "model");
    bind_method(session, "set_scene", &World::set_scene, "scene");
    bind_method(session, "add_image", &World::add_image, "image");
    bind_method(session, "add_material", &World::add_material, "material");
    bind_method(session, "add_mesh", &World::add_mesh, "mesh");
    bind_method(session, "add_light", &World::add_light, "light");
    bind_method(session, "add_model", &World::add_model, "model");
    bind_method(session, "add_node", &World::add_node, "node");
    bind_method(session, "set_transform", &World::set_transform, "node", "transform");
    bind_method(session, "set_visible", &World::set_visible, "node", "visible");
    bind_method(session, "set_morph_weights", &World::set_morph_weights, "node", "weights");
    bind_method(session, "set_material", &World::set_material, "handle", "material");
    bind_method(session, "set_light", &World::set_light, "handle", "light");
    bind_method(session, "set_mesh", &World::set_mesh, "handle", "mesh");
    bind_method(session, "set_image", &World::set_image, "handle", "image");
    bind_method(session, "set_passes", &World::set_passes, "passes");
    session.def("refresh_shaders", [](Session& self) { return self.renderer().refresh_shaders(); });
    session.def("shader_parameters", [](Session& self, nb::handle material) {
        Parameters defaults;
        for (ParameterInfo& info :
             self.renderer().shader_parameters(from_python<MaterialHandle>(material, {"material"})))
            defaults.push_back({std::move(info.name), std::move(info.defaults)});
        return to_python(defaults);
    });
    bind_method(session, "play", &World::play, "instance", "animation", "time");

    session.def("scene", [](Session& self) { return to_python(self.renderer().scene()); });
    session.def("first_instance_ids",
                [](Session& self) { return to_python(first_instance_ids(self.renderer().scene())); });
    session.def("contents", [](Session& self, nb::handle model) {
        const auto [meshes, materials, images, lights] =
            self.renderer().contents(from_python<ModelHandle>(model, {"model"}));
        return nb::make_tuple(to_python(meshes), to_python(materials), to_python(images), to_python(lights));
    });
    session.def("find_node", find_any_node, nb::arg().none(), nb::arg().none());
    session.def("world_from_node", [](Session& self, nb::handle node) {
        return to_python(self.renderer().world_from_node(from_python<NodeHandle>(node, {"node"})));
    });
}

void set_any_environment(Session& self, nb::handle given) {
    if (nb::isinstance<nb::str>(given)) {
        const std::string source = text_from_python(given, {"environment"});
        without_gil([&] { self.set_environment(load_environment(source)); });
    } else {
        auto environment = from_python<std::optional<Environment>>(given, {"environment"});
        without_gil([&] { self.set_environment(std::move(environment)); });
    }
}

}  // namespace

Session::Session(const std::string& adapter, bool validate)
    : open_(new Open{Renderer({.adapter = adapter, .validate = validate, .on_warning = warnings.callback()})}) {}

Renderer& Session::renderer() {
    if (!open_) throw Error(Error::Kind::usage, "this renderer is closed");
    return open_->renderer;
}

CudaExport& Session::cuda() {
    Renderer& owner = renderer();
    return open_->cuda ? *open_->cuda : open_->cuda.emplace(owner);
}

void Session::set_environment(std::optional<Environment> environment) {
    renderer().set_environment(environment ? *environment : load_environment({}));
    open_->environment = std::move(environment);
    open_->environment_replaced = false;
}

Settings Session::settings(const Scene::TextPairs& given) {
    Scene::TextPairs from_scene = renderer().scene().settings;
    if (open_->environment) from_scene.emplace_back("env", "");
    Settings settings = layered_settings(Settings().quality, from_scene, given);
    if (!settings.env.empty()) {
        open_->environment_replaced = true;
    } else if (open_->environment_replaced) {
        set_environment(open_->environment);
    }
    return settings;
}

void bind_renderer(nb::module_& module) {
    module.def("list_adapters", [] { return without_gil(list_adapters); });

    nb::class_<Session> session(module, "Session");
    session.def(nb::init<const std::string&, bool>(), nb::call_guard<nb::gil_scoped_release>())
        .def("close", &Session::close, nb::call_guard<nb::gil_scoped_release>())
        .def("abandon", &Session::abandon)
        .def("take", [](Session& self) { return to_python(self.warnings.take()); })
        .def("adapter", [](Session& self) { return to_python(self.renderer().adapter()); })
        .def("inject_device_loss", [](Session& self) { self.renderer().inject_device_loss(); })
        .def("set_environment", set_any_environment, nb::arg("environment").none());
    bind_world(session);
    bind_views(session);
}

}  // namespace burnish::python
