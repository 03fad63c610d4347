// Masked and blended surfaces are tessellated as opaque ones are.
#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

using PatchAlphaTest = EachTessellatorTest;
BURNISH_FOR_EACH_TESSELLATOR(PatchAlphaTest);

TEST_P(PatchAlphaTest, AMaskCutsPatchesByItsMapAndByVertexColours) {
    for (const Topology topology : {Topology::triangles, Topology::quad_patches}) {
        scene = {};
        // The map leaves the right half, and the vertices the upper one.
        Material material = displaced(unlit({1, 1, 1, 1}, AlphaMode::mask), 0.5F, 64, roof);
        material.texture(Slot::base_color).image = static_cast<int>(scene.images.size());
        material.texture(Slot::base_color).sampler.wrap_u = Wrap::clamp;
        scene.images.push_back({"mask", 2, 1, 1, 1, PixelFormat::rgba8, {255, 255, 255, 0, 255, 255, 255, 255}});
        Primitive mesh = square(topology);
        add(mesh, material);
        look_head_on();
        EXPECT_EQ(picture().mean().a, 0.5F);
        EXPECT_EQ(picture().at(40, 5).a, 1);
        EXPECT_GT(count_of("tessellated_triangles"), 0U);

        for (const Vec3& position : mesh.positions) mesh.colors.push_back({1, 1, 1, (position[1] + 1) / 2});
        mesh.material = 0;
        scene.meshes[0].primitives[0] = mesh;
        scene.materials[0].texture(Slot::base_color).image = no_index;
        renderer().set_scene(scene);
        EXPECT_EQ(picture().mean().a, 0.5F);
        EXPECT_EQ(picture().at(5, 20).a, 1);
    }
}

TEST_P(PatchAlphaTest, BlendedPatchesAndMeshesAreInOrderAtEveryPixel) {
    // The red roof rises through the blue sheet where |x| < 0.5.
    add(square(Topology::triangles), displaced(unlit({1, 0, 0, 0.5F}, AlphaMode::blend), 1, 64, roof));
    add(square(Topology::triangles), unlit({0, 0, 1, 0.5F}, AlphaMode::blend), {0, 0, 0.5});
    add(square(Topology::triangles), unlit({0, 1, 0, 1}), {0, 0, -1});
    look_head_on();
    const Texels seen = picture();
    EXPECT_GT(count_of("tessellated_triangles"), 0U);
    for (const std::uint32_t x : {17U, 32U, 46U})
        EXPECT_TRUE(close_to(seen.at(x, 9), glm::vec3{0.5F, 0.25F, 0.25F}, 1e-3F)) << x;
    for (const std::uint32_t x : {2U, 14U, 49U})
        EXPECT_TRUE(close_to(seen.at(x, 9), glm::vec3{0.25F, 0.25F, 0.5F}, 1e-3F)) << x;
}

TEST_P(PatchAlphaTest, CoplanarLayersEachShowOnce) {
    const Material half = unlit({1, 1, 1, 0.5F}, AlphaMode::blend);
    add(square(Topology::quad_patches), half);
    add(square(Topology::quad_patches), half);
    add(square(Topology::triangles), half);
    look_head_on();
    EXPECT_NEAR(picture().mean().a, 0.875F, 1e-3F);
    settings.quality = Quality::still;
    EXPECT_GT(picture().mean().a, 0.49F);
}

}  // namespace
}  // namespace burnish::render
