#include <burnish/serialize.h>

#include "io/baked.h"
#include "io/io_fixture.h"
#include "mesh/detail_levels.h"
#include "scene/builtin/shapes.h"

namespace burnish {
namespace {

using BakedFiles = Files;

const std::filesystem::path released_files = BURNISH_RELEASED_FILES;

template <class T>
io::Bytes serialized(const T& value) {
    io::Bytes bytes;
    serialize(value, [&](io::ByteView part) { io::append(bytes, part); });
    return bytes;
}

/// No two fields of one type and one structure agree, so that none can change places unnoticed.
Scene scene_with_every_field() {
    Material material{.name = "paint",
                      .base_color = {0.125F, 0.25F, 0.375F, 0.5F},
                      .metallic = 0.625F,
                      .roughness = 0.75F,
                      .normal_scale = 0.875F,
                      .occlusion_strength = 1,
                      .emissive = {1.125F, 1.25F, 1.375F},
                      .emissive_strength = 1.5F,
                      .alpha_mode = AlphaMode::blend,
                      .alpha_cutoff = 1.625F,
                      .double_sided = true,
                      .unlit = true,
                      .specular_glossiness = true,
                      .displacement_factor = 2.125F,
                      .displacement_offset = 2.25F,
                      .ior = 2.375F,
                      .specular = 2.5F,
                      .specular_color = {2.625F, 2.75F, 2.875F},
                      .clearcoat = 3,
                      .clearcoat_roughness = 3.125F,
                      .clearcoat_normal_scale = 3.25F,
                      .sheen_color = {3.375F, 3.5F, 3.625F},
                      .sheen_roughness = 3.75F,
                      .anisotropy = 3.875F,
                      .anisotropy_rotation = 4,
                      .iridescence = 4.125F,
                      .iridescence_ior = 4.25F,
                      .iridescence_thickness_min = 4.375F,
                      .iridescence_thickness_max = 4.5F,
                      .transmission = 4.625F,
                      .thickness = 4.75F,
                      .attenuation_distance = 4.875F,
                      .attenuation_color = {5, 5.125F, 5.25F},
                      .dispersion = 5.375F,
                      .diffuse_transmission = 5.5F,
                      .diffuse_transmission_color = {5.625F, 5.75F, 5.875F}};
    material.texture(Slot::normal) = {
        0, {Wrap::mirror, Wrap::clamp, Filter::nearest, Filter::linear, MipFilter::none}, 1, {2, 3}, {4, 5}, 6};
    const Primitive point{Topology::points,
                          {{1, 2, 3}},
                          {{0, 0, 1}},
                          {{1, 0, 0, -1}},
                          {{{{4, 5}}, {{6, 7}}}},
                          {{0.25F, 0.5F, 0.75F, 1}},
                          {0, 0, 0},
                          {3},
                          2,
                          {0, 0},
                          {0.25F, 0.75F},
                          {{{{8, 0, 0}}, {{0, 9, 0}}, {{0, 0, 10}}}},
                          0,
                          {no_index, 0}};
    const Transform placed{{1, 2, 3}, {0, 1, 0, 0}, {4, 5, 6}, identity_matrix};
    return {{{"joint"}, {"body", 0, placed, 0, no_index, 1, 2, false, true, {0.5F}, {identity_matrix}}},
            {{"dot", {point}}},
            {material},
            {{"blocks", 8, 4, 2, 1, PixelFormat::bc7, std::vector<std::uint8_t>(48, 5)}},
            {{{0}, {identity_matrix}}},
            {{}, {"eye", true, 1, 2, 3, 4}},
            {{}, {}, {"lamp", LightType::spot, {1, 2, 3}, 4, 5, 0.25F, 0.5F, false}},
            {{"fade", {{Channel::Target::light, 2, "intensity", Interpolation::step, {0, 1}, {2, 3}}}}},
            {"day", "night"},
            {{"generator", "a test"}},
            {{"ao", "on"}}};
}

// The files hold these very values. Fields that came later must have their defaults.
TEST_F(BakedFiles, ThoseOfEveryVersionOpenWhole) {
    const Image cube{"cube", 1, 1, 1, 6, PixelFormat::r8, {1, 2, 3, 4, 5, 6}};
    Environment sky{"", {"sky", 1, 1, 1, 1, PixelFormat::rgba32f, std::vector<std::uint8_t>(16, 63)}, {cube}};
    for (const char* version : {"version1", "version2"}) {
        SCOPED_TRACE(version);
        io::Load reading("model", options);
        const std::filesystem::path model = released_files / version / "model.burnish";
        const Scene scene = io::read_baked_model(io::read_file(model), model, reading);
        EXPECT_TRUE(serialized(scene) == serialized(scene_with_every_field()));
        sky.source = (released_files / version / "sky.burnish").string();
        EXPECT_TRUE(serialized(load_environment(sky.source)) == serialized(sky));
    }
    EXPECT_THAT(warnings, IsEmpty());
}

/// The indices of images are left out, since a later version may store its images differently.
io::Bytes all_but_geometry_and_images(Scene scene) {
    for (Material& material : scene.materials) {
        for (TextureRef& map : material.textures) map.image = std::min(map.image, 0);
    }
    return serialized(Scene{.nodes = scene.nodes,
                            .materials = scene.materials,
                            .cameras = scene.cameras,
                            .lights = scene.lights,
                            .settings = scene.settings});
}

// Each baked file is what Burnish 0.2.0 read from the scene file of its name.
TEST_F(BakedFiles, SceneFilesOfVersion1MeanWhatTheyMeant) {
    for (const std::string name : {"by_hand", "saved"}) {
        SCOPED_TRACE(name);
        const Scene today = load_scene(released_files / "version1" / (name + ".json"), options);
        const Scene then = load_scene(released_files / "version1" / (name + ".burnish"), options);
        EXPECT_TRUE(all_but_geometry_and_images(today) == all_but_geometry_and_images(then));
        for (std::size_t slot = 0; slot < 20; ++slot) {
            const auto texel = [&](const Scene& scene) {
                return texel_of(scene.images.at(scene.materials.at(0).textures[slot].image));
            };
            EXPECT_EQ(texel(today), texel(then)) << "slot " << slot;
        }
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(BakedFiles, AFieldOfALaterVersionIsLeftOutWithAWarning) {
    save_baked_model(load(Gltf()), folder / "a.burnish");
    std::string file = folder.read("a.burnish");
    const std::string_view tag = io::as_text(io::bytes_of(serial::tags_of<Primitive>[2]));  // Of its normals.
    file.at(file.find(tag)) ^= 1;
    EXPECT_EQ(corners_of(load("later.burnish", file)), unit_triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("a later version")));
}

TEST_F(BakedFiles, ACutAnywhereIsAnError) {
    Scene scene = load(Gltf());
    scene.settings = {{"env", "sky.hdr"}};
    save_baked_model(scene, folder / "a.burnish", load_environment((released_files / "version1/sky.burnish").string()));
    for (const auto& path : {folder / "a.burnish", released_files / "version1/model.burnish"}) {
        const io::Bytes file = io::read_file(path);
        for (std::size_t size = 12; size < file.size(); ++size) {
            io::Load reading("cut", {});
            ASSERT_TRUE(throws_with("cut off", [&] { io::read_baked_model({file.data(), size}, path, reading); }));
        }
    }
}

TEST_F(BakedFiles, AModelKeepsItsScenesEnvironmentButNotItsPath) {
    const Environment sky = load_environment(folder.write("private sky.hdr", samples::radiance_sample()).string());
    const Scene scene = load("room.json", R"({"burnish": 1, "models": [{"shape": "cube"}],
                                              "settings": {"env": "private sky.hdr", "ao": true}})");
    save_baked_model(scene, folder / "a.burnish");
    std::filesystem::remove(folder / "private sky.hdr");
    std::filesystem::rename(folder / "a.burnish", folder / "moved.burnish");

    EXPECT_THAT(folder.read("moved.burnish"), testing::Not(HasSubstr("private")));
    const Scene back = load("moved.burnish");
    ASSERT_THAT(back.settings, ElementsAre(testing::Pair("ao", "on"), testing::Key("env")));
    EXPECT_EQ(load_environment(back.settings[1].second).radiance.data, sky.radiance.data);
}

TEST_F(BakedFiles, Version1HeldOnlyThePathOfAnEnvironmentWhichIsNotFollowed) {
    EXPECT_THAT(load_scene(released_files / "version1/lit.burnish", options).settings, IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("does not hold its environment \"/elsewhere/sky.hdr\"")));
}

TEST_F(BakedFiles, AModelKeepsEverything) {
    Scene scene = load(samples::rich_gltf());
    scene.images[0] = {.name = "blocks",
                       .width = 8,
                       .height = 4,
                       .mips = 4,
                       .format = PixelFormat::bc7,
                       .data = std::vector<std::uint8_t>(80, 5)};
    save_baked_model(scene, folder / "a.burnish");
    const Scene back = load("a.burnish");
    EXPECT_EQ(back.images.at(0).data, scene.images[0].data);
    EXPECT_EQ(back.materials.at(1).ior, 1.25F);
    EXPECT_EQ(back.animations.at(0).channels.at(2).values, scene.animations[0].channels[2].values);
    save_baked_model(back, folder / "b.burnish");
    EXPECT_TRUE(folder.read("a.burnish") == folder.read("b.burnish"));
}

TEST_F(BakedFiles, TheyCountAgainstTheLimits) {
    save_baked_model(load(Gltf()), folder / "a.burnish");
    io::Load reading("a.burnish", {});
    reading.vertices.claim(io::limits::vertices.most - 2);
    const io::Bytes file = io::read_file(folder / "a.burnish");
    EXPECT_TRUE(throws_with("vertices is past the limit", [&] { io::read_baked_model(file, "a.burnish", reading); }));
}

TEST_F(BakedFiles, AnEnvironmentKeepsItsFilteredMaps) {
    Environment environment = load_environment("1,2,3");
    environment.filtered.push_back({.width = 1, .height = 1, .layers = 6, .data = std::vector<std::uint8_t>(24, 7)});
    save_baked_environment(environment, folder / "sky.burnish");
    const Environment back = load_environment((folder / "sky.burnish").string());
    EXPECT_EQ(back.radiance.data, environment.radiance.data);
    EXPECT_EQ(back.filtered.at(0).data, environment.filtered[0].data);
    EXPECT_TRUE(throws_with("give it to --env", [&] { load("sky.burnish"); }));
}

TEST_F(BakedFiles, TheyAreVersionedAndNamedForWhatTheyAre) {
    const Scene scene = load(Gltf());
    EXPECT_TRUE(throws_with("end its name in .burnish", [&] { save_baked_model(scene, folder / "model.gltf"); }));
    save_baked_model(scene, folder / "a.burnish");
    std::string file = folder.read("a.burnish");
    file[12] = 99;
    EXPECT_TRUE(refuses("a.burnish", file, "baked in format 99"));
}

TEST_F(BakedFiles, ALargeModelKeepsItsLevelsOfDetail) {
    for (const int segments : {32, 272}) {
        save_baked_model({.nodes = {{.mesh = 0}}, .meshes = {{.primitives = {make_sphere(1, segments)}}}},
                         folder / "ball.burnish");
        EXPECT_EQ(has_current_levels(load_scene(folder / "ball.burnish").meshes[0].primitives[0]), segments > 32);
    }
}

}  // namespace
}  // namespace burnish
