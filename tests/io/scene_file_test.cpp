#include <burnish/scene_draft.h>

#include <numbers>

#include "io/io_fixture.h"
#include "scene/transform.h"

namespace burnish {
namespace {

class SceneFiles : public Files {
protected:
    SceneFiles() {
        folder.write("model.glb", samples::rich_gltf().glb());
        folder.write("triangle.glb", Gltf().set("/nodes/0/translation", "[0, 1, 0]").glb());
        folder.write("grey.png", png_of(40, 50, 60));
        folder.write("set/height.png", png_of(1, 1, 1));
    }

    Scene load_keys(const std::string& keys) { return load("scene.json", R"({"burnish": 1, )" + keys + "}"); }
    testing::AssertionResult refuses_keys(const std::string& keys, std::string_view words) {
        return refuses("scene.json", R"({"burnish": 1, )" + keys + "}", words);
    }

    template <class T>
    static const T& named(const std::vector<T>& list, const std::string& name) {
        return list.at(std::ranges::find(list, name, &T::name) - list.begin());
    }

    static DVec3 column(const Node& node, int index) { return to_array(glm::dvec3(to_matrix(node.transform)[index])); }
};

TEST_F(SceneFiles, ModelsArePlacedAndKeepTheirNodeNumbers) {
    const Scene scene = load("scene.json", samples::rich_scene_file());
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_EQ(scene.nodes[0].name, "body");
    const Node& hero = scene.nodes.at(scene.nodes[0].parent);
    EXPECT_EQ(hero.name, "hero");
    EXPECT_THAT(column(hero, 0), is_near(DVec3{0, 0, -2}));
    EXPECT_THAT(column(hero, 3), is_near(DVec3{1, 0, 0}));
    EXPECT_EQ(named(scene.nodes, "cube").instances.at(0)[14], 4);
    EXPECT_EQ(named(scene.nodes, "cube").instances.at(1)[5], 2);
    EXPECT_FALSE(scene.nodes.at(named(scene.nodes, "plane").parent).visible);
}

TEST_F(SceneFiles, MaterialsAreOverriddenAndDefined) {
    const Scene scene = load("scene.json", samples::rich_scene_file());
    const Material& paint = named(scene.materials, "paint");
    EXPECT_THAT(paint.base_color, is_near(Vec4{0.215861F, 0.215861F, 0.215861F, 1}));
    EXPECT_EQ(std::tie(paint.roughness, paint.normal_scale), std::tuple(0.25F, 2.0F));
    EXPECT_EQ(paint.texture(Slot::normal).image, no_index);
    EXPECT_NE(paint.texture(Slot::base_color).image, no_index);
    EXPECT_FLOAT_EQ(named(scene.materials, "камень").displacement_factor, 0.05F);  // Two tiles across 2 units.

    const Material& floor = named(scene.materials, "floor");
    const auto texel = [&](Slot slot) { return texel_of(scene.images.at(floor.texture(slot).image)); };
    EXPECT_THAT(texel(Slot::metallic_roughness), is_near(Vec4{255, 205, 255, 255}));
    EXPECT_THAT(texel(Slot::normal), is_near(Vec4{40, 205, 60, 255}));
    EXPECT_THAT(texel(Slot::base_color), is_near(Vec4{255, 255, 255, 40}));
    EXPECT_THAT((std::array{floor.roughness, floor.metallic, floor.displacement_factor, floor.displacement_offset}),
                ElementsAre(1, 0, 0.5F, -0.25F));
    EXPECT_FLOAT_EQ(floor.texture(Slot::normal).rotation, std::numbers::pi_v<float> / 2);
}

TEST_F(SceneFiles, LightsCameraAndSettingsArrive) {
    const Scene scene = load("scene.json", samples::rich_scene_file());
    EXPECT_EQ(std::tie(scene.lights[0].intensity, scene.lights[0].outer_cone), std::tuple(7.0F, 0.5F));
    EXPECT_FALSE(scene.lights.at(1).casts_shadow);
    EXPECT_THAT(column(named(scene.nodes, "sun"), 2), is_near(DVec3{0, 1, 0}));
    EXPECT_EQ(named(scene.nodes, "camera").camera, 0);
    EXPECT_EQ(scene.nodes[1].camera, 1);
    EXPECT_THAT(column(named(scene.nodes, "camera"), 2), is_near(DVec3{-1, 0, 0}));
    EXPECT_FLOAT_EQ(scene.cameras[0].yfov, std::numbers::pi_v<float> / 6);
    EXPECT_EQ(scene.settings,
              (Scene::TextPairs{
                  {"size", "64x32"}, {"exposure", "-1.5"}, {"ao", "off"}, {"env", "1,1,1"}, {"env-rotation", "90"}}));
    EXPECT_EQ(load_keys(R"("settings": {"env": "GREY.png"})").settings.at(0).second,
              std::filesystem::canonical(folder / "grey.png"));
}

TEST_F(SceneFiles, LineEndsAndAByteOrderMarkChangeNothing) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : samples::rich_scene_file()) saved += c == '\n' ? "\r\n" : std::string(1, c);
    save_baked_model(load("clean.json", samples::rich_scene_file()), folder / "clean.burnish");
    save_baked_model(load("Сцена 1.txt", saved), folder / "saved.burnish");
    EXPECT_TRUE(folder.read("clean.burnish") == folder.read("saved.burnish"));
}

TEST_F(SceneFiles, RepeatedModelsShareMeshesAndAnimateTogether) {
    const Scene scene = load_keys(R"("models": [{"file": "triangle.glb", "instances": [{"scale": 3}]},
        {"file": "model.glb"}, {"file": "model.glb", "instances": [[1, 0, 0]]}])");
    EXPECT_EQ(scene.meshes.size(), 2);
    EXPECT_EQ(scene.nodes.at(1).instances.at(0)[13], 3);
    ASSERT_EQ(scene.skins.size(), 2);
    ASSERT_EQ(scene.animations.size(), 1);
    for (const std::size_t copy : {0, 1})
        EXPECT_EQ(scene.animations[0].channels.at(3 * copy).index, scene.skins[copy].joints.at(0));
    EXPECT_NE(scene.skins[0].joints, scene.skins[1].joints);

    folder.write("other.glb", samples::rich_gltf().set("/animations/0/name", R"("nod")").glb());
    const Scene pair = load_keys(R"("models": [{"file": "model.glb"}, {"file": "other.glb"}])");
    EXPECT_EQ(pair.animations.at(0).channels.size(), 6);
    EXPECT_EQ(pair.animations[0].channels.back().index, 3);  // The second model's second material.
    EXPECT_THAT(pair.meshes.at(1).primitives.at(0).variant_materials, ElementsAre(no_index, 3));
}

TEST_F(SceneFiles, SlipsGetTheirPlaceAndTheNearestName) {
    EXPECT_TRUE(refuses_keys(R"("modles": [])", R"(modles is an unknown key; did you mean "models"?)"));
    EXPECT_TRUE(refuses_keys(R"("models": [{"shape": "cube", "Scale": 1}])",
                             R"(models[0].Scale is an unknown key; did you mean "scale"?)"));
    EXPECT_TRUE(refuses_keys(R"("materials": {"a": {"roughnes": 1}})",
                             R"(materials.a.roughnes is an unknown key; did you mean "roughness"?)"));
    EXPECT_TRUE(refuses_keys(R"("lights": {"a": {"type": "spott"}})",
                             R"(lights.a.type is "spott", and should be one of "dir)"));
    EXPECT_TRUE(
        refuses_keys(R"("models": [{"file": "model.glb"}], "lights": {"lamb": {}})", R"(the nearest name is "lamp")"));
    EXPECT_TRUE(refuses_keys(R"("models": [{"shape": "cube", "material": "glod"}], "materials": {"gold": {}})",
                             R"(nearest name is "gold")"));
    EXPECT_TRUE(refuses_keys(R"("settings": {"exposur": 1})", "settings.exposur: "));
    EXPECT_TRUE(refuses_keys(R"("exposure": 1)", R"(belongs inside "settings")"));
    EXPECT_TRUE(refuses_keys(R"("materials": {"a": {"base_color": [255, 0, 0]}})", "from 0 to 1"));
    EXPECT_TRUE(refuses_keys(R"("camera": {"fov": 30, "fov": 40})", "camera.fov is given twice"));
    EXPECT_TRUE(refuses_keys(R"("camera": {"fov": "30"})", "camera.fov should be a number"));
    EXPECT_TRUE(refuses_keys("\n\"models\": [],\n", "line 3, column 1"));
    EXPECT_TRUE(refuses("a.json", R"({"burnish": 2})", "has version 2"));
    EXPECT_TRUE(refuses("a.json", std::string("\xFF\xFE{\0}\0", 6), "UTF-16"));
    load_keys(R"("models": [{"file": "model.glb"}], "materials": {"piant": {}})");
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr(R"(materials.piant is used by no model; the nearest name is "paint")")));
}

TEST_F(SceneFiles, TheyCannotHoldEachOtherForever) {
    EXPECT_TRUE(refuses_keys(R"("models": [{"file": "scene.json"}])", "refers to itself"));
    folder.write("other.json", R"({"burnish": 1, "models": [{"file": "scene.json"}]})");
    EXPECT_TRUE(refuses_keys(R"("models": [{"file": "other.json"}])", "scene files within each other"));
}

TEST_F(SceneFiles, EditsAreSavedAndLoadAgain) {
    Scene edited = load("model.glb");
    edited.materials[0].roughness = 0.3F;
    edited.materials[0].texture(Slot::normal).scale = {5, 6};
    edited.materials[0].texture(Slot::base_color).image = no_index;
    edited.materials[1].alpha_mode = AlphaMode::mask;
    edited.lights[0].outer_cone = 0.25F;
    edited.lights.push_back({.name = "fill", .intensity = 3});
    edited.nodes.push_back({.parent = 1, .transform = {.translation = {1, 1, 1}}, .light = 1});
    save_scene_file(folder / "look.json", folder / "model.glb", edited,
                    {.env = (folder / "grey.png").string(), .bloom = 0.5F});
    EXPECT_THAT(folder.read("look.json"), HasSubstr("\"roughness\": 0.3\n"));

    Scene back = load("look.json");
    EXPECT_EQ(back.materials[0].roughness, 0.3F);
    EXPECT_EQ(back.materials[0].texture(Slot::normal).scale, (Vec2{5, 6}));
    EXPECT_EQ(back.materials[0].texture(Slot::base_color).image, no_index);
    EXPECT_EQ(back.materials[1].alpha_mode, AlphaMode::mask);
    EXPECT_FLOAT_EQ(back.lights[0].outer_cone, 0.25F);
    EXPECT_EQ(column(named(back.nodes, "fill"), 3), (DVec3{2, 3, 4}));
    EXPECT_THAT(back.settings,
                ElementsAre(testing::Pair("env", testing::EndsWith("/grey.png")), testing::Pair("bloom", "0.5")));

    back.lights[1].intensity = 4;
    save_scene_file(folder / "look.json", folder / "look.json", back, {});
    const Scene again = load("look.json");
    EXPECT_EQ(std::tie(again.lights.at(1).intensity, again.materials[0].roughness), std::tuple(4.0F, 0.3F));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SceneFiles, LightsWithAnAreaAreReadAndSaved) {
    Scene scene = load_keys(R"("lights": {"strip": {"type": "rectangle", "size": [2, 0.25], "up": [1, 0, 0]},
                                          "bulb": {"type": "sphere", "radius": 0.125}})");
    EXPECT_EQ(std::tie(scene.lights.at(0).size, scene.lights.at(1).radius), std::tuple(Vec2{2, 0.25F}, 0.125F));
    EXPECT_THAT(column(named(scene.nodes, "strip"), 1), is_near(DVec3{1, 0, 0}));

    scene.lights[0].type = LightType::disk;
    scene.lights[1] = {.name = "bulb", .type = LightType::rectangle, .size = {3, 4}};
    scene.nodes.at(1).transform = {.rotation = {0, 0, std::sqrt(0.5), std::sqrt(0.5)}};
    save_scene_file(folder / "scene.json", folder / "scene.json", scene, {});
    const Scene back = load("scene.json");
    EXPECT_EQ(std::tie(back.lights.at(0).type, back.lights.at(1).size), std::tuple(LightType::disk, Vec2{3, 4}));
    EXPECT_THAT(column(named(back.nodes, "bulb"), 0), is_near(DVec3{0, 1, 0}));

    EXPECT_TRUE(refuses_keys(R"("lights": {"a": {"type": "disk", "size": [1, 1]}})", "only for a rectangle"));
    EXPECT_TRUE(refuses_keys(R"("lights": {"a": {"type": "point", "radius": 1}})", "only for a disk or a sphere"));
    EXPECT_TRUE(refuses_keys(R"("lights": {"a": {"type": "disk", "radius": -1}})", "should not be negative"));
}

TEST_F(SceneFiles, SavingKeepsCommentsAndNamesThatJsonCannotHold) {
    Scene scene = load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl caf\xE9\nf 1 2 3\n");
    scene.materials.at(1).roughness = 0.25F;
    save_scene_file(folder.write("empty.json", ""), folder / "a.obj", scene, {});
    EXPECT_EQ(first_material(load("empty.json")).roughness, 0.25F);

    const Scene noted = load("b.json", R"({"burnish": 1, "settings": {"comment": "For the catalogue."}})");
    save_scene_file(folder / "b.json", folder / "b.json", noted, {});
    EXPECT_THAT(folder.read("b.json"), HasSubstr("For the catalogue."));
}

TEST_F(SceneFiles, HiddenNodesAreSavedAndShownAgain) {
    const auto hidden = [](const Scene& scene) {
        std::vector<std::size_t> nodes;
        for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
            if (!scene.nodes[i].visible) nodes.push_back(i);
        }
        return nodes;
    };
    Scene scene = load("model.glb");
    for (Node& node : scene.nodes) node.visible = &node != &scene.nodes[1];
    save_scene_file(folder / "look.json", folder / "model.glb", scene, {});
    scene = load("look.json");
    EXPECT_THAT(hidden(scene), ElementsAre(1));

    scene.nodes[1].visible = true;
    scene.nodes.back().visible = false;  // It has no name.
    save_scene_file(folder / "look.json", folder / "look.json", scene, {});
    EXPECT_THAT(hidden(load("look.json")), ElementsAre(scene.nodes.size() - 1));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SceneFiles, AShadersMapMayBeNamedLikeATile) {
    folder.write("own.hlsl", "ColorMap paint;");
    folder.write("paint_1001.png", png_of(1, 2, 3));
    const Scene scene = load_keys(R"("models": [{"shape": "plane", "material": "own"}],
        "materials": {"own": {"shader": "own.hlsl", "parameters": {"paint": "paint_1001.png"}}})");
    EXPECT_THAT(texel_of(scene.images.at(first_material(scene).parameters.at(0).image)),
                is_near(Vec4{1, 2, 3, 255}, 1e-3));
}

TEST_F(SceneFiles, MapsForASpecularGlossinessMaterialReachTheChannelsThatItReads) {
    folder.write("glossy.png", png_of(10, 20, 30, 200));
    folder.write("glossy.gltf", Gltf()
                                    .set_image("glossy.png")
                                    .set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness",
                                         R"({"glossinessFactor": 0.5, "specularFactor": [0.5, 0.5, 0.5],
                                             "specularGlossinessTexture": {"index": 0}})")
                                    .text());
    // Whether it is still of that kind, its roughness, the red of its specular colour, and its map.
    const auto with = [&](const std::string& keys) {
        const Scene scene = load_keys(R"("models": [{"file": "glossy.gltf"}], "materials": {"#0": {)" + keys + "}}");
        const Material& material = scene.materials.at(0);
        return std::tuple(material.specular_glossiness, material.roughness, material.specular_color[0],
                          texel_of(scene.images.at(material.texture(Slot::metallic_roughness).image)));
    };
    using testing::FieldsAre;
    EXPECT_THAT(with(R"("maps": {"roughness": "grey.png"})"), FieldsAre(true, 0, 0.5F, is_near(Vec4{10, 20, 30, 215})));
    EXPECT_THAT(with(R"("maps": {"specular_color": "grey.png"})"),
                FieldsAre(true, 0.5F, 1, is_near(Vec4{40, 50, 60, 200})));
    EXPECT_THAT(with(R"("maps": {"metallic_roughness": "glossy.png"})"),
                FieldsAre(true, 1, 0.5F, is_near(Vec4{10, 20, 30, 200})));
    EXPECT_THAT(with(R"("maps": {"metallic": "grey.png"})"), FieldsAre(false, 1, 1, is_near(Vec4{255, 155, 40, 255})));
    EXPECT_THAT(with(R"("maps": {"metallic": "grey.png", "roughness": "glossy.png"})"),
                FieldsAre(false, 1, 1, is_near(Vec4{255, 10, 40, 255})));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(with(R"("specular_glossiness": true, "maps": {"metallic": "grey.png"})"),
                FieldsAre(true, 0.5F, 0.5F, is_near(Vec4{10, 20, 30, 200})));
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("maps.metallic is left out")));
}

TEST_F(SceneFiles, ADraftReaderGivesOnlyWhatIsNotHeld) {
    folder.write("set/color.png", png_of(1, 2, 3));
    DraftReader reader;
    SceneDraft draft(folder / "model.glb");
    draft.add_model(folder / "set", "plane");
    std::set<std::uint64_t> held;
    // The images and the meshes that a load gives.
    const auto given = [&] {
        const DraftScene next = reader.load(draft, options, held);
        held.insert(next.image_ids.begin(), next.image_ids.end());
        held.insert(next.mesh_ids.begin(), next.mesh_ids.end());
        return std::pair<int, int>(
            std::ranges::count_if(next.scene.images, [](auto& one) { return !one.data.empty(); }),
            std::ranges::count_if(next.scene.meshes, [](auto& one) { return !one.primitives.empty(); }));
    };
    EXPECT_EQ(given(), std::pair(3, 2));
    draft.add_camera({});
    EXPECT_EQ(given(), std::pair(0, 0));
    draft.set_map("set/#0", "emissive", folder / "grey.png");
    EXPECT_EQ(given(), std::pair(1, 0));
    draft.add_model(folder / "triangle.glb", "");
    EXPECT_EQ(given(), std::pair(0, 1));
    const auto written = last_write_time(folder / "set/color.png");
    last_write_time(folder.write("set/color.png", png_of(4, 5, 6)), written + std::chrono::seconds(2));
    EXPECT_EQ(given(), std::pair(1, 0));
    held.clear();
    EXPECT_EQ(given(), std::pair(4, 3));
}

TEST_F(SceneFiles, ADraftClearsAShadersMapThatAnEarlierEntryGives) {
    folder.write("own.hlsl", "ColorMap paint;");
    folder.write("named.glb", Gltf().set("/materials/0/name", R"("own")").set_primitive("/material", 0).glb());
    const DraftScene given = SceneDraft(folder.write("a.json", R"({"burnish": 1, "models": [{"file": "named.glb"}],
        "materials": {"own": {"shader": "own.hlsl", "parameters": {"paint": "grey.png"}}}})"))
                                 .load(options);
    EXPECT_EQ(given.scene.images.size(), 1U);
    SceneDraft draft = given.draft;
    draft.set_shader_map(given.materials.at(0), "paint", {});
    Settings settings;
    draft.save(folder / "a.json", SceneDraft::Outsiders::copy, {}, settings, options);
    EXPECT_THAT(first_material(load("a.json")).parameters, IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SceneFiles, ADraftReadsUnitysPackedMapByItsName) {
    SceneDraft draft;
    const std::string material = draft.add_model({}, "plane").name;
    const std::filesystem::path packed = folder.write("rock_MetallicSmoothness.png", png_of(10, 0, 0, 55));
    for (const char* map : {"roughness", "metallic"}) draft.set_map(material, map, packed);
    EXPECT_THAT(texel_of(map_image(draft.load({}).scene, Slot::metallic_roughness)),
                is_near(Vec4{255, 200, 10, 255}, 1e-3));
}

TEST_F(SceneFiles, SavingRefusesToLoseAFileOrWriteOneThatCannotLoad) {
    const Scene scene = load("model.glb");
    const auto save_as = [&](const char* name) {
        return [&, name] { save_scene_file(folder / name, folder / "model.glb", scene, {}); };
    };
    EXPECT_TRUE(throws_with("outside its asset root", save_as("set/look.json")));
    EXPECT_TRUE(throws_with("is not replaced", save_as("model.glb")));
    EXPECT_FALSE(std::filesystem::exists(folder / "set/look.json"));
}

}  // namespace
}  // namespace burnish
