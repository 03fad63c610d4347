#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "io/scene_file/scene_file.h"
#include "scene/math.h"

namespace burnish::io {
namespace {

Intrinsics read_intrinsics(Json json) {
    check_keys(json, {"fx", "fy", "cx", "cy", "width", "height"});
    for (const char* key : {"fx", "width", "height"}) {
        if (!json[key]) json.reject(fmt::format("needs \"{}\"", key));
    }
    const auto positive = [&](const char* key, double usual) {
        const double value = json[key] ? json[key].number() : usual;
        if (!(value > 0 && value < 1e9)) json[key].reject("should be more than 0");
        return value;
    };
    const auto side = [&](const char* key) {
        const double pixels = positive(key, 0);
        if (pixels != std::floor(pixels)) json[key].reject("should be a whole number of pixels");
        return static_cast<std::uint32_t>(pixels);
    };
    const Size size{side("width"), side("height")};
    const double fx = positive("fx", 0);
    return {fx, positive("fy", fx), json["cx"] ? json["cx"].number() : size.width / 2.0,
            json["cy"] ? json["cy"].number() : size.height / 2.0, size};
}

}  // namespace

Node read_aimed_node(Json json, std::string name, const DVec3& usual_direction) {
    DVec3 position{};
    DVec3 direction = usual_direction;
    DVec3 up{0, 1, 0};
    json["position"].read(position);
    json["direction"].read(direction);
    json["up"].read(up);
    if (json["target"]) {
        if (json["direction"]) json.reject("has both a \"direction\" and a \"target\"; remove one");
        json["target"].read(direction);
        direction = to_array(to_glm(direction) - to_glm(position));
    }
    if (glm::length(to_glm(direction)) == 0)
        json.reject("points nowhere: its direction is zero, or its target is its position");

    DMat4 matrix = look_at({0, 0, 0}, direction, up);
    std::ranges::copy(position, matrix.begin() + 12);
    return {.name = std::move(name), .transform = {.matrix = matrix}};
}

Camera read_lens(Json json) {
    check_keys(json, {"name", "position", "target", "direction", "up", "matrix", "fov", "orthographic_height",
                      "intrinsics", "orthographic", "near", "far"});
    const float fov = json["fov"].number(45);
    if (fov <= 0 || fov >= 180) json["fov"].reject("should be between 0 and 180 degrees");
    const Json height = json["orthographic_height"];
    if (height && height.number() <= 0) height.reject("should be more than 0");
    const Json intrinsics = json["intrinsics"];
    if (intrinsics && (json["fov"] || height))
        intrinsics.reject("replaces fov and orthographic_height; remove it or them");
    if (json["orthographic"] && !intrinsics)
        json["orthographic"].reject("goes with intrinsics; or else give orthographic_height");
    return {.name = json["name"].text("camera"),
            .orthographic = height || json["orthographic"].boolean(false),
            .yfov = glm::radians(fov),
            .ymag = height.number(2) / 2,
            .znear = json["near"].number(0),
            .zfar = json["far"].number(0),
            .intrinsics = intrinsics ? std::optional(read_intrinsics(intrinsics)) : std::nullopt};
}

Node read_camera_node(Json json, const std::string& name) {
    if (!json["matrix"]) return read_aimed_node(json, name, {0, 0, -1});
    if (json["position"] || json["target"] || json["direction"] || json["up"])
        json["matrix"].reject("replaces position, target, direction and up; remove it or them");
    Node node{.name = name};
    json["matrix"].read(node.transform.matrix.emplace());
    return node;
}

}  // namespace burnish::io
