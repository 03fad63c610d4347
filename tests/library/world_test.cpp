// Adding, changing and removing things between frames.
#include <random>

#include "library_fixture.h"

namespace burnish {
namespace {

using WorldTest = LibraryTest;

TEST_F(WorldTest, StartsEmptyAndShowsWhatIsAddedUntilItIsRemoved) {
    EXPECT_EQ(color_at(0, 0)[3], 0);
    const MaterialHandle red = renderer.add_material(unlit_material({1, 0, 0, 1}));
    const MeshHandle square = renderer.add_mesh(square_mesh(4, red.index));
    const NodeHandle group = renderer.add_node({.transform = {{0, 10, 0}}});
    const NodeHandle left = renderer.add_instance(square, {{-10, 0, 0}}, group);
    const NodeHandle right = renderer.add_instance(square, {{10, 0, 0}});
    EXPECT_EQ(color_at(-10, 10), (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(node_at(-10, 10), left.index);
    EXPECT_EQ(renderer.bounds(settings).max, (DVec3{14, 14, 0}));

    renderer.remove(group);
    EXPECT_EQ(node_at(-10, 10), no_index);
    EXPECT_EQ(node_at(10, 0), right.index);
    EXPECT_EQ(renderer.bounds(settings).min, (DVec3{6, -4, 0}));
    EXPECT_EQ(renderer.stats().triangles, 2U);
}

TEST_F(WorldTest, StaleHandlesAndThingsInUseAreErrorsThatChangeNothing) {
    const ImageHandle image = renderer.add_image(one_texel(0, 255, 0));
    Material green = unlit_material({1, 1, 1, 1});
    green.texture(Slot::base_color).image = image.index;
    const MaterialHandle material = renderer.add_material(green);
    const MeshHandle mesh = renderer.add_mesh(square_mesh(4, material.index));
    const NodeHandle first = renderer.add_instance(mesh);
    renderer.remove(first);
    const NodeHandle second = renderer.add_instance(mesh);
    ASSERT_EQ(second.index, first.index);

    EXPECT_TRUE(is_usage_error("node 0 has been removed", [&] { renderer.set_visible(first, false); }));
    EXPECT_TRUE(is_usage_error("node 0 has been removed", [&] { renderer.add_instance(mesh, {}, first); }));
    EXPECT_TRUE(is_usage_error("there is no node 7", [&] { renderer.add_node({.parent = 7}); }));
    EXPECT_TRUE(is_usage_error("while a node", [&] { renderer.remove(mesh); }));
    EXPECT_TRUE(is_usage_error("while a mesh", [&] { renderer.remove(material); }));
    EXPECT_TRUE(is_usage_error("while a material", [&] { renderer.remove(image); }));
    EXPECT_THROW(renderer.add_mesh({.primitives = {{.positions = {{0, 0, 0}}, .indices = {0, 0, 1}}}}), Error);
    EXPECT_THROW(renderer.set_image(image, {.width = 2, .height = 2}), Error);
    EXPECT_EQ(color_at(0, 0), (Vec4{0, 1, 0, 1}));

    renderer.remove(second);
    renderer.remove(mesh);
    renderer.remove(material);
    renderer.remove(image);
    EXPECT_TRUE(is_usage_error("image 0 has been removed", [&] { renderer.add_material(green); }));
    renderer.set_scene(walking_square());
    EXPECT_TRUE(is_usage_error("has been removed", [&] { renderer.set_visible(second, false); }));
    EXPECT_TRUE(is_usage_error("joint of node 0", [&] { renderer.remove(NodeHandle(1)); }));
}

TEST_F(WorldTest, ARearrangedWorldKeepsItsMeshesAndPlaysItsNewAnimations) {
    renderer.set_scene(walking_square());
    settings.time = 1;
    EXPECT_EQ(node_at(10, 0), 0);
    const NodeHandle hip = renderer.find_node(1, "hip");
    const MaterialHandle red = renderer.add_material(unlit_material({1, 0, 0, 1}));
    const MeshHandle square = renderer.add_mesh(square_mesh(2, red.index));

    Scene next = walking_square();
    next.nodes.push_back({.transform = {{-10, 0, 0}}, .mesh = 7});
    EXPECT_TRUE(is_usage_error("there is no mesh 7", [&] { renderer.rearrange(next); }));
    EXPECT_EQ(node_at(10, 0), 0);

    next.nodes.back().mesh = square.index;
    next.animations.erase(next.animations.begin());
    next.animations[0].channels.push_back(
        {Channel::Target::material, red.index, "base_color", Interpolation::step, {0}, {0, 1, 0, 1}});
    renderer.rearrange(next);
    EXPECT_EQ(node_at(10, 0), no_index);
    EXPECT_EQ(node_at(0, 10), 0);
    EXPECT_EQ(color_at(-10, 0), (Vec4{0, 1, 0, 1}));
    EXPECT_TRUE(is_usage_error("has been removed", [&] { renderer.set_visible(hip, false); }));
    EXPECT_TRUE(is_usage_error("while a node", [&] { renderer.remove(square); }));

    renderer.rearrange({.nodes = {{.mesh = 0}}});
    renderer.remove(square);
    EXPECT_EQ(node_at(0, 0), 0);
    EXPECT_EQ(node_at(-10, 0), no_index);
    renderer.add_model(walking_square());
    EXPECT_TRUE(is_usage_error("holds a model", [&] { renderer.rearrange({}); }));
}

TEST_F(WorldTest, EachInstanceOfAModelPlaysItsOwnAnimation) {
    const ModelHandle model = renderer.add_model(walking_square());
    const NodeHandle one = renderer.add_instance(model, {{-20, 0, 0}});
    const NodeHandle two = renderer.add_instance(model);
    const NodeHandle three = renderer.add_instance(model, {{0, -20, 0}});
    renderer.play(one, "up", 1.0);
    renderer.play(two, "right", 0.5);
    renderer.play(three, "right", 1.0);
    const auto body = [&](NodeHandle instance) { return renderer.find_node(instance, "body").index; };
    EXPECT_EQ(node_at(-20, 10), body(one));
    EXPECT_EQ(node_at(5, 0), body(two));
    EXPECT_EQ(node_at(10, -20), body(three));
    EXPECT_EQ(renderer.world_from_node(renderer.find_node(two, "hip"))[12], 5);

    // Adding nodes moves the array that the animations write to.
    for (int i = 0; i < 100; ++i) renderer.add_node({});
    renderer.remove(one);
    renderer.play(two, "", std::nullopt);
    renderer.play(three, "right", 0.5);
    EXPECT_EQ(node_at(-20, 10), no_index);
    EXPECT_EQ(node_at(0, 0), body(two));
    EXPECT_EQ(node_at(5, -20), body(three));

    EXPECT_TRUE(is_usage_error("no animation 'run'", [&] { renderer.play(two, "run", 0); }));
    EXPECT_TRUE(is_usage_error("while an instance", [&] { renderer.remove(model); }));
    const MeshHandle mesh = renderer.contents(model).meshes[0];
    renderer.remove(two);
    renderer.remove(three);
    renderer.remove(model);
    EXPECT_TRUE(is_usage_error("has been removed", [&] { renderer.add_instance(mesh); }));
    EXPECT_EQ(node_at(0, 0), no_index);
}

TEST_F(WorldTest, ALightComesAndGoes) {
    renderer.set_environment(uniform_environment({0, 0, 0}));
    renderer.add_instance(
        renderer.add_mesh(square_mesh(30, renderer.add_material({.metallic = 0, .specular = 0}).index)));
    const auto sun = [&](const Vec3& color) {
        return renderer.add_instance(
            renderer.add_light({.type = LightType::directional, .color = color, .intensity = 3.14159265F}));
    };
    const NodeHandle red = sun({1, 0, 0});
    sun({0, 0, 1});
    EXPECT_NEAR(color_at(0, 0)[0], 1, 1e-3);
    renderer.remove(red);
    EXPECT_EQ(color_at(0, 0)[0], 0);
    EXPECT_NEAR(color_at(0, 0)[2], 1, 1e-3);
}

TEST_F(WorldTest, AnImageChangesInPlaceOrInSizeAndItsMaskWithIt) {
    const ImageHandle image = renderer.add_image(one_texel(255, 0, 0));
    Material masked = unlit_material({1, 1, 1, 1});
    masked.alpha_mode = AlphaMode::mask;
    masked.texture(Slot::base_color) = {.image = image.index, .sampler = {.magnify = Filter::nearest}};
    renderer.add_instance(renderer.add_mesh(square_mesh(8, renderer.add_material(masked).index)));
    EXPECT_EQ(color_at(0, 0), (Vec4{1, 0, 0, 1}));
    renderer.set_image(image, one_texel(0, 0, 255));
    EXPECT_EQ(color_at(0, 0), (Vec4{0, 0, 1, 1}));
    renderer.set_image(image, one_texel(0, 0, 255, 0));
    EXPECT_EQ(color_at(0, 0)[3], 0);
    renderer.set_image(image, {.width = 2, .height = 1, .data = {0, 255, 0, 255, 0, 255, 0, 0}});
    EXPECT_EQ(color_at(-4, 0), (Vec4{0, 1, 0, 1}));
    EXPECT_EQ(color_at(4, 0)[3], 0);
}

TEST_F(WorldTest, AHeightMapThatChangesMovesItsSurface) {
    const ImageHandle heights = renderer.add_image({.width = 1, .height = 1, .format = PixelFormat::r8, .data = {0}});
    Material displaced{.displacement_factor = 10};
    displaced.texture(Slot::displacement).image = heights.index;
    renderer.add_instance(renderer.add_mesh(square_mesh(8, renderer.add_material(displaced).index)));
    EXPECT_EQ(renderer.bounds(settings).max[2], 0);
    renderer.set_image(heights, {.width = 1, .height = 1, .format = PixelFormat::r8, .data = {255}});
    EXPECT_NEAR(renderer.bounds(settings).max[2], 10, 1e-4);
}

TEST_F(WorldTest, MorphTargetsMoveUvsAndColors) {
    Material paint = unlit_material({1, 1, 1, 1});
    const Image stripes{.width = 2, .height = 1, .data = {255, 255, 0, 255, 0, 255, 255, 255}};
    paint.texture(Slot::base_color) = {.image = renderer.add_image(stripes).index,
                                       .sampler = {.magnify = Filter::nearest}};
    Mesh mesh = square_mesh(8, renderer.add_material(paint).index);
    mesh.primitives[0].colors.assign(4, {1, 1, 1, 1});
    mesh.primitives[0].targets.resize(2);
    mesh.primitives[0].targets[0].uvs[0].assign(4, {0.5F, 0});
    mesh.primitives[0].targets[1].colors.assign(4, {0, -1, 0, 0});
    const MeshHandle handle = renderer.add_mesh(mesh);
    const NodeHandle morphed = renderer.add_instance(handle);
    renderer.add_instance(handle, {{20, 0, 0}});
    renderer.set_morph_weights(morphed, {1, 0.5F});
    EXPECT_EQ(color_at(-4, 0), (Vec4{0, 0.5F, 1, 1}));
    EXPECT_EQ(color_at(16, 0), (Vec4{1, 1, 0, 1}));
}

/// 128 x 128 quads whose triangles come in no order.
Mesh shuffled_grid(float lift) {
    Primitive grid = make_surface(128, 128, [&](int column, int row) {
        return SurfacePoint{{column / 4.0 - 16, 16 - row / 4.0 + lift, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0}};
    });
    grid.cluster_sizes.clear();
    std::mt19937 random(1);
    for (std::size_t i = grid.indices.size() / 3; i > 1; --i)
        std::swap_ranges(&grid.indices[3 * i - 3], &grid.indices[3 * i - 3] + 3, &grid.indices[3 * (random() % i)]);
    return {.primitives = {grid}};
}

TEST_F(WorldTest, AMeshFromMemoryIsClusteredAndItsVerticesMoveInPlace) {
    const MeshHandle grid = renderer.add_mesh(shuffled_grid(0));
    renderer.add_instance(grid);
    const std::vector<std::uint32_t> clusters = renderer.scene().meshes[grid.index].primitives[0].cluster_sizes;
    EXPECT_LT(clusters.size(), 280U);  // 256 would be full. In the given order there would be 780.

    settings.show = Show::motion;
    for (const float lift : {0.0F, 3.0F, 8.0F}) {
        renderer.set_mesh(grid, shuffled_grid(lift));
        renderer.draw(settings);
    }
    EXPECT_EQ(renderer.scene().meshes[grid.index].primitives[0].cluster_sizes, clusters);
    EXPECT_EQ(motion_at(renderer, 0, 0), (Vec2{0, 5}));
    EXPECT_EQ(renderer.bounds(settings).max[1], 24);

    renderer.set_mesh(grid, square_mesh(1));
    EXPECT_EQ(renderer.bounds(settings).max[1], 1);
}

TEST_F(WorldTest, AColourEditRedrawsNoShadowMapAndRebuildsNoBvh) {
    Material paint{.metallic = 0};
    const MaterialHandle material = renderer.add_material(paint);
    const MeshHandle square = renderer.add_mesh(square_mesh(8, material.index));
    renderer.add_instance(square);
    const NodeHandle caster = renderer.add_instance(square, {{4, 4, 4}});
    renderer.add_instance(renderer.add_light({.type = LightType::directional}));
    settings.size = {16, 16};
    Settings traced = settings;
    traced.indirect = true;
    traced.samples = 1;
    renderer.render(traced);
    const Image before = renderer.render(settings);
    EXPECT_GT(count_of("shadow_maps_drawn"), 0U);

    paint.base_color = {1, 0, 0, 0.5F};
    paint.roughness = 0.8F;
    renderer.set_material(material, paint);
    EXPECT_NE(renderer.render(settings).data, before.data);
    EXPECT_EQ(count_of("shadow_maps_drawn"), 0U);
    renderer.render(traced);
    EXPECT_EQ(count_of("bvh_builds"), 1U);

    renderer.set_transform(caster, {{-4, -4, 4}});
    renderer.render(settings);
    EXPECT_GT(count_of("shadow_maps_drawn"), 0U);
    renderer.render(traced);
    EXPECT_EQ(count_of("bvh_builds"), 2U);
}

TEST_F(WorldTest, ThingsFarFromAnEmptyWorldsOriginKeepTheirPrecision) {
    color_at(0, 0);
    const DVec3 place{6e9, 6e9, 0};
    const NodeHandle node = renderer.add_instance(renderer.add_mesh(square_mesh(2)), {{place[0] + 7, place[1], 0}});
    settings.viewpoint->world_from_view = look_at({place[0], place[1], 50}, place);
    EXPECT_EQ(node_at(7, 0), node.index);
    EXPECT_EQ(node_at(4, 0), no_index);
}

TEST_F(WorldTest, ItsArraysAndTheGpusMemoryStayFlatAsThingsComeAndGo) {
    Renderer own;
    const auto churn = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            Scene scene = walking_square();
            scene.images = {{.width = 64, .height = 64, .data = std::vector<std::uint8_t>(std::size_t{64} * 64 * 4)}};
            scene.materials[0].texture(Slot::base_color).image = 0;
            scene.materials[0].alpha_mode = AlphaMode::mask;
            const ModelHandle model = own.add_model(std::move(scene));
            std::vector<NodeHandle> instances(50);
            for (NodeHandle& instance : instances) own.play(instance = own.add_instance(model), "up", 0.5);
            own.draw(settings);
            own.wait();
            for (const NodeHandle instance : instances) own.remove(instance);
            own.remove(model);
        }
        return own.stats().peak_gpu_bytes;
    };
    settings.size = {8, 8};
    const std::uint64_t settled = churn(10);
    EXPECT_EQ(churn(60), settled);
    EXPECT_EQ(own.scene().nodes.size(), 150U);
    EXPECT_EQ(own.scene().skins.size(), 50U);
    EXPECT_EQ(own.scene().meshes.size() + own.scene().materials.size() + own.scene().images.size(), 3U);
    EXPECT_EQ(own.stats().texture_bytes, 0U);
}

TEST_F(WorldTest, ScenesMayHaveAnyNumberOfTextures) {
    constexpr int side = 84;  // 7,056 textures, whose tables the first heap cannot hold.
    Scene scene;
    for (int i = 0; i < side * side; ++i) {
        scene.images.push_back(one_texel(255 * (i % 2), 255, 0));
        Material& material = scene.materials.emplace_back(unlit_material({1, 1, 1, 1}));
        material.texture(Slot::base_color).image = i;
        scene.meshes.push_back(square_mesh(0.5F, i));
        const int row = i / side;
        scene.nodes.push_back({.transform = {{i % side - 41.5, 41.5 - row, 0}}, .mesh = i});
    }
    Renderer own;  // The validation layer would take long over these.
    settings.size = {side, side};
    settings.viewpoint->camera.ymag = side / 2.0F;
    own.set_scene(std::move(scene));
    const std::vector<float> seen = floats_of(own.render(settings, Encoding::linear));
    for (std::size_t i = 0; i < std::size_t{side} * side; ++i)
        ASSERT_TRUE(seen[4 * i] == static_cast<float>(i % 2) && seen[4 * i + 1] == 1) << i;
}

}  // namespace
}  // namespace burnish
