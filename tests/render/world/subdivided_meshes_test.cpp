#include "render/cage_shapes.h"
#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

class SubdividedMeshTest : public PatchTest {
protected:
    SubdividedMeshTest() {
        settings.size = {65, 65};  // The middle of pixel 32 is on the axis.
        settings.subdivision_levels = 3;
    }
    Material moved_by(DisplacementKind kind, glm::vec3 vector) {
        Material material{.displacement_factor = 1, .displacement_kind = kind};
        material.texture(Slot::displacement).image = static_cast<int>(scene.images.size());
        scene.images.push_back(image_of(PixelFormat::rgba32f, 1, 1, std::vector{glm::vec4(vector, 1)}));
        return material;
    }
};

TEST_F(SubdividedMeshTest, TheSettingAndTheFileDecide) {
    Primitive cube = cage_cube();
    for (const std::uint32_t asked : {0U, 2U}) {
        scene = {};
        cube.cage.levels = asked;
        add(cube, matte(1));
        look_head_on();
        for (const Subdivision choice : {Subdivision::on, Subdivision::automatic, Subdivision::off}) {
            settings.subdivision = choice;
            const bool smooth = choice == Subdivision::on || (choice == Subdivision::automatic && asked > 0);
            EXPECT_NEAR(middle_height(), smooth ? 68.0 / 81 : 1, 1e-4);
        }
    }
}

TEST_F(SubdividedMeshTest, HeightsStartFromTheLimitSurfaceAndFollowEdits) {
    Material material = moved_by(DisplacementKind::height, {0.25F, 0, 0});
    add(make_cube(2), material);
    look_head_on();
    settings.subdivision = Subdivision::on;
    EXPECT_NEAR(middle_height(), 68.0 / 81 + 0.25, 1e-4);
    material.displacement_offset = 0.5F;
    renderer().set_material(0, material);
    EXPECT_NEAR(middle_height(), 68.0 / 81 + 0.75, 1e-4);
    renderer().world.assets().set(ImageHandle(0),
                                  image_of(PixelFormat::rgba32f, 1, 1, std::vector{glm::vec4(-0.25F, 0, 0, 1)}));
    EXPECT_NEAR(middle_height(), 68.0 / 81 + 0.25, 1e-4);
    material.texture(Slot::displacement).image = no_index;
    renderer().set_material(0, material);
    EXPECT_NEAR(middle_height(), 68.0 / 81, 1e-4);
}

TEST_F(SubdividedMeshTest, EachTexelIsReached) {
    add(square(Topology::triangles), displaced(matte(1), 0.5F, 128, waves));
    look_head_on();
    settings.subdivision = Subdivision::on;
    settings.subdivision_levels.reset();
    EXPECT_LT(worst_height_error(0.5F, waves), 0.015F);
}

TEST_F(SubdividedMeshTest, VectorsFollowTheAxesOfTheirKind) {
    // The plane faces +Y, with u along +X and the top of its image at -Z.
    for (const auto& [kind, expected] : {std::pair(DisplacementKind::tangent, glm::vec3(1, 3, -2)),
                                         {DisplacementKind::tangent_xzy, {1, 2, -3}},
                                         {DisplacementKind::object, {1, 2, 3}}}) {
        scene = {};
        add(make_plane(2), moved_by(kind, {1, 2, 3}));
        EXPECT_TRUE(close_to(glm::vec3(renderer().bounds(settings).center()), expected, 1e-4F));
    }
}

TEST_F(SubdividedMeshTest, ASkinnedAndMorphedCageMoves) {
    Primitive cube = cage_cube();
    cube.cage.levels = 1;
    cube.targets = {{.positions = cube.positions}};
    cube.influences = 1;
    cube.joints.assign(8, 0);
    cube.weights.assign(8, 1);
    add(cube, matte(1));
    scene.nodes[0].skin = 0;
    scene.nodes[0].morph_weights = {0.5F};
    scene.nodes.push_back({.transform = {{0, 0, 2}}});
    scene.skins = {{.joints = {1}, .inverse_binds = {identity_matrix}}};
    look_head_on();
    EXPECT_NEAR(middle_height(), 2 + 1.5 * 68 / 81, 1e-4);
}

}  // namespace
}  // namespace burnish::render
