// Closed meshes stay closed, however they are tessellated.
#include <algorithm>
#include <random>

#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

class CrackTest : public EachTessellatorTest {
protected:
    /// Six squares, each with vertices of its own. The inner control points of Bezier faces stand out.
    static Primitive box(Topology topology) {
        const Primitive face = square(topology);
        Primitive mesh{.topology = topology};
        for (int side = 0; side < 6; ++side) {
            for (const std::uint32_t index : face.indices)
                mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
            for (const auto& [x, y, z] : face.positions) {
                const float out = std::max(std::abs(x), std::abs(y)) < 1 ? 1.4F : 1.0F;
                Vec3 position = side < 3 ? Vec3{x, y, out} : Vec3{y, x, -out};
                std::rotate(position.begin(), position.begin() + side % 3, position.end());
                mesh.positions.push_back(position);
            }
            mesh.uvs[0].insert(mesh.uvs[0].end(), face.uvs[0].begin(), face.uvs[0].end());
        }
        return mesh;
    }
};
BURNISH_FOR_EACH_TESSELLATOR(CrackTest);

TEST_P(CrackTest, NoPixelOfTheCoreOfAClosedMeshShows) {
    std::mt19937 random(3);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 4096) / 4096;
    };
    Primitive sloppy_sphere = make_sphere(1.2F, 12);
    for (Vec3& position : sloppy_sphere.positions) position[0] += between(0, 2e-7F);

    settings.size = {128, 128};
    for (const Primitive& shape : {make_cube(2), make_sphere(1.2F, 16), sloppy_sphere, box(Topology::quad_patches),
                                   box(Topology::bezier_patches)}) {
        scene = {};
        // Noise, which does not meet itself at the seams.
        Material shell = displaced(unlit({0, 0, 0, 1}), between(0.1F, 0.4F), 8U << random() % 4,
                                   [&](glm::vec2) { return between(0, 1); });
        shell.displacement_offset = -0.05F;
        shell.texture(Slot::displacement).scale = {between(0.5F, 2), between(0.5F, 2)};
        shell.texture(Slot::displacement).rotation = between(0, 3);
        add(make_sphere(0.85F, 16), unlit({1, 1, 1, 1}));
        add(shape, shell);
        for (int round = 0; round < 9; ++round) {
            renderer().scene().set_transform(1, {.scale = {round % 2 == 0 ? 1 : -1.1, 1, 1}});
            settings.orbit = {between(0, 360), between(1, 179), between(2.4F, 5)};
            settings.target = {0, 0, 0};
            settings.fov = between(8, 50);
            settings.partitioning = static_cast<Partitioning>(round % 3);
            settings.tessellation = {
                std::array{TessellationMode::automatic, TessellationMode::fixed, TessellationMode::distance}[round / 3],
                between(1, 6)};
            settings.tessellation_edge = between(2, 9);
            settings.tessellation_most = between(5, 12);
            settings.triangle_budget = round % 4 == 1 ? 15'000 : 1'000'000;
            settings.smoothing = round > 5;
            settings.aa = round % 4 == 2 ? AntiAliasing::msaa : AntiAliasing::none;
            const glm::vec4 seen = picture().mean();
            EXPECT_EQ(seen.r, 0) << "round " << round << " of " << shape.indices.size() << " indices";
            EXPECT_GT(seen.a, 0.2F);
        }
    }
}

TEST_P(CrackTest, ABorderWithAnotherMaterialStaysClosed) {
    Primitive top = make_cube(2);
    Primitive rest = top;
    top.indices.resize(6);
    rest.indices.erase(rest.indices.begin(), rest.indices.begin() + 6);
    top.cluster_sizes = rest.cluster_sizes = {};
    add(make_sphere(0.95F, 16), unlit({1, 1, 1, 1}));
    add(rest, unlit({0, 0, 0, 1}));
    top.material = 2;
    scene.materials.push_back(displaced(unlit({0, 0, 0, 1}), 0.8F, 4, [](glm::vec2) { return 1.0F; }));
    scene.meshes[1].primitives.push_back(top);
    renderer().set_scene(scene);
    settings.orbit = {50, 80, 6};
    EXPECT_EQ(picture().mean().r, 0);
    EXPECT_GT(count_of("patches"), 0U);
}

TEST_P(CrackTest, ManyPatchesAtTheGreatestFactorLeaveNoGap) {
    add(square(Topology::quad_patches), displaced(unlit({1, 1, 1, 1}), 0.1F, 4, roof));
    look_head_on(1.25F);
    settings.size = {40, 40};
    settings.tessellation = {TessellationMode::fixed, 64};
    EXPECT_EQ(picture().mean().a, 0.64F);
    EXPECT_GT(count_of("tessellated_triangles"), 1'000'000U);
}

}  // namespace
}  // namespace burnish::render
