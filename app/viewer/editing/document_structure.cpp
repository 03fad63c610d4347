// The edits that add and remove things. The renderer takes most of them by handle, which spares loading the scene
// again. The document's arrays keep the renderer's indices, and so have blanks where that has.
#include <algorithm>
#include <set>

#include "viewer/editing/actions.h"
#include "viewer/editing/document.h"

namespace burnish::app {
namespace {

template <class T>
void put(std::vector<T>& list, int index, T value) {
    if (index >= std::ssize(list)) list.resize(index + 1);
    list[index] = std::move(value);
}

/// An empty draft numbers its first thing 1, where the scene's may have got further.
void renumber(DraftScene& alone, const std::string& from, const std::string& to) {
    const auto follow = [&](std::string& name) {
        if (name.starts_with(from)) name.replace(0, from.size(), to);
    };
    std::ranges::for_each(alone.materials, follow);
    std::ranges::for_each(alone.lights, follow);
    for (DraftNode& node : alone.nodes) follow(node.name);
    for (Node& node : alone.scene.nodes) follow(node.name);
    for (Material& material : alone.scene.materials) follow(material.name);
    for (Light& light : alone.scene.lights) follow(light.name);
}

/// What leaves the renderer with a node.
struct Belongings {
    std::vector<bool> nodes;
    std::set<int> meshes;
    std::set<int> materials;
    int light = no_index;
};

/// Adds a model's meshes and materials. Returns false if it is bound up with the rest of the scene: by a share in
/// those, by variants or animations, or by lights, which the scene file may name.
bool gather_model(const Scene& scene, const DraftScene& keys, const std::string& name, Belongings& gone) {
    const auto is_its_own = [&](const std::string& key) { return key == name || key.starts_with(name + "/"); };
    if (std::ranges::any_of(keys.lights, is_its_own)) return false;
    for (int material = 0; material < std::ssize(keys.materials); ++material) {
        if (is_its_own(keys.materials[material])) gone.materials.insert(material);
    }
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        if (gone.nodes[node] && scene.nodes[node].light != no_index) return false;
        if (gone.nodes[node] && scene.nodes[node].mesh != no_index) gone.meshes.insert(scene.nodes[node].mesh);
    }
    for (int mesh = 0; mesh < std::ssize(scene.meshes); ++mesh) {
        for (const Primitive& primitive : scene.meshes[mesh].primitives) {
            if (gone.materials.contains(primitive.material)) gone.meshes.insert(mesh);
        }
    }
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        if (!gone.nodes[node] && gone.meshes.contains(scene.nodes[node].mesh)) return false;
    }
    const auto animates_it = [&](const Channel& channel) {
        return channel.target == Channel::Target::node
                   ? gone.nodes[channel.index]
                   : channel.target == Channel::Target::material && gone.materials.contains(channel.index);
    };
    const auto moves_it = [&](const Animation& one) { return std::ranges::any_of(one.channels, animates_it); };
    return scene.variants.empty() && std::ranges::none_of(scene.animations, moves_it);
}

/// Nothing if only a load gives the scene without that node.
std::optional<Belongings> belongings_of(const Scene& scene, const DraftScene& keys, int root) {
    Belongings gone{subtree_of(scene, root)};
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (gone.nodes[index] && node.camera != no_index) return std::nullopt;
        if (gone.nodes[index] || node.skin == no_index) continue;
        const auto leaves = [&](int joint) -> bool { return gone.nodes[joint]; };
        if (std::ranges::any_of(scene.skins[node.skin].joints, leaves)) return std::nullopt;
    }
    const DraftNode& key = keys.nodes[root];
    if (key.kind == DraftNode::Kind::model && !gather_model(scene, keys, key.name, gone)) return std::nullopt;
    if (key.kind == DraftNode::Kind::light) {
        gone.light = scene.nodes[root].light;
        // A model's light that the scene file has placed anew goes back to where the model has it.
        if (keys.lights[gone.light].find('/') != std::string::npos) return std::nullopt;
    }
    return gone;
}

std::set<int> images_in_use(const Scene& scene) {
    std::set<int> images;
    for (const Material& material : scene.materials) {
        for (const TextureRef& map : material.textures) images.insert(map.image);
        for (const Parameter& parameter : material.parameters) images.insert(parameter.image);
    }
    images.erase(no_index);
    return images;
}

}  // namespace

bool Document::show_value(const Arrival& value) {
    if (empty()) return false;
    const DraftScene& alone = *value.alone;
    const KeptView view = view_to_keep();
    // Each node comes before its parent.
    int parent = no_index;
    for (std::size_t index = alone.nodes.size(); index-- > 0;) {
        Node node = alone.scene.nodes[index];
        if (node.light != no_index) {
            node.light = renderer_->add_light(alone.scene.lights.front()).index;
            put(loaded_.scene.lights, node.light, alone.scene.lights.front());
            put(loaded_.lights, node.light, alone.lights.front());
        }
        if (node.mesh != no_index) {
            const int material = renderer_->add_material(alone.scene.materials.front()).index;
            put(loaded_.scene.materials, material, alone.scene.materials.front());
            put(loaded_.materials, material, alone.materials.front());
            Mesh mesh = alone.scene.meshes.front();
            mesh.primitives.front().material = material;
            node.mesh = renderer_->add_mesh(std::move(mesh)).index;
        }
        node.parent = parent;
        parent = renderer_->add_node(node).index;
        put(loaded_.scene.nodes, parent, std::move(node));
        put(loaded_.nodes, parent, alone.nodes[index]);
    }
    note_new_layout(view);
    return true;
}

bool Document::show_value(const Departure& value) {
    const auto root = static_cast<int>(std::ranges::find(loaded_.nodes, value.node) - loaded_.nodes.begin());
    const bool is_model = value.node.kind == DraftNode::Kind::model;
    if (root == std::ssize(loaded_.nodes) || model_count() <= (is_model ? 1 : 0)) return false;
    const std::optional<Belongings> gone = belongings_of(scene(), loaded_, root);
    if (!gone) return false;

    const KeptView view = view_to_keep();
    std::set<int> images = images_in_use(scene());
    renderer_->remove(NodeHandle(root));
    for (int node = 0; node < std::ssize(gone->nodes); ++node) {
        if (!gone->nodes[node]) continue;
        loaded_.scene.nodes[node] = {.in_scene = false};
        loaded_.nodes[node] = {};
        if (node == selected_node) selected_node = no_index;
    }
    for (const int mesh : gone->meshes) renderer_->remove(MeshHandle(mesh));
    for (const int material : gone->materials) {
        renderer_->remove(MaterialHandle(material));
        loaded_.scene.materials[material] = {};
        loaded_.materials[material].clear();
        if (material == selected_material) selected_material = no_index;
    }
    for (const int image : images_in_use(scene())) images.erase(image);
    for (const int image : images) renderer_->remove(ImageHandle(image));
    if (gone->light != no_index) {
        renderer_->remove(LightHandle(gone->light));
        loaded_.lights[gone->light].clear();
    }
    report_is_stale_ |= is_model;
    note_new_layout(view);
    return true;
}

void Document::perform_and_select(const Edit& edit, const std::optional<DraftNode>& node) {
    go_to(edit.after, [=, this] {
        history_.record(edit);
        const auto found = std::find(loaded_.nodes.begin(), loaded_.nodes.end(), node);
        if (found != loaded_.nodes.end()) select_node(*this, static_cast<int>(found - loaded_.nodes.begin()));
    });
}

void Document::restructure(std::string label, std::function<std::optional<DraftNode>(SceneDraft&)> change) {
    in_turn([this, label = std::move(label), change = std::move(change)] {
        Edit edit{label, {loaded_.draft}, {loaded_.draft}};
        const std::optional<DraftNode> added = change(edit.after.draft);
        perform_and_select(edit, added);
    });
}

void Document::add_shape_or_light(std::string label, std::function<DraftNode(SceneDraft&)> add) {
    in_turn([this, label = std::move(label), add = std::move(add)] {
        SceneDraft draft = loaded_.draft;
        const DraftNode node = add(draft);
        SceneDraft by_itself;
        const DraftNode namesake = add(by_itself);
        const auto alone = std::make_shared<DraftScene>(by_itself.load({}));
        renumber(*alone, namesake.name, node.name);
        perform_and_select({label, {loaded_.draft, Departure{node}}, {draft, Arrival{alone}}}, node);
    });
}

void Document::remove(int node) {
    if (busy()) return;
    attempt([&] {
        const DraftNode key = key_of(node);
        SceneDraft draft = loaded_.draft;
        draft.remove(key);
        perform({"deleting " + key.name, {loaded_.draft}, {draft, Departure{key}}});
    });
}

void Document::set_map(const std::string& material, const std::string& map, const Path& image) {
    restructure("the change of a map of " + material, [=](SceneDraft& draft) {
        draft.set_map(material, map, image);
        return std::nullopt;
    });
}

}  // namespace burnish::app
