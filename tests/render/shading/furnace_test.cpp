// No material makes light from nothing.
#include <random>

#include "render/scene_fixture.h"

namespace burnish::render {
namespace {

/// Factors are exactly 0 or exactly 1 two times in three, because that is where rounding changes a sign.
Material random_material(std::mt19937& random) {
    const auto factor = [&] { return std::clamp(static_cast<float>(random() / 0x1p32 * 3 - 1), 0.0F, 1.0F); };
    const auto color = [&] { return Vec3{factor(), factor(), factor()}; };
    const auto seldom = [&] { return random() % 3 == 0 ? factor() : 0; };
    const Vec3 base = color();
    return {.base_color = {base[0], base[1], base[2], 1},
            .metallic = factor(),
            .roughness = factor(),
            .specular_glossiness = random() % 3 == 0,
            .ior = 1 + 1.5F * factor(),
            .specular = factor(),
            .specular_color = color(),
            .clearcoat = seldom(),
            .clearcoat_roughness = factor(),
            .sheen_color = random() % 3 == 0 ? color() : Vec3{},
            .sheen_roughness = factor(),
            .anisotropy = seldom(),
            .iridescence = seldom(),
            .transmission = seldom(),
            .thickness = factor(),
            .diffuse_transmission = seldom(),
            .diffuse_transmission_color = color()};
}

class RandomFurnace : public SceneTest, public testing::WithParamInterface<Quality> {
protected:
    /// A ball that rests in a grey floor.
    RandomFurnace() {
        add(make_sphere(1, 24), {}, {0, 0.8, 0});
        add(make_plane(4), matte(0.5F));
        settings.size = {20, 20};
        settings.quality = GetParam();
        if (GetParam() == Quality::still) settings.samples = 8;
        settings.orbit = DVec3{30, 70, 3.5};
        settings.target = DVec3{0, 0.8, 0};
    }
    [[nodiscard]] testing::AssertionResult stays_within_white(const Material& material) const {
        renderer().set_material(0, material);
        const std::uint32_t block =
            with_preset(settings).indirect == true ? 4 : 1;  // Single pixels of paths have noise.
        for (const glm::vec4& texel : picture().shrunk(block, block).values) {
            if (auto within = close_to(texel, glm::vec3(0.5F), 0.5F + 0.05F); !within) return within;
        }
        return testing::AssertionSuccess();
    }
};

TEST_P(RandomFurnace, NothingOutshinesTheSky) {
    for (const float roughness : {0.0F, 0.2F, 0.5F, 1.0F}) {
        EXPECT_TRUE(stays_within_white({.base_color = {0.5F, 0.5F, 0.5F, 1},
                                        .roughness = roughness,
                                        .specular_glossiness = true,
                                        .specular_color = {1, 0.5F, 0.2F}}))
            << roughness;
    }
    std::mt19937 random(13);  // NOLINT(bugprone-random-generator-seed,cert-msc51-cpp)
    for (int index = 0; index < 60; ++index) {
        if (GetParam() == Quality::realtime) settings.indirect = index % 2 == 0;
        EXPECT_TRUE(stays_within_white(random_material(random))) << "material " << index;
    }
}

INSTANTIATE_TEST_SUITE_P(Qualities, RandomFurnace, testing::Values(Quality::plain, Quality::realtime, Quality::still));

}  // namespace
}  // namespace burnish::render
