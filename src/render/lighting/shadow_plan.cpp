#include "render/lighting/shadow_plan.h"

#include <burnish/error.h>

#include <algorithm>
#include <cmath>

#include "render/core/view_tiles.h"
#include "render/lighting/cascades.h"

namespace burnish::render {
namespace {

/// Smaller maps are blurred by their texels more than by their light's size.
constexpr std::uint32_t smallest_soft_map = 128;
/// The atlas holds this many of the finest maps, unless the smallest ones need more.
constexpr std::uint64_t usual_atlas_maps = 8;
constexpr std::uint64_t most_atlas_texels = std::uint64_t{8192} * 8192;
/// In radians from its axis. A cone that is wider is better served by a cube.
constexpr double widest_single_map = 1.0;

/// A light that has a position, unlike a directional one, and needs shadow maps.
struct LocalLight {
    std::uint32_t index = 0;
    ShadowView view;  ///< Without border or size. A cube turns it to each face.
    std::uint32_t faces = 1;
    double wanted_size = 0;
};

bool camera_sees(const Frame& frame, const glm::dvec3& center, double radius) {
    const glm::dmat4 rows = glm::transpose(glm::dmat4(frame.constants.steady_clip_from_world));
    const glm::dvec2 with_jitter = 1.0 + 2.0 / glm::dvec2(frame.constants.size);
    for (int side = 0; side < 4; ++side) {
        const glm::dvec4 plane = rows[3] * with_jitter[side / 2] + rows[side / 2] * (side % 2 == 0 ? 1.0 : -1.0);
        if (glm::dot(plane, glm::dvec4(center, 1)) < -radius * glm::length(glm::dvec3(plane))) return false;
    }
    return true;
}

/// How many pixels a sphere's diameter covers, up to the picture's longer side.
double pixels_across(const Frame& frame, const glm::dvec3& center, double radius) {
    const glm::dvec3 eye = glm::dvec3(to_glm(frame.viewpoint.world_from_view)[3]) - frame.origin;
    const double distance = frame.constants.orthographic != 0 ? 1 : std::max(glm::distance(eye, center), radius);
    return std::min<double>(2 * radius / (distance * frame.constants.pixel_angle),
                            std::max(frame.constants.size.x, frame.constants.size.y));
}

std::optional<LocalLight> plan_local_light(const Frame& frame, const PlacedLight& light, std::uint32_t index) {
    const Box& bounds = frame.bounds;
    const double range = light.range > 0 ? light.reach() : std::numeric_limits<double>::infinity();
    if (glm::distance(light.position, glm::clamp(light.position, bounds.min, bounds.max)) >= range ||
        !camera_sees(frame, light.position, range)) {
        return std::nullopt;
    }
    const double to_center = glm::distance(light.position, bounds.center());
    LocalLight local{index,
                     {.origin = light.position, .length = std::min(range, 1.01 * (to_center + bounds.radius()))}};

    // One map is enough for a narrow cone, or for a scene that looks small from the light.
    const double scene_angle = to_center > bounds.radius() ? std::asin(bounds.radius() / to_center) : 4;
    const double cone_angle = light.type == LightType::spot ? std::max(light.outer_cone, 1e-4) : 4;
    if (std::min(scene_angle, cone_angle) > widest_single_map) {
        local.faces = hlsl::CUBE_FACES;
    } else {
        local.view.forward =
            cone_angle < scene_angle ? light.direction : (bounds.center() - light.position) / to_center;
        local.view.half_width = std::tan(std::min(scene_angle, cone_angle));
    }
    local.wanted_size = range < bounds.radius() ? pixels_across(frame, light.position, range)
                                                : pixels_across(frame, bounds.center(), bounds.radius());
    return local;
}

/// The size of a light's maps follows the size on the screen of what it lights and, less so, its relative strength.
std::vector<LocalLight> plan_local_lights(const Frame& frame, const std::vector<PlacedLight>& lights) {
    std::vector<LocalLight> locals;
    float strongest = 0;
    const auto strength = [&](std::uint32_t index) { return glm::dot(lights[index].intensity, glm::vec3(1.0F / 3)); };
    for (std::uint32_t index = 0; index < lights.size(); ++index) {
        if (lights[index].type == LightType::directional || !lights[index].casts_shadow) continue;
        if (const std::optional<LocalLight> local = plan_local_light(frame, lights[index], index)) {
            locals.push_back(*local);
            strongest = std::max(strongest, strength(index));
        }
    }
    const double longer_side = std::max(frame.constants.size.x, frame.constants.size.y);
    for (LocalLight& local : locals) {
        const double share = std::fmax(std::pow(strength(local.index) / strongest, 0.25), 0.25);
        local.wanted_size *= share * finest_map_size(frame.settings.size) / longer_side;
    }
    return locals;
}

/// The nearest power of two.
std::uint32_t map_size(double wanted) {
    return std::bit_floor(std::max(static_cast<std::uint32_t>(wanted * 1.4), hlsl::SMALLEST_MAP));
}

/// Gives the maps their sizes, all scaled down alike until they fit or can shrink no more. Returns their texels.
std::uint64_t fit_local_lights(std::vector<LocalLight>& locals, std::uint64_t budget) {
    for (double scale = 1;; scale *= 0.8) {
        std::uint64_t texels = 0;
        std::uint32_t largest = 0;
        for (LocalLight& local : locals) {
            local.view.size = map_size(local.wanted_size * scale);
            texels += std::uint64_t{local.faces} * local.view.size * local.view.size;
            largest = std::max(largest, local.view.size);
        }
        if (texels <= budget || largest <= hlsl::SMALLEST_MAP) return texels;
    }
}

void add_local_light_maps(const LocalLight& local, double source_radius, std::vector<PlannedMap>& maps) {
    ShadowView view = local.view;
    view.half_width *= border_factor(view.size);
    // A filter's outer texels may meet a slanting wall only beyond the range, and the more so the larger they are.
    view.length *= 1 + static_cast<double>(hlsl::SMALLEST_MAP) / view.size;
    for (std::uint32_t face = 0; face < local.faces; ++face) {
        if (local.faces == hlsl::CUBE_FACES)
            view.forward = glm::dmat3(face % 2 == 0 ? 1 : -1)[static_cast<int>(face / 2)];
        maps.push_back({local.index, face, view, view.size >= smallest_soft_map ? source_radius : 0});
    }
}

/// Sorted by light and part.
std::vector<PlannedMap> plan_view(const Frame& frame, const SceneLights& lights,
                                  const std::optional<PlacedLight>& sun) {
    if (!(frame.bounds.radius() > 0)) return {};
    const std::vector<PlacedLight>& all = lights.all();
    std::vector<std::uint32_t> suns(lights.shadowed_suns().begin(), lights.shadowed_suns().end());
    if (sun) suns.push_back(static_cast<std::uint32_t>(all.size()));
    std::vector<LocalLight> locals;
    if (frame.settings.shadows == Shadows::all) locals = plan_local_lights(frame, all);

    // Cascades leave half the budget to any local lights.
    std::uint32_t size = finest_map_size(frame.settings.size);
    const std::uint64_t budget = usual_atlas_maps * size * size;
    while (size > hlsl::SMALLEST_MAP &&
           suns.size() * most_cascades * size * size > (locals.empty() ? budget : budget / 2))
        size /= 2;

    std::vector<PlannedMap> maps;
    for (const std::uint32_t index : suns) {
        const PlacedLight& light = index == all.size() && sun ? *sun : all[index];
        std::uint32_t cascade = 0;
        for (const ShadowView& view : fit_cascades(frame, light.direction, size))
            maps.push_back({index, cascade++, view, light.angular_radius});
    }
    const std::uint64_t cascade_texels = texels_in(maps);
    if (cascade_texels + fit_local_lights(locals, budget - std::min(cascade_texels, budget)) > most_atlas_texels) {
        throw Error(Error::Kind::input, std::to_string(suns.size() + locals.size()) +
                                            " lights in view cast shadows, and there is room for about 43,000: "
                                            "set shadows to sun or off");
    }
    for (const LocalLight& local : locals) add_local_light_maps(local, all[local.index].angular_radius, maps);
    std::ranges::stable_sort(maps, {}, &PlannedMap::light);
    return maps;
}

struct SameMap {
    bool operator()(const PlannedMap& a, const PlannedMap& b) const {
        return a.light == b.light && a.part == b.part && a.pose == b.pose && a.view == b.view;
    }
};

struct MapHash {
    std::size_t operator()(const PlannedMap& map) const {
        const glm::dvec3& at = map.view.origin;
        return std::hash<double>()(at.x + 3 * at.y + 7 * at.z + map.view.half_width) + std::size_t{map.pose} * 8191 +
               map.part;
    }
};

}  // namespace

std::uint64_t texels_in(const std::vector<PlannedMap>& maps) {
    std::uint64_t texels = 0;
    for (const PlannedMap& map : maps) texels += std::uint64_t{map.view.size} * map.view.size;
    return texels;
}

std::uint32_t finest_map_size(Size picture) {
    return std::clamp(std::bit_ceil(std::max(picture.width, picture.height) * 3 / 2), 256U, 2048U);
}

ShadowPlan plan_shadows(const Frame& frame, const SceneLights& lights, const std::optional<PlacedLight>& sun,
                        std::uint64_t most_texels) {
    if (frame.settings.shadows == Shadows::off || (lights.all().empty() && !sun)) return {.views = frame.views};
    std::vector<std::vector<PlannedMap>> own(frame.views);
    for_each_view(own.size(), [&](std::size_t view) { own[view] = plan_view(frame.view(view), lights, sun); });

    ShadowPlan plan;
    std::unordered_map<PlannedMap, std::uint32_t, MapHash, SameMap> known;
    std::uint64_t texels = 0;
    for (; plan.views < frame.views; ++plan.views) {
        if (plan.views > 0 && texels + texels_in(own[plan.views]) > most_texels) break;
        for (PlannedMap& map : own[plan.views]) {
            map.first_view = plan.views;
            map.pose = frame.tiles != nullptr ? (*frame.tiles)[plan.views].pose : 0;
            const auto [found, is_new] = known.try_emplace(map, static_cast<std::uint32_t>(plan.maps.size()));
            plan.uses.push_back({plan.views, found->second});
            if (!is_new) continue;
            plan.maps.push_back(map);
            texels += std::uint64_t{map.view.size} * map.view.size;
        }
    }
    return plan;
}

}  // namespace burnish::render
