// A document on a device, without a window.
#pragma once

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "io/samples/samples.h"
#include "viewer/editing/actions.h"

namespace burnish::app {

using Outsiders = SceneDraft::Outsiders;
using testing::HasSubstr;

class Editing : public testing::Test {
protected:
    /// One device for all, which spares making its pipelines again.
    static void SetUpTestSuite() { shared.emplace(DocumentOptions{}).make_device(std::nullopt); }
    static void TearDownTestSuite() { shared.reset(); }
    static inline std::optional<Document> shared;

    Editing() {
        document.set("env", "");  // Or else the last test's file would still be watched.
        settle();
        document.settings = {.size = {32, 32}, .quality = Quality::plain};
        document.message = {};
        folder.write("models/wood.png", samples::png_of(200, 100, 50));
        const samples::Gltf triangle = samples::Gltf().set_image("wood.png").set("/materials/0/name", R"("paint")");
        open(folder.write("models/model.gltf", triangle.text()));
    }

    /// Waits for any load, and lets go of the mouse.
    void settle() {
        while (document.update(), document.busy()) std::this_thread::yield();
        document.history().end_gesture();
    }
    void open(const Path& path, bool trusted = false) {
        document.open(path, trusted);
        settle();
    }
    void undo() {
        document.undo();
        settle();
    }
    void redo() {
        document.redo();
        settle();
    }
    void set_roughness(float roughness, int index = 0) {
        Material material = document.stored().materials.at(index);
        material.roughness = roughness;
        document.edit(index, material);
    }

    /// All that the edits below can change, as the renderer has it. The order of things means nothing.
    std::string shown() {
        const Scene& scene = document.scene();
        std::multiset<std::string> lines{
            fmt::format("{} {} {}", document.settings.env_rotation, document.settings.env, scene.cameras.size())};
        for (int index = 0; index < std::ssize(scene.nodes); ++index) {
            const Node& node = scene.nodes[index];
            if (!node.in_scene) continue;
            std::string text = fmt::format("{} {} {}", document.key_of(index).name, node.name, node.visible);
            for (const double number : document.renderer().world_from_node(index))
                text += fmt::format(" {}", std::lround(number * 1e4));
            if (node.mesh != no_index) {
                for (const Primitive& primitive : scene.meshes[node.mesh].primitives) {
                    text +=
                        fmt::format(" {} {}", primitive.indices.size(),
                                    primitive.material == no_index ? "" : document.material_key(primitive.material));
                }
            }
            if (node.light != no_index) {
                const Light& light = scene.lights[node.light];
                text += fmt::format(" {} {} {}", light.name, static_cast<int>(light.type), light.intensity);
            }
            lines.insert(text);
        }
        for (const int index : document.materials_in_use()) {
            const Material& material = scene.materials[index];
            lines.insert(fmt::format("{} {} {} {} {}", document.material_key(index), material.roughness,
                                     material.texture(Slot::base_color).image != no_index,
                                     material.texture(Slot::base_color).scale[0],
                                     material.texture(Slot::normal).image != no_index));
        }
        return fmt::format("{}", fmt::join(lines, "\n"));
    }

    /// Saves the scene and opens what was saved.
    void reopen() {
        ASSERT_TRUE(document.save(folder / "scene.json", Outsiders::refer)) << document.message.text;
        open(folder / "scene.json");
    }

    /// Writes a file that is watched, and waits until that has had its effect.
    void rewrite(const std::string& name, const std::string& text) {
        const std::uint64_t layouts = document.layouts();
        const auto before = last_write_time(folder / name);
        last_write_time(folder.write(name, text), before + std::chrono::seconds(2));
        while (document.layouts() == layouts && !document.message.is_error && !document.distrusted) settle();
    }

    /// One of each kind. Returns what was shown before the first, and after each.
    std::vector<std::string> make_every_edit() {
        const auto change_light = [&] {
            Light light = document.stored().lights.at(0);
            light.type = LightType::disk;
            light.intensity = 7;
            document.edit(0, light);
        };
        const auto tile = [&] {
            Material material = document.stored().materials.at(0);
            material.texture(Slot::base_color).scale = {3, 3};
            document.edit(0, material);
        };
        const Transform elsewhere{{1, 2, 3}, rotation_from_angles({10, 20, 30}), {2, 2, 2}};
        const std::vector<std::function<void()>> edits{
            [&] { set_roughness(0.25F); },
            tile,
            [&] { document.place(0, elsewhere); },
            [&] { turn_environment(document, 40); },
            [&] { document.set("env", "0.5,0.5,0.5"); },
            [&] { add_light(document, LightType::rectangle); },
            change_light,
            [&] {
                document.place(document.selected_node, {.translation = {0, 5, 0}});
            },
            [&] { add_camera(document); },
            [&] { add_shape(document, "cube"); },
            [&] { document.show_node(document.selected_node, false); },
            [&] { add_model(document, folder.write("other/rich.glb", samples::rich_gltf().glb())); },
            [&] { delete_selection(document); },
            [&] {
                document.set_map(document.material_key(0), "normal",
                                 folder.write("maps/n.png", samples::png_of(128, 100, 250)));
            },
            [&] { document.set_map(document.material_key(0), "base_color", {}); },
        };
        std::vector<std::string> states{shown()};
        for (const auto& edit : edits) {
            edit();
            settle();
            EXPECT_FALSE(document.message.is_error) << document.message.text;
            EXPECT_NE(shown(), states.back()) << "edit " << states.size();
            states.push_back(shown());
        }
        return states;
    }

    samples::Folder folder;
    Document& document = *shared;
};

}  // namespace burnish::app
