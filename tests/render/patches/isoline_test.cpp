// Isoline patches are curves a pixel wide.
#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

class IsolineTest : public EachTessellatorTest {
protected:
    /// Its rows are the parabola y = x^2 / 2, moved up by -0.9 to 0.7.
    static Primitive sagging(std::uint32_t strands) {
        Primitive mesh{.topology = Topology::isoline_patches, .strands = strands};
        for (std::uint32_t i = 0; i < 16; ++i) {
            const glm::vec2 at = glm::vec2(i % 4, i / 4) / 3.0F;
            const float sag = i % 4 == 0 || i % 4 == 3 ? 0.5F : -1.0F / 6;
            mesh.positions.push_back({2 * at.x - 1, sag - 0.9F + 1.6F * at.y, 0});
            mesh.colors.push_back({at.x, at.y, 1, 1});
            mesh.indices.push_back(i);
        }
        return mesh;
    }

    /// Each column must have a pixel or two of each of four strands, within one of the curve. Green tells them apart.
    void expect_four_parabolas() const {
        const Texels seen = picture();
        for (std::uint32_t x = 4; x < 60; ++x) {
            const float along = (static_cast<float>(x) + 0.5F) / 64;
            std::array<int, 4> pixels{};
            for (std::uint32_t y = 0; y < 64; ++y) {
                if (seen.at(x, y).a == 0) continue;
                const float strand = std::round(4 * seen.at(x, y).g);
                ++pixels.at(static_cast<std::size_t>(strand));
                const float wanted = (2 * along - 1) * (2 * along - 1) / 2 - 0.9F + 0.4F * strand;
                EXPECT_NEAR(static_cast<float>(y) + 0.5F, 32 * (1 - wanted), 1) << x;
                EXPECT_TRUE(close_to(seen.at(x, y), glm::vec3{along, strand / 4, 1}, 0.02F)) << x;
            }
            for (const int count : pixels) EXPECT_TRUE(count == 1 || count == 2) << x;
        }
    }
};
BURNISH_FOR_EACH_TESSELLATOR(IsolineTest);

TEST_P(IsolineTest, StrandsFollowTheirCubicsWithTheirColours) {
    add(sagging(4), matte(1));
    look_head_on();
    expect_four_parabolas();
    EXPECT_EQ(count_of("patches"), 1U);
    settings.tessellation.mode = TessellationMode::off;
    expect_four_parabolas();
    EXPECT_EQ(count_of("patches"), 0U);
}

TEST_P(IsolineTest, EachStrandHasAsManySegmentsAsItsFactor) {
    add(sagging(7), matte(1));
    look_head_on(2);
    settings.partitioning = Partitioning::integer;
    for (const std::uint64_t factor : {1, 5, 64}) {
        settings.tessellation = {TessellationMode::fixed, static_cast<float>(factor)};
        picture();
        EXPECT_EQ(count_of("tessellated_triangles"), 7 * factor);
    }
}

TEST_P(IsolineTest, ACableIsFourPointsInEveryRowAndShowsAtEveryQuality) {
    Primitive cable = sagging(1);
    for (std::uint32_t& index : cable.indices) index %= 4;
    add(cable, matte(1));
    look_head_on();
    for (const Quality quality : {Quality::plain, Quality::realtime, Quality::still}) {
        settings.quality = quality;
        const glm::vec4 mean = picture().mean();
        EXPECT_NEAR(mean.a, 1.0F / 64, 0.003F) << static_cast<int>(quality);
        EXPECT_TRUE(std::isfinite(mean.r + mean.b));
    }
}

TEST(Strands, MustBeFromOneTo64) {
    Scene scene{.meshes = {{.primitives = {{.topology = Topology::isoline_patches, .strands = 64}}}}};
    EXPECT_NO_THROW(validate(scene));
    for (const std::uint32_t strands : {0U, 65U}) {
        scene.meshes[0].primitives[0].strands = strands;
        EXPECT_THROW(validate(scene), Error);
    }
}

}  // namespace
}  // namespace burnish::render
