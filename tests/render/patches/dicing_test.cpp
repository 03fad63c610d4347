// What the compute tessellator does like the hardware's, and beyond it.
#include "render/patch_fixture.h"

namespace burnish::render {
namespace {

using DicingTest = PatchTest;

TEST_F(DicingTest, BothTessellatorsShowTheSameSurfaceFromBothSides) {
    Material material = displaced(matte(1), 0.2F, 64, waves);
    material.double_sided = true;
    add(square(Topology::quad_patches), material, {}, askew);
    settings.show = Show::normal;
    settings.tessellation = {TessellationMode::fixed, 5};
    for (int view = 0; view < 4; ++view) {
        renderer().scene().set_transform(0, {.rotation = askew, .scale = {view < 2 ? 1.0 : -1.0, 1, 1}});
        settings.orbit = {30 + 180.0 * view, 90, 2};
        settings.fov = 20;
        settings.raster = Raster::compute;
        const Texels diced = picture();
        settings.raster = Raster::hybrid;
        EXPECT_LT(difference(diced, picture()), 0.03) << view;
    }
}

TEST_F(DicingTest, FactorsGoBeyondTheHardwaresAndTheBuffersGrow) {
    add(square(Topology::quad_patches), matte(1));
    scene.nodes[0].instances.assign(26, identity_matrix);
    scene.nodes[0].instances.back()[14] = 1;
    look_head_on();
    settings.partitioning = Partitioning::integer;
    settings.tessellation = {TessellationMode::fixed, 256};
    settings.tessellation_cap = 256;
    EXPECT_NEAR(middle_height(), 1, 1e-4);
    EXPECT_EQ(count_of("tessellated_triangles"), 26U * 2 * 256 * 256);
}

TEST_F(DicingTest, APatchThatPassesBehindTheEyeIsDrawnWhole) {
    add(square(Topology::quad_patches), matte(1));
    settings.tessellation = {TessellationMode::fixed, 2};
    settings.target = {0.1, 0.1, 0};
    settings.orbit = {50, 90, 0.05};
    settings.fov = 40;
    EXPECT_EQ(picture().mean().a, 1);
}

TEST_F(DicingTest, WhatPatchesHideIsNotDrawn) {
    add(square(Topology::quad_patches), matte(1));
    add(make_sphere(0.5F, 128), matte(1), {0, 0, -3});
    scene.nodes[1].instances.assign(40, identity_matrix);
    look_head_on();
    for (const Raster raster : {Raster::compute, Raster::hybrid}) {
        settings.raster = raster;
        middle_height();
        EXPECT_NEAR(middle_height(), 0, 1e-4);
        EXPECT_EQ(count_of("visible_clusters"), 0U);
    }
}

}  // namespace
}  // namespace burnish::render
