// Bezier patches with weighted control points.
#include <cmath>
#include <numbers>

#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

class RationalTest : public EachTessellatorTest {
protected:
    /// The unit sphere, as eight patches that are each the product of two quarter circles.
    static Primitive sphere() {
        constexpr float reach = 2 - std::numbers::sqrt2_v<float>;
        constexpr float inner = (1 + std::numbers::sqrt2_v<float>) / 3;
        constexpr std::array<glm::vec3, 4> arc{{{1, 0, 1}, {1, reach, inner}, {reach, 1, inner}, {0, 1, 1}}};
        Primitive mesh{.topology = Topology::bezier_patches};
        for (std::uint32_t index = 0; index < 8 * 16; ++index) {
            const glm::vec3 signs = 1.0F - 2.0F * glm::vec3(index >> 4 & 1, index >> 5 & 1, index >> 6);
            const glm::vec3 around = arc[signs.x * signs.y * signs.z > 0 ? index % 4 : 3 - index % 4];
            const glm::vec3 up = arc[index / 4 % 4];
            mesh.positions.push_back(to_array(signs * glm::vec3(around.x * up.x, around.y * up.x, up.y)));
            mesh.control_weights.push_back(around.z * up.z);
            mesh.indices.push_back(index);
        }
        return mesh;
    }

    /// The farthest that a pixel's point is from the unit sphere.
    float worst_radius_error() {
        settings.show = Show::depth;
        const Texels seen = picture();
        float worst = 0;
        for (std::uint32_t i = 0; i < seen.values.size(); ++i) {
            const glm::vec2 place = (glm::vec2(i % 64, i / 64) + 0.5F) / 32.0F - 1.0F;
            if (glm::length(place) < 0.95F)
                worst = std::max(worst, std::abs(glm::length(glm::vec3(place, 10 - seen.values[i].r)) - 1));
        }
        return worst;
    }
};
BURNISH_FOR_EACH_TESSELLATOR(RationalTest);

TEST_P(RationalTest, WeightsMakeASphereExact) {
    add(sphere(), matte(1), {}, askew);
    scene.nodes[0].transform.rotation = to_array(glm::normalize(to_glm(askew)));
    look_head_on();
    settings.tessellation = {TessellationMode::fixed, 31};
    EXPECT_LT(worst_radius_error(), 4e-4);  // The sag of the triangles.
    settings.show = Show::normal;
    const glm::vec2 place(20.5F / 32 - 1, 1 - 12.5F / 32);
    EXPECT_TRUE(close_to(picture().at(20, 12), glm::vec3(place, std::sqrt(1 - glm::dot(place, place))), 0.005F));
    settings.tessellation = {TessellationMode::off};
    EXPECT_LT(worst_radius_error(), 0.012F);

    settings.tessellation = {TessellationMode::fixed, 5};
    scene.meshes[0].primitives[0].control_weights.clear();
    renderer().set_scene(scene);
    EXPECT_GT(worst_radius_error(), 0.02F);
}

TEST(ControlWeights, MustBePositiveAndBelongToBezierPatches) {
    Scene scene{.meshes = {{.primitives = {{.topology = Topology::bezier_patches, .positions = {{0, 0, 0}}}}}}};
    Primitive& primitive = scene.meshes[0].primitives[0];
    primitive.indices.resize(16);
    for (const std::vector<float>& weights : {std::vector{0.0F}, {-1.0F}, {std::nanf("")}, {1.0F, 1.0F}}) {
        primitive.control_weights = weights;
        EXPECT_THROW(validate(scene), Error);
    }
    primitive.control_weights = {2};
    EXPECT_NO_THROW(validate(scene));
    primitive.topology = Topology::quad_patches;
    EXPECT_THROW(validate(scene), Error);
}

}  // namespace
}  // namespace burnish::render
