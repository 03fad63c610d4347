#include "viewer/editing/orbit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace burnish::app {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double degrees_per_radian = 180 / half_turn;

/// Theta from the camera's right, which stays level even when it looks straight down, and phi from its back.
std::pair<double, double> angles_of(const Viewpoint& viewpoint) {
    const DMat4& m = viewpoint.world_from_view;
    return {std::atan2(-m[2], m[0]), std::acos(std::clamp(m[9], -1.0, 1.0))};
}

/// To a step that no one can see, so that the numbers stay short enough to read.
double rounded(double value, double scale) {
    const double steps_per_unit = std::pow(10.0, 5 - std::floor(std::log10(scale)));
    return std::round(value * steps_per_unit) / steps_per_unit;
}

}  // namespace

Orbit::Orbit(const Settings& settings, const Viewpoint& viewpoint, const Bounds& bounds)
    : yfov_(viewpoint.camera.yfov) {
    std::tie(theta_, phi_) = angles_of(viewpoint);
    const DMat4& m = viewpoint.world_from_view;
    double ahead = 0;
    double diagonal = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const double middle = settings.target ? (*settings.target)[i] : (bounds.min[i] + bounds.max[i]) / 2;
        ahead += (m[12 + i] - middle) * m[8 + i];
        diagonal = std::hypot(diagonal, bounds.max[i] - bounds.min[i]);
    }
    const double least = settings.target ? 0 : diagonal / 10;
    radius_ = ahead > least ? ahead : diagonal > 0 ? diagonal / 10 : 1;
    for (std::size_t i = 0; i < 3; ++i) target_[i] = m[12 + i] - m[8 + i] * radius_;
}

void Orbit::turn(double right, double down) {
    theta_ = std::remainder(theta_ - right * half_turn, 2 * half_turn);
    phi_ = std::clamp(phi_ - down * half_turn, 0.0, half_turn);
}

void Orbit::look(double right, double down) {
    fly({0, 0, 1});
    turn(right * yfov_ / half_turn, down * yfov_ / half_turn);
    fly({0, 0, -1});
}

void Orbit::pan(double right, double down) {
    const double height = 2 * std::tan(yfov_ / 2);
    fly({-right * height, down * height, 0});
}

void Orbit::zoom(double steps) {
    radius_ = std::clamp(radius_ * std::pow(6.0 / 7, steps), 1e-9, 1e12);
}

void Orbit::fly(const DVec3& step) {
    const DVec3 direction = to_world(step);
    for (std::size_t i = 0; i < 3; ++i) target_[i] += direction[i] * radius_;
}

void Orbit::store(Settings& settings) const {
    settings.orbit = {rounded(theta_ * degrees_per_radian, 100), rounded(phi_ * degrees_per_radian, 100),
                      rounded(radius_, radius_)};
    settings.target = {rounded(target_[0], radius_), rounded(target_[1], radius_), rounded(target_[2], radius_)};
    settings.fov = static_cast<float>(rounded(yfov_ * degrees_per_radian, 100));
    settings.camera.clear();
}

DVec3 Orbit::to_world(const DVec3& direction) const {
    const auto [right, up, back] = direction;
    const double outward = back * std::sin(phi_) - up * std::cos(phi_);
    return {right * std::cos(theta_) + outward * std::sin(theta_), back * std::cos(phi_) + up * std::sin(phi_),
            outward * std::cos(theta_) - right * std::sin(theta_)};
}

void frame_scene(Settings& settings, const Viewpoint& viewpoint) {
    const auto [theta, phi] = angles_of(viewpoint);
    settings.orbit = {rounded(theta * degrees_per_radian, 100), rounded(phi * degrees_per_radian, 100), fitted_radius};
    settings.target.reset();
    settings.camera.clear();
}

}  // namespace burnish::app
