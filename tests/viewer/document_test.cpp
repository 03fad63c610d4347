// The viewer's edits, their undoing and their saving, without a window.
#include <burnish/setting_table.h>

#include "viewer/editing/exports.h"
#include "viewer/editing/silhouette.h"
#include "viewer/editing_fixture.h"

namespace burnish::app {
namespace {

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

TEST_F(Editing, TheSelectionFollowsTheVariantAndBothComeBackWithADeletedModel) {
    const auto selected = [&] { return document.stored().materials.at(document.selected_material).name; };
    add_model(document, folder.write("rich.glb", samples::rich_gltf().glb()));
    settle();
    EXPECT_EQ(selected(), "paint");
    document.set("variant", "night");
    EXPECT_EQ(selected(), "glass");
    delete_selection(document);
    settle();
    EXPECT_EQ(document.settings.variant, "");
    undo();
    EXPECT_EQ(document.settings.variant, "night");
    EXPECT_EQ(document.key_of(document.selected_node).name, "rich.glb");
    EXPECT_EQ(selected(), "glass");
}

TEST_F(Editing, AnAddedModelThatIsFarFromTheViewsSizeIsPointedOut) {
    add_model(document, folder / "models/model.gltf");
    settle();
    EXPECT_EQ(document.message.text, "");
    add_model(document, folder.write("giant.glb", samples::Gltf().set("/nodes/0/scale", "[100, 100, 100]").glb()));
    settle();
    EXPECT_THAT(document.message.text, testing::ContainsRegex("giant.glb is about .* times larger"));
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

TEST_F(Editing, ThingsTakeThePlacesOfAModelThatHasGone) {
    const int model = document.stored().nodes.at(0).parent;
    for (int i = 0; i < 2; ++i) {
        add_shape(document, "cube");
        add_light(document, LightType::spot);
    }
    settle();
    document.remove(model);
    add_light(document, LightType::disk);
    settle();
    EXPECT_EQ(document.scene().images.at(0).width, 0U);  // Its map went with the change after that.
    add_shape(document, "sphere");
    settle();
    EXPECT_EQ(document.selected_material, 0);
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
    add_camera(document);
    settle();
    EXPECT_EQ(document.scene().cameras.size(), 1U) << document.message.text;
    EXPECT_EQ(red(), 1.5F);
    save_shader(shade("amount * HALF * HALF"), [&] { return red() != 1.5F; });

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
