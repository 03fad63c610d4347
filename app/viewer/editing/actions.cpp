#include "viewer/editing/actions.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "viewer/editing/orbit.h"

namespace burnish::app {
namespace {

struct Ball {
    glm::dvec3 middle;
    double radius;
};

Ball ball_around(const Bounds& bounds) {
    const auto min = std::bit_cast<glm::dvec3>(bounds.min);
    const auto max = std::bit_cast<glm::dvec3>(bounds.max);
    return {(min + max) / 2.0, glm::distance(min, max) / 2};
}

class BoundsBuilder {
public:
    void add(const glm::dvec3& point) {
        min_ = glm::min(min_, point);
        max_ = glm::max(max_, point);
    }
    void add(const Bounds& box, const glm::dmat4& matrix) {
        for (int corner = 0; corner < 8; ++corner) {
            const auto side = [&](int axis) { return ((corner >> axis & 1) != 0 ? box.max : box.min).at(axis); };
            add(transformed(matrix, {side(0), side(1), side(2)}));
        }
    }
    [[nodiscard]] Bounds bounds() const {
        return min_.x <= max_.x ? Bounds{std::bit_cast<DVec3>(min_), std::bit_cast<DVec3>(max_)} : Bounds();
    }

private:
    glm::dvec3 min_{std::numeric_limits<double>::infinity()};
    glm::dvec3 max_{-std::numeric_limits<double>::infinity()};
};

Bounds bounds_of_mesh(const Mesh& mesh) {
    BoundsBuilder box;
    for (const Primitive& primitive : mesh.primitives) {
        for (const Vec3& position : primitive.positions) box.add({position[0], position[1], position[2]});
    }
    return box.bounds();
}

/// What the camera turns about, and how much of the scene the picture holds there.
Ball ball_in_view(Document& document) {
    if (document.empty()) return {{0, 0, 0}, 1};
    Settings settings = document.settings;
    const Viewpoint view = document.renderer().viewpoint(settings);
    Orbit(settings, view, document.renderer().bounds(settings)).store(settings);
    return {std::bit_cast<glm::dvec3>(settings.target.value()),
            settings.orbit.value()[2] * std::tan(view.camera.yfov / 2)};
}

glm::dmat3 camera_axes(Document& document) {
    return {as_matrix(document.renderer().viewpoint(document.settings).world_from_view)};
}

int model_of(const Document& document, int node) {
    while (node != no_index && document.key_of(node).kind != DraftNode::Kind::model)
        node = document.stored().nodes[node].parent;
    return node;
}

/// Files differ in their units, so a model may come as a speck, or with the camera inside it.
void mention_odd_size(Document& document) {
    const double size = ball_around(bounds_of_node(document, document.selected_node)).radius;
    const double ratio = size / ball_in_view(document).radius;
    if (size == 0 || (ratio > 0.02 && ratio < 10) || !document.message.text.empty()) return;
    document.tell(fmt::format("{} is about {:.0f} times {} than the view. Press F to frame it, or 4 to scale it.",
                              node_name(document, document.selected_node), std::max(ratio, 1 / ratio),
                              ratio > 1 ? "larger" : "smaller"));
}

}  // namespace

std::string name_or_number(const std::string& name, std::string_view kind, std::size_t index) {
    return name.empty() ? fmt::format("{} {}", kind, index) : name;
}

std::string node_name(const Document& document, int node) {
    const Node& named = document.stored().nodes.at(node);
    const bool lends_name = named.name.empty() && named.mesh != no_index;
    return name_or_number(lends_name ? document.scene().meshes[named.mesh].name : named.name, "Node", node);
}

std::vector<bool> subtree_of(const Scene& scene, int root) {
    std::vector<bool> inside(scene.nodes.size());
    std::vector<bool> known(scene.nodes.size());
    inside.at(root) = known.at(root) = true;
    for (int start = 0; start < std::ssize(scene.nodes); ++start) {
        int top = start;
        while (top != no_index && !known[top]) top = scene.nodes[top].parent;
        for (int node = start; node != top; node = scene.nodes[node].parent) {
            known[node] = true;
            inside[node] = top != no_index && inside[top];
        }
    }
    return inside;
}

Bounds bounds_of_node(Document& document, int node) {
    const Scene& scene = document.scene();
    const glm::dmat4 world_from_root = as_matrix(document.renderer().world_from_node(node));
    if (glm::determinant(world_from_root) == 0) return {};
    const std::vector<bool> inside = subtree_of(scene, node);
    std::map<int, Bounds> meshes;
    BoundsBuilder box;
    for (int part = 0; part < std::ssize(scene.nodes); ++part) {
        const Node& holder = scene.nodes[part];
        if (!inside[part] || holder.mesh == no_index || !holder.in_scene) continue;
        const auto [mesh, is_new] = meshes.try_emplace(holder.mesh);
        if (is_new) mesh->second = bounds_of_mesh(scene.meshes[holder.mesh]);
        const glm::dmat4 matrix = glm::inverse(world_from_root) * as_matrix(document.renderer().world_from_node(part));
        if (holder.instances.empty()) box.add(mesh->second, matrix);
        for (const DMat4& instance : holder.instances) box.add(mesh->second, matrix * as_matrix(instance));
    }
    return box.bounds();
}

int material_in_variant(const Scene& scene, const Primitive& primitive, const std::string& variant) {
    const auto index = std::ranges::find(scene.variants, variant) - scene.variants.begin();
    const bool varies = !variant.empty() && index < std::ssize(primitive.variant_materials);
    return varies && primitive.variant_materials[index] != no_index ? primitive.variant_materials[index]
                                                                    : primitive.material;
}

void select_surface(Document& document, int node, int material) {
    const std::vector<Node>& nodes = document.stored().nodes;
    document.selected_material = material < std::ssize(document.stored().materials) ? material : no_index;
    if (node == no_index) {
        document.selected_node = no_index;
        return;
    }
    const int model = model_of(document, node);
    int meshes_of_model = 0;
    const std::vector<bool> inside = subtree_of(document.stored(), model);
    for (int other = 0; other < std::ssize(nodes); ++other)
        meshes_of_model += inside[other] && nodes[other].mesh != no_index ? 1 : 0;
    const bool entered = document.model_count() == 1 || model_of(document, document.selected_node) == model;
    // A skinned mesh follows its joints, and not its node.
    document.selected_node = entered && meshes_of_model > 1 && nodes[node].skin == no_index ? node : model;
}

void select_node(Document& document, int node) {
    document.selected_node = node;
    const Scene& scene = document.scene();
    const std::vector<bool> inside = subtree_of(scene, node);
    int first = no_index;
    for (std::size_t part = 0; part < scene.nodes.size(); ++part) {
        if (!inside[part] || scene.nodes[part].mesh == no_index) continue;
        for (const Primitive& primitive : scene.meshes[scene.nodes[part].mesh].primitives) {
            const int material = material_in_variant(scene, primitive, document.settings.variant);
            if (material == document.selected_material && material != no_index) return;
            if (first == no_index) first = material;
        }
    }
    document.selected_material = first < std::ssize(document.stored().materials) ? first : no_index;
}

void add_model(Document& document, const Path& source) {
    const auto add = [&document, source](SceneDraft& draft) {
        const double floor = document.empty() ? 0 : document.renderer().bounds(document.settings).min[1];
        const glm::dvec3 middle = ball_in_view(document).middle;
        return draft.add_model(model_for(source), document.loader().options().shape, {{middle.x, floor, middle.z}});
    };
    document.restructure("adding " + to_text(source.filename()), add, [&document] { mention_odd_size(document); });
}

void add_shape(Document& document, const std::string& shape) {
    document.restructure("adding a " + shape, [&document, shape](SceneDraft& draft) {
        const Ball view = ball_in_view(document);
        const double scale = document.empty() ? 1 : view.radius / (shape == "plane" ? 1 : 6);
        glm::dvec3 place = view.middle;
        if (shape == "plane" && !document.empty()) {
            place.y = document.renderer().bounds(document.settings).min[1];
        } else if (!document.empty()) {  // In the middle, it would be hidden inside the model.
            place += camera_axes(document) * glm::dvec3(0.2, -0.2, 0.8) * view.radius;
        }
        return draft.add_model({}, shape, {.translation = std::bit_cast<DVec3>(place), .scale = {scale, scale, scale}});
    });
}

void add_light(Document& document, LightType type) {
    document.restructure("adding a light", [&document, type](SceneDraft& draft) {
        const Ball view = ball_in_view(document);
        // Above the camera's left shoulder, but still in the picture.
        const glm::dvec3 offset = camera_axes(document) * glm::dvec3(-0.5, 0.55, 0.6) * view.radius;
        constexpr double lux = 3;
        const auto size = static_cast<float>(view.radius / 2);
        const double intensity = type == LightType::directional ? lux : lux * glm::dot(offset, offset);
        const Light light{.name = light_names.at(static_cast<std::size_t>(type)),
                          .type = type,
                          .intensity = static_cast<float>(intensity),
                          .size = {size, size},
                          .radius = size / 4};
        return draft.add_light(light,
                               look_at(std::bit_cast<DVec3>(view.middle + offset), std::bit_cast<DVec3>(view.middle)));
    });
}

void add_camera(Document& document) {
    document.restructure("adding a camera", [&document](SceneDraft& draft) {
        Viewpoint view = document.renderer().viewpoint(document.settings);
        view.camera.name = "Camera";
        return draft.add_camera(view);
    });
}

void delete_selection(Document& document) {
    if (document.selected_node != no_index) document.remove(document.selected_node);
}

bool can_scale(const Document& document, int node) {
    const DraftNode::Kind kind = document.key_of(node).kind;
    return kind != DraftNode::Kind::light && kind != DraftNode::Kind::camera;
}

void place_in_world(Document& document, int node, const glm::dmat4& world_from_node) {
    const int parent = document.stored().nodes.at(node).parent;
    const glm::dmat4 above =
        parent == no_index ? glm::dmat4(1) : as_matrix(document.renderer().world_from_node(parent));
    if (glm::determinant(above) != 0) document.place(node, as_transform(glm::inverse(above) * world_from_node));
}

std::size_t animation_in_use(const Document& document) {
    const std::vector<Animation>& animations = document.scene().animations;
    const std::string& asked = document.settings.animation;
    for (std::size_t i = 0; i < animations.size() && !asked.empty(); ++i) {
        if (asked == animations[i].name || asked == std::to_string(i)) return i;
    }
    return 0;
}

void play_on(Document& document, double seconds) {
    if (!document.has_time()) return;
    const std::vector<Animation>& animations = document.scene().animations;
    const double duration = animations.empty() ? 0 : duration_of(animations[animation_in_use(document)]);
    const double time =
        document.settings.time.value_or(0) + std::min(seconds, 0.25);  // The viewer may have been at rest.
    if (animations.empty() || duration > 0) document.settings.time = duration > 0 ? std::fmod(time, duration) : time;
}

void look_through(Document& document, int camera_node) {
    Settings& settings = document.settings;
    settings.camera = std::to_string(document.stored().nodes.at(camera_node).camera);
    settings.orbit = settings.target = std::nullopt;
    settings.fov.reset();
}

void frame_selection(Document& document) {
    if (document.empty()) return;
    document.attempt([&] {
        Settings& settings = document.settings;
        const Viewpoint view = document.renderer().viewpoint(settings);
        frame_scene(settings, view);
        if (document.selected_node == no_index) return;
        BoundsBuilder box;
        box.add(bounds_of_node(document, document.selected_node),
                as_matrix(document.renderer().world_from_node(document.selected_node)));
        const Ball ball = ball_around(box.bounds());
        if (ball.radius == 0) return;
        const double narrowing = std::min(1.0, 1.0 * settings.size.width / settings.size.height);
        settings.target = std::bit_cast<DVec3>(ball.middle);
        settings.orbit.value()[2] = ball.radius / std::sin(std::atan(std::tan(view.camera.yfov / 2) * narrowing));
    });
}

void focus_at(Document& document, float distance) {
    document.set("focus", fmt::format("{:.5g}", distance));
    if (!document.settings.aperture) document.set("aperture", "2.8");
}

void turn_environment(Document& document, float degrees) {
    document.set("env-rotation", fmt::format("{:.1f}", std::remainder(document.settings.env_rotation + degrees, 360)));
}

}  // namespace burnish::app
