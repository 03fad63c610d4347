// Each edit changes the draft, which is what gets saved. A value that can be dragged also goes straight to the
// renderer. Any other edit shows when the draft has been loaded.
#include <burnish/setting_table.h>

#include <algorithm>

#include "viewer/editing/actions.h"
#include "viewer/editing/document.h"
#include "viewer/editing/orbit.h"
#include "viewer/editing/setting_labels.h"

namespace burnish::app {
namespace {

template <class Key, class Visit>
void for_each_with_key(const std::vector<Key>& keys, const Key& key, const Visit& visit) {
    for (int index = 0; index < std::ssize(keys); ++index) {
        if (keys[index] == key) visit(index);
    }
}

/// A copy of a material keeps its own images and sides. No edit brings back the earlier text of a shader.
Material following(const Material& copy, Material after) {
    after.shader_sources = copy.shader_sources;
    after.double_sided = copy.double_sided;
    for (Parameter& parameter : after.parameters) {
        const auto own = std::ranges::find(copy.parameters, parameter.name, &Parameter::name);
        parameter.image = own != copy.parameters.end() ? own->image : no_index;
    }
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        const Vec2 scale = after.textures[slot].scale;
        after.textures[slot] = copy.textures[slot];
        after.textures[slot].scale = scale;
    }
    return after;
}

/// Whether loading makes other meshes or textures for it: tangents, single sides for doubled faces, or a mask's mips.
bool needs_other_assets(const Material& before, const Material& after) {
    return (before.anisotropy != 0) != (after.anisotropy != 0) ||
           (before.double_sided && (before.transmission > 0) != (after.transmission > 0)) ||
           (before.alpha_mode != AlphaMode::mask && after.alpha_mode == AlphaMode::mask);
}

}  // namespace

/// The selected material gives way to the one that takes its place, or else its controls would do nothing.
void Document::follow_variant(const std::string& variant) {
    for (const Node& node : stored().nodes) {
        if (!node.in_scene || node.mesh == no_index || selected_material == no_index) continue;
        for (const Primitive& primitive : scene().meshes[node.mesh].primitives) {
            if (material_in_variant(scene(), primitive, settings.variant) != selected_material) continue;
            selected_material = material_in_variant(scene(), primitive, variant);
            return;
        }
    }
}

bool Document::show_value(const SettingValue& value) {
    if (value.name == "variant") follow_variant(value.text);
    apply_setting(settings, value.name, value.text);
    if (value.name == "size") fit_window = false;
    return true;
}

bool Document::show_value(const MaterialValue& value) {
    const auto first = std::ranges::find(loaded_.materials, value.key) - loaded_.materials.begin();
    if (first == std::ssize(loaded_.materials) || needs_other_assets(stored().materials[first], value.material))
        return false;
    for_each_with_key(loaded_.materials, value.key, [&](int index) {
        Material& stored = loaded_.scene.materials[index];
        const Material material = following(stored, value.material);
        renderer_->set_material(index, material);
        stored = material;
    });
    ++revision_;
    return true;
}

bool Document::show_value(const LightValue& value) {
    for_each_with_key(loaded_.lights, value.key, [&](int index) {
        renderer_->set_light(index, value.light);
        loaded_.scene.lights[index] = value.light;
    });
    ++revision_;
    return true;
}

bool Document::show_value(const NodeValue& value) {
    // A view that is fitted to the scene would slide away from under the pointer.
    if (!through_camera() && (!settings.target || settings.orbit.value_or(default_orbit)[2] < 0))
        Orbit(settings, renderer_->viewpoint(settings), renderer_->bounds(settings)).store(settings);
    for_each_with_key(loaded_.nodes, value.node, [&](int index) {
        renderer_->set_transform(index, value.transform);
        renderer_->set_visible(index, value.visible);
        loaded_.scene.nodes[index].transform = value.transform;
        loaded_.scene.nodes[index].visible = value.visible;
    });
    ++revision_;
    ++node_revision_;
    return true;
}

/// `then` runs only once the state is shown, so the history never holds one that cannot be.
void Document::go_to(const EditState& state, std::function<void()> then) {
    const auto* setting = std::get_if<SettingValue>(&state.value);
    if (setting != nullptr && setting->name == "env") {
        return load({.env = setting->text}, [this, then] {
            if (names_environment_file(settings.env)) recent_.add(to_path(settings.env));
            then();
        });
    }
    if (!std::visit([&](const auto& value) { return show_value(value); }, state.value))
        return load({state.draft}, std::move(then));
    if (setting == nullptr) loaded_.draft = state.draft;
    then();
}

void Document::perform(Edit edit) {
    const EditState after = edit.after;
    go_to(after, [this, edit = std::move(edit)] { history_.record(edit); });
}

void Document::travel(bool forward) {
    in_turn([=, this] {
        const Edit* edit = forward ? history_.to_redo() : history_.to_undo();
        if (edit == nullptr) return;
        go_to(forward ? edit->after : edit->before, [this, forward, node = edit->selected, variant = edit->variant] {
            history_.step(forward);
            if (forward || !node) return;
            if (std::ranges::count(scene().variants, variant) != 0) settings.variant = variant;
            select(node);
        });
    });
}

void Document::set(std::string_view name, std::string_view text) {
    in_turn([this, after = SettingValue{std::string(name), std::string(text)}] {
        const SettingValue before{after.name, format_setting(settings, after.name)};
        if (before.text == after.text) return;
        perform({"the change of " + to_lower(setting_label(after.name).text),
                 {loaded_.draft, before},
                 {loaded_.draft, after}});
    });
}

void Document::edit(int index, const Material& material) {
    if (busy()) return;
    attempt([&] {
        const std::string& key = loaded_.materials.at(index);
        const Material& before = stored().materials[index];
        SceneDraft draft = loaded_.draft;
        draft.set_material(key, before, material);
        if (material.double_sided != before.double_sided)  // Only a load finds the faces that are doubled.
            return perform({"the edit of " + key, {loaded_.draft}, {draft}});
        perform(
            {"the edit of " + key, {loaded_.draft, MaterialValue{key, before}}, {draft, MaterialValue{key, material}}});
    });
}

void Document::edit(int index, const Light& light) {
    if (busy()) return;
    attempt([&] {
        const std::string& key = loaded_.lights.at(index);
        const Light& before = stored().lights[index];
        SceneDraft draft = loaded_.draft;
        draft.set_light(key, before, light);
        perform({"the edit of " + key, {loaded_.draft, LightValue{key, before}}, {draft, LightValue{key, light}}});
    });
}

void Document::change_node(int node, std::string_view verb,
                           const std::function<void(SceneDraft&, NodeValue&)>& change) {
    if (busy()) return;
    attempt([&] {
        const NodeValue before{key_of(node), stored().nodes[node].transform, stored().nodes[node].visible};
        NodeValue after = before;
        SceneDraft draft = loaded_.draft;
        change(draft, after);
        perform({fmt::format("{} {}", verb, before.node.name), {loaded_.draft, before}, {draft, after}});
    });
}

void Document::place(int node, const Transform& transform) {
    change_node(node, "moving", [&](SceneDraft& draft, NodeValue& value) {
        value.transform = transform;
        draft.set_transform(value.node, transform);
    });
}

void Document::show_node(int node, bool visible) {
    change_node(node, visible ? "showing" : "hiding", [&](SceneDraft& draft, NodeValue& value) {
        value.visible = visible;
        draft.set_visible(value.node, visible);
    });
}

void Document::select(const std::optional<DraftNode>& node) {
    const auto found = std::find(loaded_.nodes.begin(), loaded_.nodes.end(), node);
    if (found != loaded_.nodes.end()) select_node(*this, static_cast<int>(found - loaded_.nodes.begin()));
}

void Document::restructure(std::string label, std::function<std::optional<DraftNode>(SceneDraft&)> change,
                           std::function<void()> then) {
    in_turn([this, label = std::move(label), change = std::move(change), then = std::move(then)] {
        Edit edit{label, {loaded_.draft}, {loaded_.draft}};
        const std::optional<DraftNode> added = change(edit.after.draft);
        go_to(edit.after, [=, this] {
            history_.record(edit);
            select(added);
            if (then) then();
        });
    });
}

void Document::remove(int node) {
    if (busy()) return;
    attempt([&] {
        const DraftNode key = key_of(node);
        SceneDraft draft = loaded_.draft;
        draft.remove(key);
        perform({"deleting " + key.name, {loaded_.draft}, {draft}, key, settings.variant});
    });
}

void Document::set_map(const std::string& material, const std::string& map, const Path& image) {
    restructure("the change of a map of " + material, [=](SceneDraft& draft) {
        draft.set_map(material, map, image);
        return std::nullopt;
    });
}

}  // namespace burnish::app
