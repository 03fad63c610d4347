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
    add(text<&S::size>("size",
                       "Width and height in pixels, or one number for a square. Each is from 1 to 16384, with at most "
                       "16384x8192 pixels in all",
                       "WxH"));
    add(choice<&S::quality>(
        "quality",
        "A preset for the effects: plain is the fastest, realtime adds bounced light, and still is path traced",
        {"plain", "realtime", "still"}));
    add(choice<&S::show>("show", "What to draw: the colour picture (beauty), a channel of data, or a debug view",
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
    add(text<&S::exposure>("exposure",
                           "Brightens the picture by EV stops, from -64 to 64. auto measures the light; default is 0, "
                           "unless the picture would be far too dark or too bright",
                           "EV|auto|default"));
    add(choice<&S::tonemap>("tonemap", "The tone-mapping curve, which fits bright light into the display's range",
                            {"neutral", "aces", "agx", "filmic", "reinhard", "none"}));

    group = "Environment";
    add(text<&S::env>("env",
                      "The light from all around: an HDR or EXR panorama, one colour, the built-in studio (the "
                      "default), a clear sky, soft boxes or none",
                      "FILE|R,G,B|studio|daylight|softbox|none"));
    add(number<&S::env_intensity>("env-intensity", "Multiplies the environment's brightness", "FACTOR", 0, 1e9));
    add(number<&S::env_rotation>("env-rotation", "Turns the environment about the vertical axis, +Y", "DEGREES", -1e6,
                                 1e6));
    add(text<&S::background, parse_background>(
        "background", "What shows behind the scene. A colour may also be white, black, or linear R,G,B from 0 to 1",
        "sky|transparent|#RRGGBB"));
    add(number<&S::background_blur>("background-blur", "Blurs the sky behind the scene, from 0 to 1", "AMOUNT", 0, 1));
    add(flag<&S::transparent_glass>(
        "transparent-glass",
        "Lets a coloured or transparent background show through glass. When off, the environment shows through it"));
    add(flag<&S::ground>("ground", "Adds an invisible floor that catches the scene's shadows"));

    group = "Camera and pose";
    add(text<&S::orbit, parse_orbit, format_orbit>(
        "orbit",
        "Places the camera THETA degrees around the scene and PHI degrees down from straight above, so 0,90 is the "
        "front. Without RADIUS, the distance, the scene fills the picture",
        "THETA,PHI[,RADIUS]"));
    add(text<&S::target>("target", "The point that the camera looks at; by default the scene's centre", "X,Y,Z"));
    add(number<&S::fov>("fov", "The vertical field of view; by default that of the scene's camera, or 45", "DEGREES",
                        0.01, 179));
    add(text<&S::camera>("camera", "Which of the scene's own cameras to look through; by default the first",
                         "NAME|INDEX"));
    add(number<&S::aperture>(
        "aperture", "Turns on depth of field, with this f-number on a full-frame camera. A lower number blurs more",
        "F_NUMBER", 0.001, 1000));
    add(number<&S::focus>(
        "focus",
        "With an aperture, the distance that is in focus; by default that of the surface in the picture's middle",
        "DISTANCE", 1e-9, 1e18));
    add(number<&S::time>("time",
                         "The moment of the animation to show. Without it, the model has the pose that its file stores",
                         "SECONDS", -1e9, 1e9));
    add(text<&S::animation>("animation", "Which animation plays, at the given time or in a video; by default the first",
                            "NAME|INDEX"));
    add(text<&S::variant>("variant", "Which of a glTF file's material variants to use", "NAME"));

    group = "Effects";
    add(choice<&S::aa>("aa", "Anti-aliasing within a frame; msaa is 4x", {"none", "fxaa", "msaa", "taa"}));
    add(number<&S::samples>("samples",
                            "Samples for each pixel; more take longer and give less noise. At the quality still, paths "
                            "are traced until the picture has converged, unless this is given",
                            "N", 1, 65536));
    add(flag<&S::ao>("ao", "Screen-space ambient occlusion"));
    add(number<&S::bloom>("bloom", "The share of light that spreads as a glow around bright areas, from 0 to 1",
                          "STRENGTH", 0, 1));
    add(flag<&S::specular_aa>("specular-aa",
                              "Widens highlights that are finer than a pixel, so that they do not sparkle"));
    add(flag<&S::reflections>("reflections", "Screen-space reflections"));
    add(flag<&S::indirect>("indirect",
                           "Bounced light, with traced mirrors and glass. It is approximate at the quality realtime, "
                           "and otherwise path traced"));
    add(flag<&S::denoise>("denoise", "Filters the noise out of a path-traced picture"));

    group = "Shadows";
    add(choice<&S::shadows>("shadows", "Which lights cast shadows; sun means directional lights only",
                            {"off", "sun", "all"}));
    add(choice<&S::shadow_edges>(
        "shadow-edges", "How shadows' edges look: sharp, evenly soft, or (contact) softer further from what casts them",
        {"hard", "filtered", "contact"}));
    add(flag<&S::env_shadows>("env-shadows", "Lets a sun in the environment cast shadows"));
    add(flag<&S::shadow_cache>("shadow-cache", "Reuses shadow maps from frame to frame while nothing in them changes"));

    group = "Geometry and speed";
    add(text<&S::tessellation>("tessellation",
                               "How finely displaced and curved surfaces are divided into triangles: by size on screen "
                               "(auto), by distance, or by a fixed factor of 1 to 256 pieces for each edge",
                               "auto|off|distance|FACTOR"));
    add(choice<&S::partitioning>(
        "partitioning",
        "How tessellation divides an edge: in whole steps, or gradually between odd or even numbers of pieces",
        {"integer", "fractional-odd", "fractional-even"}));
    add(number<&S::tessellation_edge>("tessellation-edge",
                                      "For auto tessellation: how long a triangle's edge should be on screen. The "
                                      "default follows the picture's height",
                                      "PIXELS", 0.25, 1000));
    add(number<&S::tessellation_near>(
        "tessellation-near",
        "For tessellation by distance: the factor is highest up to here; by default a quarter of the scene's radius",
        "DISTANCE", 0, 1e18));
    add(number<&S::tessellation_far>(
        "tessellation-far",
        "For tessellation by distance: the factor is lowest from here on; by default 4 times the scene's radius",
        "DISTANCE", 0, 1e18));
    add(number<&S::tessellation_most>(
        "tessellation-most", "For tessellation by distance: the factor at the near distance", "FACTOR", 1, 256));
    add(number<&S::tessellation_least>(
        "tessellation-least", "For tessellation by distance: the factor at the far distance", "FACTOR", 1, 256));
    add(number<&S::tessellation_cap>("tessellation-cap", "The upper limit of every tessellation factor", "FACTOR", 1,
                                     256));
    add(number<&S::triangle_budget>(
        "triangle-budget", "The most tessellated triangles in a frame. Tessellation gets coarser to stay within it",
        "N", 1, 4e9));
    add(flag<&S::smoothing>("smoothing", "Curves coarse meshes to follow their normals"));
    add(choice<&S::subdivision>(
        "subdivision", "Smooths meshes as Catmull-Clark subdivision surfaces; auto does so where the file asks for it",
        {"auto", "off", "on"}));
    add(number<&S::subdivision_levels>(
        "subdivision-levels",
        "How many times subdivision splits each face into four, from 1 to 12; by default as many as each mesh needs",
        "N", 1, 12));
    add(choice<&S::lod>("lod",
                        "Levels of detail, which draw distant meshes with fewer triangles; auto uses them for large "
                        "scenes at the quality realtime",
                        {"auto", "off", "on"}));
    add(number<&S::lod_error>("lod-error", "How far on screen a level of detail may differ from the full mesh",
                              "PIXELS", 0.01, 1000));
    add(choice<&S::raster>(
        "raster",
        "Whether the GPU's rasteriser, compute shaders or both draw the triangles; auto chooses by timing the GPU",
        {"auto", "hardware", "compute", "hybrid"}));
    add(flag<&S::culling>("culling", "Skips groups of triangles that cannot be seen"));
    add(flag<&S::vrs>("vrs", "Variable-rate shading: saves time by shading 2x2 pixels at once where contrast is low"));
    return table;
}

}  // namespace

std::span<const SettingInfo> setting_table() {
    static const std::vector<SettingInfo> table = make_setting_table();
    return table;
}

}  // namespace burnish
