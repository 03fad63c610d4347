// The viewer's edits, their undoing and their saving, without a window.
#include <burnish/setting_table.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "io/samples/samples.h"
#include "viewer/editing/actions.h"
#include "viewer/editing/exports.h"
#include "viewer/editing/silhouette.h"

namespace burnish::app {
namespace {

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

TEST_F(Editing, EveryEditIsUndoneAndRedone) {
    const std::vector<std::string> states = make_every_edit();
    for (std::size_t i = states.size() - 1; i-- > 0;) {
        EXPECT_TRUE(document.history().modified());
        undo();
        EXPECT_EQ(shown(), states[i]) << i;
    }
    EXPECT_FALSE(document.history().modified());
    for (std::size_t i = 1; i < states.size(); ++i) {
        redo();
        EXPECT_EQ(shown(), states[i]) << i;
    }
}

TEST_F(Editing, EveryEditIsSaved) {
    const std::string edited = make_every_edit().back();
    ASSERT_TRUE(document.outsiders(folder / "scene.json").empty());
    ASSERT_TRUE(document.save(folder / "scene.json", Outsiders::refer)) << document.message.text;
    EXPECT_FALSE(document.history().modified());
    undo();
    EXPECT_TRUE(document.history().modified());
    document.set("env", "none");
    document.set("env-rotation", "0");
    open(folder / "scene.json");
    EXPECT_EQ(shown(), edited);
}

TEST_F(Editing, WhatIsAddedIsSelectedWithItsOwnMaterial) {
    select_node(document, 0);
    add_shape(document, "cube");
    settle();
    EXPECT_EQ(document.stored().materials.at(document.selected_material).name, "cube 1");
    add_light(document, LightType::spot);
    settle();
    EXPECT_EQ(document.stored().nodes.at(document.selected_node).light, 0);
    EXPECT_EQ(document.selected_material, no_index);
    EXPECT_EQ(document.materials_in_use().size(), 2U);
}

TEST_F(Editing, ADragIsOneStepAndANewEditEndsTheRedoing) {
    for (const float roughness : {0.9F, 0.8F, 0.7F}) set_roughness(roughness);
    settle();
    set_roughness(0.1F);
    undo();
    EXPECT_EQ(document.scene().materials[0].roughness, 0.7F);
    undo();
    EXPECT_EQ(document.scene().materials[0].roughness, 1);
    set_roughness(0.5F);
    redo();
    EXPECT_EQ(document.scene().materials[0].roughness, 0.5F);
}

TEST_F(Editing, AnEditThatFailsChangesNothing) {
    const std::string before = shown();
    const auto fails = [&](const char* words) {
        settle();
        EXPECT_THAT(document.message.text, HasSubstr(words));
        EXPECT_EQ(shown(), before);
        EXPECT_FALSE(document.history().modified());
    };
    add_model(document, folder.write("broken.glb", "glTF, but no more"));
    fails("broken.glb");
    document.set("env", to_text(folder / "missing.hdr"));
    fails("missing.hdr");
    document.set("env-intensity", "bright");
    fails("cannot be 'bright'");
    document.set_map(document.material_key(0), "base_color", folder.write("text.png", "no picture"));
    fails("text.png");
}

TEST_F(Editing, AnEditStaysWithItsModelWhenAnEarlierOneIsDeleted) {
    add_model(document, folder.write("second.glb",
                                     samples::Gltf().set("/materials/0", "{}").set_primitive("/material", 0).glb()));
    settle();
    set_roughness(0.125F, 1);
    document.selected_node = document.stored().nodes.at(0).parent;
    delete_selection(document);
    settle();
    EXPECT_EQ(document.scene().materials.at(1).roughness, 0.125F);
    reopen();
    ASSERT_EQ(document.stored().materials.size(), 1U);
    EXPECT_EQ(document.scene().materials[0].roughness, 0.125F);
}

TEST_F(Editing, ShapesAndLightsComeAndModelsGoWithoutALoad) {
    const auto at_once = [&](const std::function<void()>& edit) {
        const std::string before = shown();
        edit();
        EXPECT_FALSE(document.busy());
        EXPECT_NE(shown(), before) << document.message.text;
    };
    const int model = document.stored().nodes.at(0).parent;
    for (int i = 0; i < 2; ++i) {
        at_once([&] { add_shape(document, "cube"); });
        at_once([&] { add_light(document, LightType::spot); });
    }
    at_once([&] { document.undo(); });
    at_once([&] { document.redo(); });
    at_once([&] { add_light(document, LightType::disk); });
    at_once([&] { delete_selection(document); });
    at_once([&] { document.remove(model); });
    EXPECT_EQ(document.scene().images.at(0).width, 0U);  // Its map has gone with it.
    at_once([&] { add_shape(document, "sphere"); });     // Into the places that are free.
    set_roughness(0.75F, document.selected_material);
    document.renderer().draw(document.settings);
    EXPECT_THAT(document.key_of(document.renderer().inspect(20, 20).node).name, testing::StartsWith("cube"));

    create_directory(folder / "work");
    EXPECT_THAT(document.outsiders(folder / "work/scene.json"), testing::IsEmpty());
    const std::string edited = shown();
    EXPECT_THAT(edited, testing::AllOf(HasSubstr("cube 2/cube"), HasSubstr("sphere 1 0.75")));
    reopen();
    EXPECT_EQ(shown(), edited);
}

TEST_F(Editing, WhateverIsDeletedTheSavedSceneIsTheOneThatIsShown) {
    folder.write("models/rich.glb", samples::rich_gltf().glb());
    const Path file = folder.write("models/many.json", R"({"burnish": 1,
        "models": [{"file": "model.gltf"}, {"file": "model.gltf", "scale": 2}, {"file": "rich.glb"},
                   {"shape": "cube", "material": "own"}],
        "materials": {"own": {"maps": {"base_color": "wood.png"}}}, "lights": {"sun": {"type": "directional"}},
        "cameras": {"side": {"position": [4, 1, 0]}}})");
    open(file);
    const auto count = static_cast<int>(document.stored().nodes.size());
    ASSERT_GT(count, 8);
    for (int node = 0; node < count; ++node) {
        open(file);
        const std::string before = shown();
        document.remove(node);
        settle();
        const std::string edited = shown();
        EXPECT_NE(edited, before) << node << document.message.text;
        reopen();
        EXPECT_EQ(shown(), edited) << node;
    }
}

TEST_F(Editing, ASceneFileKeepsNoSettingOfTheLastScene) {
    reopen();
    document.set("exposure", "-3");
    document.set("env", "none");
    open(folder / "models/model.gltf");
    EXPECT_EQ(format_setting(document.settings, "exposure"), "-3");
    EXPECT_EQ(document.settings.env, "none");
    open(folder / "scene.json");
    EXPECT_EQ(format_setting(document.settings, "exposure"), "default");
    EXPECT_EQ(document.settings.env, "");
}

TEST_F(Editing, ASceneFileThatChangesOnDiskBringsItsSettingsAndKeepsItsTrustAndTheView) {
    const auto scene = [](const char* model, const char* settings) {
        return fmt::format(R"({{"burnish": 1, "models": [{{"file": "{}"}}], "settings": {{{}}}}})", model, settings);
    };
    open(folder.write("work/scene.json", scene("../models/model.gltf", R"("tonemap": "agx")")), true);
    document.settings.orbit = {10, 20, 3};
    rewrite("work/scene.json",
            scene("../models/model.gltf", R"("env": "none", "quality": "realtime", "orbit": "1,2")"));
    EXPECT_FALSE(document.message.is_error) << document.message.text;
    EXPECT_EQ(document.settings.env, "none");
    EXPECT_EQ(document.settings.tonemap, Settings().tonemap);
    EXPECT_EQ(document.settings.orbit, (DVec3{10, 20, 3}));
    ASSERT_TRUE(document.save(folder / "work/scene.json", Outsiders::refer));
    EXPECT_THAT(folder.read("work/scene.json"), HasSubstr(R"("quality": "realtime")"));

    rewrite("work/scene.json", scene("../other/model.gltf", ""));
    EXPECT_EQ(std::exchange(document.distrusted, {}).value().folders.at(0).filename(), "other");
}

TEST_F(Editing, AReliefKeepsItsOffsetAndALightItsSize) {
    document.set_map(document.material_key(0), "displacement", folder / "models/wood.png");
    add_light(document, LightType::rectangle);
    settle();
    Material material = document.stored().materials.at(0);
    material.displacement_factor = 3;
    document.edit(0, material);
    Light light = document.stored().lights.at(0);
    ASSERT_NE(light.size, Light().size);
    for (const LightType type : {LightType::disk, LightType::rectangle}) {
        light.type = type;
        document.edit(0, light);
    }
    reopen();
    EXPECT_EQ(document.scene().materials.at(0).displacement_offset, material.displacement_offset);
    EXPECT_EQ(document.scene().lights.at(0).size, light.size);
}

TEST_F(Editing, AModelThatLosesAnEditedLightStillLoads) {
    const auto lamp = [&](const char* name) {
        const std::string light = fmt::format(R"({{"type": "point", "name": "{}"}})", name);
        return folder.write("lamp.glb", samples::Gltf()
                                            .set("/extensions/KHR_lights_punctual/lights/0", light)
                                            .set("/nodes/0/extensions/KHR_lights_punctual/light", "0")
                                            .glb());
    };
    open(lamp("bulb"));
    document.edit(0, Light{.name = "bulb", .intensity = 7});
    lamp("candle");
    add_camera(document);  // It loads at once, without waiting for the watch.
    settle();
    ASSERT_EQ(document.scene().lights.size(), 1U);
    EXPECT_EQ(document.scene().lights[0].name, "candle") << document.message.text;
    EXPECT_EQ(document.scene().lights[0].intensity, 1);
}

TEST_F(Editing, CopiesMakeTheFolderWholeAndReplaceNothing) {
    document.set("env", to_text(folder.write("skies/sky.hdr", samples::radiance_sample())));
    settle();
    folder.write("work/scene_files/sky.hdr", "someone else's");
    EXPECT_EQ(document.outsiders(folder / "work/scene.json").size(), 3U);
    ASSERT_TRUE(document.save(folder / "work/scene.json", Outsiders::copy)) << document.message.text;
    settle();
    EXPECT_EQ(folder.read("work/scene_files/sky.hdr"), "someone else's");
    EXPECT_THAT(document.outsiders(folder / "work/scene.json"), testing::IsEmpty());

    open({});
    for (const char* original : {"models", "skies"}) remove_all(folder / original);
    rename(folder / "work", folder / "moved");
    const Scene scene = load_scene(folder / "moved/scene.json");
    EXPECT_NE(scene.materials.at(0).texture(Slot::base_color).image, no_index);
    const auto env = std::ranges::find(scene.settings, "env", &Scene::TextPairs::value_type::first);
    ASSERT_NE(env, scene.settings.end());
    EXPECT_EQ(load_environment(env->second).radiance.width, 8U);
}

TEST_F(Editing, ASceneThatReachesOutsideOpensOnlyWhenTrusted) {
    create_directory(folder / "work");
    ASSERT_TRUE(document.save(folder / "work/scene.json", Outsiders::refer)) << document.message.text;
    EXPECT_THROW(load_scene(folder / "work/scene.json"), Error);
    EXPECT_NO_THROW(load_scene(folder / "work/scene.json", {.asset_root = folder / ""}));
    open({});
    open(folder / "work/scene.json");
    EXPECT_TRUE(document.empty());
    EXPECT_THAT(std::exchange(document.distrusted, {}).value().folders,
                testing::ElementsAre(canonical(folder / "models")));
    open(folder / "work/scene.json", true);
    EXPECT_FALSE(document.empty()) << document.message.text;
}

TEST_F(Editing, ASaveThatFailsLeavesNothingAndKeepsTheEdits) {
    set_roughness(0.5F);
    folder.write("work/notes.json", "{}");
    EXPECT_FALSE(document.save(folder / "work/notes.json", Outsiders::copy));
    EXPECT_EQ(folder.read("work/notes.json"), "{}");

    document.set("env", to_text(folder.write("sky.hdr", samples::radiance_sample())));
    settle();
    remove(folder / "sky.hdr");
    EXPECT_FALSE(document.save(folder / "work/scene.json", Outsiders::copy));
    EXPECT_THAT(document.message.text, HasSubstr("sky.hdr"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "work"), {}), 1);
    EXPECT_TRUE(document.history().modified());
}

TEST_F(Editing, AnEditedSceneFileKeepsWhatWasWrittenByHand) {
    const Path file = folder.write("models/hand.json", R"({"burnish": 1, "comment": "mine",
        "models": [{"file": "model.gltf", "rotation": [0, 30, 0]}, {"shape": "plane", "instances": [[0, 0, 0], [3, 0, 0]]}],
        "materials": {"#0": {"metallic": 0.25}}, "lights": {"sun": {"type": "directional", "target": [1, -2, 0]}},
        "camera": {"position": [0, 1, 4]}, "settings": {"tonemap": "agx"}})");
    open(file);
    set_roughness(0.5F);
    const std::string edited = shown();
    ASSERT_TRUE(document.save(file, Outsiders::refer)) << document.message.text;
    EXPECT_THAT(folder.read("models/hand.json"), testing::AllOf(HasSubstr("mine"), HasSubstr("agx")));
    open(file);
    EXPECT_EQ(shown(), edited);
    EXPECT_EQ(document.scene().materials[0].metallic, 0.25F);
    EXPECT_TRUE(document.through_camera());
}

TEST_F(Editing, TheOutlineLiesAroundTheSelectionAlone) {
    document.settings.orbit = {0, 90, 4};
    document.settings.target = {0.5, 0.5, 0};
    Silhouette silhouette;
    select_surface(document, 0, 0);
    const std::vector<Area> runs = silhouette.of_selection(document, 1);
    EXPECT_GT(runs.size(), 10U);
    document.renderer().draw(document.settings);
    for (const Area& run : runs) EXPECT_EQ(document.renderer().inspect(run.x, run.y).node, no_index);
    select_surface(document, no_index, no_index);
    EXPECT_THAT(silhouette.of_selection(document, 1), testing::IsEmpty());
}

TEST_F(Editing, AShaderIsAssignedReloadedKeptIfBrokenAndSavedWithItsIncludes) {
    const auto red = [&] {
        document.renderer().draw(document.settings);
        return document.renderer().inspect(10, 22).value[0];
    };
    const auto save_shader = [&](const std::string& text, const auto& is_taken) {
        folder.write("looks/own.hlsl", "#include \"half.hlsli\"\nfloat amount = 1;\n" + text);
        while (!is_taken()) document.update();
    };
    const auto shade = [](const std::string& color) {
        return "void shade(Surface s, inout Material m) { m.unlit = true; m.base_color = " + color + "; }";
    };
    folder.write("looks/half.hlsli", "#define HALF 0.5\n");
    save_shader(shade("amount"), [] { return true; });
    document.restructure("a shader", [&](SceneDraft& draft) {
        draft.set_shader(document.material_key(0), folder / "looks/own.hlsl");
        return std::nullopt;
    });
    settle();
    Material material = document.stored().materials.at(0);
    material.parameters = {{"amount", {3}}};
    document.edit(0, material);
    EXPECT_EQ(red(), 3);

    const std::uint64_t layouts = document.layouts();
    const std::uint64_t revision = document.revision();
    save_shader(shade("amount * HALF"), [&] { return document.revision() != revision; });
    EXPECT_EQ(red(), 1.5F);
    EXPECT_EQ(document.layouts(), layouts);
    save_shader(shade("nothing"), [&] { return document.message.is_error; });
    EXPECT_THAT(document.message.text, HasSubstr("own.hlsl:3"));
    EXPECT_EQ(red(), 1.5F);
    save_shader(shade("amount * HALF * HALF"), [&] { return !document.message.is_error; });

    folder.write("kept/other.txt", "");
    ASSERT_TRUE(document.save(folder / "kept/scene.json", Outsiders::copy)) << document.message.text;
    settle();
    std::filesystem::remove_all(folder / "looks");
    open(folder / "kept/scene.json");
    EXPECT_EQ(red(), 0.75F) << document.message.text;
}

TEST_F(Editing, AVideoStartsFromTheViewOrSaysWhatItLacks) {
    document.settings.orbit = {40, 80, 3};
    VideoOptions options{.seconds = 1, .fps = 4, .size = {16, 16}};
    const std::vector<Settings> frames = video_frames(document, options);
    ASSERT_EQ(frames.size(), 4U);
    EXPECT_EQ(frames[0].orbit, document.settings.orbit);
    EXPECT_EQ(frames[1].orbit.value()[0], 130);
    options.motion = VideoOptions::Motion::cameras;
    EXPECT_THROW(video_frames(document, options), Error);
    for (const double theta : {0, 90}) {
        document.settings.orbit = {theta, 80, 3};
        add_camera(document);
        settle();
    }
    EXPECT_EQ(video_frames(document, options).size(), 4U);
}

}  // namespace
}  // namespace burnish::app
