// A program's own shaders, against known answers and against the materials that they imitate.
#include <algorithm>
#include <numbers>

#include "batch_fixture.h"

namespace burnish {
namespace {

template <class Owner>
Owner with_shader(Owner owner, const std::string& text) {
    owner.shader = "own.hlsl";
    owner.shader_sources = {{owner.shader, text}};
    return owner;
}

std::string shade(const std::string& body) {
    return "void shade(Surface surface, inout Material material) {" + body + "}\n";
}

testing::AssertionResult is_about(const Vec4& seen, const Vec3& wanted, float tolerance = 1e-4F) {
    bool right = true;
    for (std::size_t i = 0; i < 3; ++i) right = right && std::abs(seen[i] - wanted[i]) <= tolerance;
    return testing::AssertionResult(right) << testing::PrintToString(seen);
}

class ShadersTest : public BatchTest {
protected:
    const Material matte{.metallic = 0, .specular = 0};

    MaterialHandle add_square(const Material& material, float half_side = 20, const DVec3& place = {}) {
        const MaterialHandle handle = renderer.add_material(material);
        renderer.add_instance(renderer.add_mesh(square_mesh(half_side, handle.index)), {.translation = place});
        return handle;
    }
    /// Along (1, 0, -1), so that a square facing +Z is white in it.
    void light_with_a_sun() {
        renderer.set_environment(uniform_environment({0, 0, 0}));
        const Light sun{.type = LightType::directional, .intensity = std::numbers::pi_v<float> * std::sqrt(2.0F)};
        renderer.add_instance(renderer.add_light(sun), {.matrix = look_at({0, 0, 0}, {1, 0, -1})});
        settings.shadows = Shadows::all;
    }
    void choose(Quality quality) {
        settings.quality = quality;
        settings.samples = quality == Quality::still ? 16 : 1;
        settings.aa = AntiAliasing::none;
        settings.bloom = 0.0F;
    }
    float data_at(Show show, int x, int y, std::size_t component = 0) {
        Settings own = settings;
        own.show = show;
        const std::vector<float> all = floats_of(renderer.render(own, Encoding::linear));
        return all[all.size() / 4096 * static_cast<std::size_t>((31 - y) * 64 + 32 + x) + component];
    }
    std::string fault_of(const std::string& text) {
        try {
            renderer.add_material(with_shader(Material(), text));
        } catch (const Error& error) {
            return error.kind() == Error::Kind::input ? error.what() : "another kind";
        }
        return "nothing";
    }
};

TEST_F(ShadersTest, ItSeesTheSurfaceInTheScenesOwnSpaceAndItsParameters) {
    const std::string text = "int what = 0; bool twice; float2 spare = {1, 2};\n" + shade(R"(
        float3 all[5] = {surface.position - float3(900, 0, 0), surface.local_position, float3(surface.uv, surface.time),
                         float3(surface.position_dx.x, surface.uv_dy.y, surface.instance), surface.view + surface.normal};
        material.base_color = all[what] * (twice ? spare.y : spare.x);
        material.unlit = true;)");
    Material material = with_shader(Material(), text);
    const MaterialHandle handle = add_square(material, 20, {1000, 2, 3});
    settings.viewpoint->world_from_view = look_at({1000, 0, 50}, {1000, 0, 0});
    settings.time = 7;
    const std::array<Vec3, 5> answers{
        {{105.5, 9.5, 3}, {5.5, 7.5, 0}, {25.5F / 40, 12.5F / 40, 7}, {1, 0.025F, 1}, {0, 0, 2}}};
    for (std::size_t what = 0; what < answers.size(); ++what) {
        material.parameters = {{"what", {static_cast<float>(what)}}};
        renderer.set_material(handle, material);
        EXPECT_TRUE(is_about(color_at(5, 9), answers[what], 1e-3F)) << what;
    }
    material.parameters.push_back({"twice", {1}});
    renderer.set_material(handle, material);
    EXPECT_TRUE(is_about(color_at(5, 9), {0, 0, 4}));
    EXPECT_EQ(renderer.shader_parameters(handle).at(2).defaults, (std::vector<float>{1, 2}));
}

TEST_F(ShadersTest, OneThatDoesWhatAMaterialDoesGivesItsPictureAtEveryQuality) {
    const int image = renderer.add_image({.width = 2, .height = 1, .data = {250, 40, 9, 255, 20, 90, 240, 255}}).index;
    Material plain{.metallic = 0.25F, .roughness = 0.375F, .emissive = {0.5, 0, 0}, .clearcoat = 0.5F};
    plain.texture(Slot::base_color).image = image;
    Material own = with_shader(Material(), "ColorMap paint;" + shade(R"(
        material.base_color = read_map(paint, surface.uv, surface.uv_dx, surface.uv_dy).rgb;
        material.metallic = 0.25; material.roughness = 0.375; material.clearcoat = 0.5;
        material.emissive = float3(0.5, 0, 0);)"));
    own.parameters = {{.name = "paint", .image = image}};
    const MaterialHandle handle = renderer.add_material(plain);
    Primitive torus = make_torus(16, 7, 12);
    torus.material = handle.index;
    renderer.add_instance(renderer.add_mesh({.primitives = {torus}}), {.rotation = {0.6, 0, 0, 0.8}});
    for (const Quality quality : {Quality::plain, Quality::realtime, Quality::still}) {
        choose(quality);
        renderer.set_material(handle, plain);
        const std::vector<float> wanted = floats_of(renderer.render(settings, Encoding::linear));
        renderer.set_material(handle, own);
        const std::vector<float> seen = floats_of(renderer.render(settings, Encoding::linear));
        double error = 0;
        for (std::size_t i = 0; i < seen.size(); ++i) error += std::abs(seen[i] - wanted[i]);
        EXPECT_LT(error / static_cast<double>(seen.size()), 1e-4) << static_cast<int>(quality);
    }
}

TEST_F(ShadersTest, ACutShowsInDepthShadowsAndPathsAndFollowsTheTime) {
    add_square(matte, 30);
    add_square(with_shader(
                   matte, shade("material.base_color = 0; if (surface.position.y > surface.time) material.alpha = 0;")),
               8, {-10, 0, 16});
    light_with_a_sun();
    for (const Quality quality : {Quality::plain, Quality::still}) {
        choose(quality);
        for (const double time : {0, 7}) {
            settings.time = time;
            EXPECT_NEAR(data_at(Show::depth, -10, 3), time == 0 ? 50 : 34, 1e-3);
            EXPECT_NEAR(color_at(-10, 3)[1], time == 0 ? 1 : 0, 0.03);
            EXPECT_NEAR(color_at(6, 3)[1], time == 0 ? 1 : 0, 0.03);
            EXPECT_NEAR(color_at(6, -4)[1], 0, 0.03);
        }
    }
    settings.raster = Raster::hardware;
    settings.time = 0;
    EXPECT_NEAR(data_at(Show::depth, -10, 3), 50, 1e-3);
    EXPECT_NEAR(data_at(Show::depth, -10, -3), 34, 1e-3);
}

TEST_F(ShadersTest, DisplacementMovesDepthNormalsShadowsAndFlowWithinItsBound) {
    Material ramp = with_shader(matte, "float displace(Surface s) { return 0.5 * s.position.x + s.time; }");
    ramp.displacement_bound = 6;
    const MaterialHandle handle = renderer.add_material(ramp);
    const MeshHandle mesh = renderer.add_mesh(square_mesh(10, handle.index));
    renderer.add_instance(mesh, {.translation = {0, 15, 0}});
    renderer.add_instance(mesh, {.translation = {8, -15, 0}});
    EXPECT_NEAR(data_at(Show::depth, 4, 15), 50 - 2.25, 0.01);
    EXPECT_NEAR(data_at(Show::depth, 4, -15), 50 - 2.25, 0.01);
    EXPECT_NEAR(data_at(Show::depth, 16, -15), 50 - 6, 0.01);
    EXPECT_NEAR(data_at(Show::normal, 4, 15), -0.5 / std::sqrt(1.25), 0.01);
    settings.time = 1;
    EXPECT_NEAR(data_at(Show::depth, 4, 15), 50 - 3.25, 0.01);

    // The ramp faces the sun more squarely than a flat square would: by (1 + 0.5) / sqrt(1.25).
    light_with_a_sun();
    for (const Quality quality : {Quality::plain, Quality::still}) {
        choose(quality);
        EXPECT_NEAR(color_at(4, 15)[1], 1.5 / std::sqrt(1.25), 0.03);
    }

    // From the side, a second of time lifts the surface by a pixel.
    choose(Quality::plain);
    views = {{.viewpoint = *settings.viewpoint, .time = 0.0, .flow_to = {.time = 1.0}}};
    views[0].viewpoint.world_from_view = look_at({-50, 15, 0}, {0, 15, 0});
    EXPECT_NEAR(draw<float>({Show::flow, Encoding::linear})[2 * (31 * 64 + 32)], 1, 0.01);
}

TEST_F(ShadersTest, PassesRunInOrderReadDataAndLeaveItAlone) {
    add_square(unlit_material({0.25, 0.25, 0.25, 1}), 10, {0, 0, 5});
    PostPass add = with_shader(PostPass(), R"(float amount = 1;
        float4 before_tone_map(Pixel p) {
            return p.color + amount * float4(read_depth(p.position), read_id(p.position), read_normal(p.position).z, 0);
        })");
    add.parameters = {{"amount", {2}}};
    const PostPass shift = with_shader(PostPass(), R"(
        float4 before_tone_map(Pixel p) { return read_color(p.position - int2(15, 0)); }
        float4 after_tone_map(Pixel p) { return p.position.y == 0 ? float4(0, 0.6, 0, 0.6) : p.color; })");
    renderer.set_passes({add, shift});
    for (const Quality quality : {Quality::plain, Quality::still}) {
        choose(quality);
        EXPECT_TRUE(is_about(color_at(20, 0), {90.25, 2.25, 2.25}, 1e-3F));
        EXPECT_EQ(color_at(0, 0)[3], 0);
        EXPECT_NEAR(data_at(Show::depth, 0, 0), 45, 1e-3);
    }
    choose(Quality::plain);
    const std::vector<std::uint8_t> single = renderer.render(settings).data;
    EXPECT_EQ(std::vector(single.begin(), single.begin() + 4), (std::vector<std::uint8_t>{0, 255, 0, 153}));
    views.assign(2, {*settings.viewpoint});
    EXPECT_TRUE(std::ranges::equal(std::span<const std::uint8_t>(draw<std::uint8_t>({})).last(single.size()), single));
}

TEST_F(ShadersTest, AFaultNamesItsLineAndChangesNothing) {
    const auto has = [&](const std::string& text, const std::string& words) {
        const std::string fault = fault_of(text);
        return testing::AssertionResult(fault.find(words) != std::string::npos) << fault;
    };
    EXPECT_TRUE(has("\n\n" + shade("material.base_color = nothing;"), "own.hlsl:3:"));
    EXPECT_TRUE(has("\n" + shade("material.colour = 1;"), "own.hlsl:2:"));
    EXPECT_TRUE(has(shade("material.base_color = frame.size.x;"), "frame"));
    EXPECT_TRUE(has(shade("\nmaterial.roughness = ddx(surface.uv.x);"), "own.hlsl:2:"));
    EXPECT_TRUE(has("Texture2D map;" + shade(""), "ColorMap"));
    EXPECT_TRUE(has("float4 main() { return 0; }", "neither"));
    EXPECT_TRUE(has("#include \"materials/material.hlsli\"\n" + shade(""), "material.hlsli"));
    EXPECT_TRUE(renderer.scene().materials.empty());
}

TEST_F(ShadersTest, ItsNamesAreItsOwn) {
    add_square(with_shader(Material(), R"(
        #define MATERIAL 0.5
        struct Bsdf { float color; };
        static const float PI = 4;
        float root = 0.25, color = 2;
        float luminance(float x) { Bsdf frame; frame.color = x; return frame.color * color; }
    )" + shade("material.base_color = float3(PI, luminance(root), MATERIAL); material.unlit = true;")));
    EXPECT_TRUE(is_about(color_at(0, 0), {4, 0.5, 0.5}));
}

}  // namespace
}  // namespace burnish
