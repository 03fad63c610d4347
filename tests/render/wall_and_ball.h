// A scene whose ambient occlusion is known in closed form.
#pragma once

#include "scene_fixture.h"

namespace burnish::render {

class WallAndBall : public SceneTest {
protected:
    static constexpr std::uint32_t side = 64;
    static constexpr double ball_radius = 0.4;
    static constexpr double ball_height = 0.6;

    static Material lambertian(float grey) {
        return {.base_color = {grey, grey, grey, 1}, .metallic = 0, .specular = 0};
    }

    /// A white wall that fills the picture, and node 1: a ball in front of its middle.
    void place_ball(const Material& material, Primitive ball = make_sphere(ball_radius)) {
        add(make_plane(2.5F), lambertian(1), {}, upright);
        add(std::move(ball), material, {0, 0, ball_height});
        look_head_on();
    }

    /// That scene at another size, and moved along X.
    [[nodiscard]] Scene scaled(double scale, double x = 0) const {
        Scene result = scene;
        for (Node& node : result.nodes) {
            node.transform.translation = {x, 0, node.transform.translation[2] * scale};
            if (node.mesh != no_index) node.transform.scale = {scale, scale, scale};
        }
        for (float* length : {&result.cameras[0].ymag, &result.cameras[0].znear, &result.cameras[0].zfar})
            *length *= static_cast<float>(scale);
        return result;
    }

    /// The wall shows 1 + `gain` x the share of its sky that the ball takes, which is r^2 h / d^3.
    [[nodiscard]] testing::AssertionResult wall_shows(float gain, float tolerance = 0.03F) const {
        const Texels texels = picture();
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const glm::uvec2 pixel(i % side, i / side);
            const double across = glm::length((glm::dvec2(pixel) + 0.5) * (2.0 / side) - 1.0);
            if (across < ball_radius + 0.1) continue;
            const double share = ball_radius * ball_radius * ball_height / std::pow(std::hypot(across, ball_height), 3);
            const glm::vec3 expected(1 + gain * static_cast<float>(share));
            if (auto result = close_to(texels.values[i], expected, tolerance * std::max(std::abs(gain), 1.0F)); !result)
                return result << " at " << pixel.x << ", " << pixel.y;
        }
        return testing::AssertionSuccess();
    }
};

}  // namespace burnish::render
