// For tests of displaced and curved surfaces.
#pragma once

#include <numbers>

#include "scene/builtin/height_field.h"
#include "scene_fixture.h"

namespace burnish::render {

class PatchTest : public SceneTest {
protected:
    static constexpr float turn = 2 * std::numbers::pi_v<float>;

    PatchTest() { settings.background.kind = Background::Kind::transparent; }

    Material displaced(Material material, float factor, std::uint32_t side,
                       const std::function<float(glm::vec2)>& height) {
        material.displacement_factor = factor;
        material.texture(Slot::displacement).image = HeightField(side, height).add_to(scene, "heights");
        return material;
    }
    static float waves(glm::vec2 uv) { return 0.5F + 0.5F * std::sin(4 * turn * uv.x) * std::cos(3 * turn * uv.y); }
    static float roof(glm::vec2 uv) { return 1 - std::abs(2 * uv.x - 1); }

    /// A square of side 2 that faces +Z.
    static Primitive square(Topology topology) {
        const int side = topology == Topology::bezier_patches ? 4 : 2;
        Primitive mesh{.topology = topology};
        for (int i = 0; i < side * side; ++i) {
            const glm::vec2 at = glm::vec2(i % side, i / side) / static_cast<float>(side - 1);
            mesh.positions.push_back({2 * at.x - 1, 2 * at.y - 1, 0});
            mesh.uvs[0].push_back({at.x, 1 - at.y});
            mesh.indices.push_back(i);
        }
        if (topology == Topology::triangles) mesh.indices = {0, 1, 3, 0, 3, 2};
        if (topology == Topology::quad_patches) mesh.indices = {0, 1, 3, 2};
        return mesh;
    }

    /// Of a square under look_head_on(), as a share of `range`.
    float worst_height_error(float range, const std::function<float(glm::vec2)>& height) {
        settings.show = Show::depth;
        const Texels seen = picture();
        float worst = 0;
        for (std::uint32_t i = 0; i < seen.values.size(); ++i) {
            const glm::vec2 uv = (glm::vec2(i % seen.width, i / seen.width) + 0.5F) / static_cast<float>(seen.width);
            worst = std::max(worst, std::abs((10 - seen.values[i].r) / range - height(uv)));
        }
        return worst;
    }
    float middle_height() {
        settings.show = Show::depth;
        return 10 - picture().at(32, 32).r;
    }
};

/// For what must hold with the compute tessellator and with the hardware's.
class EachTessellatorTest : public PatchTest, public testing::WithParamInterface<Raster> {
protected:
    EachTessellatorTest() { settings.raster = GetParam(); }
};

#define BURNISH_FOR_EACH_TESSELLATOR(suite)                                             \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(Raster::compute, Raster::hybrid), \
                             [](const auto& test) { return test.param == Raster::compute ? "Compute" : "Hardware"; })

}  // namespace burnish::render
