// Displaced copies are as fine as their maps, and many meshes share one budget and one batch.
#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

using PatchBudgetTest = PatchTest;

TEST_F(PatchBudgetTest, ACopyHasASegmentForEveryTwoTexelsAndItsPiecesAreFoundAgain) {
    for (const Topology topology : {Topology::triangles, Topology::quad_patches}) {
        scene = {};
        // With 16 patches or so along a side, each has more texels than one piece has room for.
        Material material = displaced(matte(1), 0.1F, 64, waves);
        material.texture(Slot::displacement).scale = {7, 7};
        add(square(topology), material);
        look_head_on();
        settings.show = Show::uv;
        const Texels seen = picture();
        EXPECT_GE(renderer().stats().triangles, 2U * 224 * 224);
        for (std::uint32_t i = 0; i < seen.values.size(); ++i) {
            const glm::vec2 uv = (glm::vec2(i % 64, i / 64) + 0.5F) / 64.0F;
            ASSERT_LT(glm::distance(glm::vec2(seen.values[i]), uv), 1e-3F) << i;
        }
    }
}

TEST_F(PatchBudgetTest, ThousandsOfMeshesShareTheBudgetAndEachIsInItsPlace) {
    constexpr int side = 64;
    scene.materials.push_back(displaced(matte(1), 1, 4, [](glm::vec2) { return 1.0F; }));
    Primitive tile = square(Topology::triangles);
    tile.material = 0;
    for (int i = 0; i < side * side; ++i) {
        const int column = i % side;
        const int row = i / side;
        for (Vec3& position : tile.positions) position[2] = static_cast<float>(i % 7);
        scene.meshes.push_back({.primitives = {tile}});
        scene.nodes.push_back({.transform = {{2.0 * column + 1 - side, side - 1 - 2.0 * row, -5}}, .mesh = i});
    }
    // The middle 8 x 8 of them.
    look_head_on(8);
    settings.show = Show::depth;
    const Texels seen = picture();
    for (std::uint32_t i = 0; i < seen.values.size(); ++i) {
        const std::uint32_t number = (28 + i / 64 / 8) * side + 28 + i % 64 / 8;
        ASSERT_NEAR(seen.values[i].r, 14 - number % 7, 1e-4) << i;
    }
    EXPECT_GE(count_of("patches"), 2U * 64);
    EXPECT_LE(renderer().stats().triangles, Budgets().scene_copy_triangles);
}

}  // namespace
}  // namespace burnish::render
