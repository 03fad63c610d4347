// Every setting, once. To add one, give Settings a field and this table a row.
#include "scene/settings/setting_rows.h"

namespace burnish {
namespace {

std::vector<SettingInfo> make_setting_table() {
    using rows::choice, rows::flag, rows::number, rows::text;
    using S = Settings;
    std::vector<SettingInfo> table;
    std::string_view group;
    const auto add = [&](SettingInfo row) { table.emplace_back(std::move(row)).group = group; };

    group = "Picture";
    add(text<&S::size>("size", "Width and height in pixels, each from 1 to 16384; at most 16384x8192 pixels in all",
                       "WxH"));
    add(choice<&S::quality>("quality", "A preset, which other options override", {"plain", "realtime", "still"}));
    add(choice<&S::show>("show", "The picture itself, a channel of data, or a debug view",
                         {"beauty",
                          "depth",
                          "normal",
                          "albedo",
                          "id",
                          "alpha",
                          "metallic",
                          "roughness",
                          "occlusion",
                          "emissive",
                          "f0",
                          "uv",
                          "geometric-normal",
                          "tangent",
                          "mip-level",
                          "clearcoat",
                          "sheen",
                          "transmission",
                          "iridescence",
                          "anisotropy",
                          "no-normal-maps",
                          "diffuse",
                          "specular",
                          "light-count",
                          "cascades",
                          "shading-rate",
                          "motion",
                          "ao",
                          "split-sum",
                          "prefiltered",
                          "wireframe",
                          "factors",
                          "patches",
                          "barycentrics",
                          "density",
                          "material-id",
                          "instance-id",
                          "position",
                          "flow"}));
    add(text<&S::exposure>("exposure", "Multiplies radiance by 2^EV, from -64 to 64; by default 0 if that is usable",
                           "EV|auto|default"));
    add(choice<&S::tonemap>("tonemap", "The curve from radiance to the display",
                            {"neutral", "aces", "agx", "filmic", "reinhard", "none"}));

    group = "Environment";
    add(text<&S::env>("env", "Light from all around: an HDR or EXR panorama, one colour, a clear sky or soft boxes",
                      "FILE|R,G,B|daylight|softbox|none"));
    add(number<&S::env_intensity>("env-intensity", "Multiplies the environment's radiance", "FACTOR", 0, 1e9));
    add(number<&S::env_rotation>("env-rotation", "Turns the environment about +Y", "DEGREES", -1e6, 1e6));
    add(text<&S::background>("background", "What shows behind the scene", "sky|transparent|#RRGGBB"));
    add(number<&S::background_blur>("background-blur", "Softens the sky behind the scene", "AMOUNT", 0, 1));
    add(flag<&S::transparent_glass>("transparent-glass", "Glass shows the background, and not the sky that it hides"));
    add(flag<&S::ground>("ground", "A plane under the scene that shows only its shadows"));

    group = "Camera and pose";
    add(text<&S::orbit, parse_orbit, format_orbit>(
        "orbit",
        "Degrees about +Y from +Z, degrees down from +Y, and a distance of 0 or more; without it the scene fits",
        "THETA,PHI[,RADIUS]"));
    add(text<&S::target>("target", "The point that the camera orbits", "X,Y,Z"));
    add(number<&S::fov>("fov", "The vertical field of view", "DEGREES", 0.01, 179));
    add(text<&S::camera>("camera", "One of the scene's cameras", "NAME|INDEX"));
    add(number<&S::aperture>("aperture", "Depth of field, as of a full-frame camera; without it, all is sharp",
                             "F_NUMBER", 0.001, 1000));
    add(number<&S::focus>("focus", "The distance that is sharp; by default, that of the picture's middle", "DISTANCE",
                          1e-9, 1e18));
    add(number<&S::time>("time", "The moment of the animation; without it, the stored pose", "SECONDS", -1e9, 1e9));
    add(text<&S::animation>("animation", "The animation that the time refers to", "NAME|INDEX"));
    add(text<&S::variant>("variant", "One of the scene's material variants", "NAME"));

    group = "Effects";
    add(choice<&S::aa>("aa", "Anti-aliasing within a frame; msaa is 4x", {"none", "fxaa", "msaa", "taa"}));
    add(number<&S::samples>("samples", "Paths for each pixel, or jittered frames to average", "N", 1, 65536));
    add(flag<&S::ao>("ao", "Screen-space ambient occlusion"));
    add(number<&S::bloom>("bloom", "The share of light that spreads as a glow", "STRENGTH", 0, 1));
    add(flag<&S::specular_aa>("specular-aa", "Widens highlights that are finer than a pixel"));
    add(flag<&S::reflections>("reflections", "Screen-space reflections"));
    add(flag<&S::indirect>("indirect",
                           "Bounced light, mirrors and glass: path traced, or in real time at that quality"));
    add(flag<&S::denoise>("denoise", "Filters the noise out of traced paths"));

    group = "Shadows";
    add(choice<&S::shadows>("shadows", "The lights that cast them; sun means directional ones", {"off", "sun", "all"}));
    add(choice<&S::shadow_edges>("shadow-edges", "contact softens with the distance from the caster",
                                 {"hard", "filtered", "contact"}));
    add(flag<&S::env_shadows>("env-shadows", "The environment's sun casts a shadow"));
    add(flag<&S::shadow_cache>("shadow-cache", "Keeps shadow maps while nothing in them changes"));

    group = "Geometry and speed";
    add(text<&S::tessellation>("tessellation", "How finely displaced and curved surfaces are cut; a factor is 1 to 256",
                               "auto|off|distance|FACTOR"));
    add(choice<&S::partitioning>("partitioning", "How the tessellator divides an edge",
                                 {"integer", "fractional-odd", "fractional-even"}));
    add(number<&S::tessellation_edge>("tessellation-edge", "The length on screen that a triangle's edge aims for",
                                      "PIXELS", 0.25, 1000));
    add(number<&S::tessellation_near>("tessellation-near", "By distance: up to here the factor is at its most",
                                      "DISTANCE", 0, 1e18));
    add(number<&S::tessellation_far>("tessellation-far", "By distance: from here the factor is at its least",
                                     "DISTANCE", 0, 1e18));
    add(number<&S::tessellation_most>("tessellation-most", "By distance: the factor close by", "FACTOR", 1, 256));
    add(number<&S::tessellation_least>("tessellation-least", "By distance: the factor far away", "FACTOR", 1, 256));
    add(number<&S::tessellation_cap>("tessellation-cap", "No factor is greater", "FACTOR", 1, 256));
    add(number<&S::triangle_budget>(
        "triangle-budget", "All factors shrink to keep a frame's tessellated triangles within this", "N", 1, 4e9));
    add(flag<&S::smoothing>("smoothing", "Curves coarse meshes to follow their normals"));
    add(choice<&S::subdivision>("subdivision", "Catmull-Clark surfaces; auto does what the file asks for",
                                {"auto", "off", "on"}));
    add(number<&S::subdivision_levels>("subdivision-levels", "How often faces are quartered; by default as each needs",
                                       "N", 1, 12));
    add(choice<&S::lod>("lod", "Levels of detail; auto uses them for large scenes at realtime", {"auto", "off", "on"}));
    add(number<&S::lod_error>("lod-error", "How far a level of detail may be from the mesh", "PIXELS", 0.01, 1000));
    add(choice<&S::raster>("raster", "What draws triangles; auto measures the adapter",
                           {"auto", "hardware", "compute", "hybrid"}));
    add(flag<&S::culling>("culling", "Skips clusters that cannot be seen"));
    add(flag<&S::vrs>("vrs", "Shades 2x2 pixels at once where contrast is low"));
    return table;
}

}  // namespace

std::span<const SettingInfo> setting_table() {
    static const std::vector<SettingInfo> table = make_setting_table();
    return table;
}

}  // namespace burnish
