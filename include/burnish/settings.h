#pragma once

#include <burnish/camera.h>

#include <cstdint>
#include <optional>
#include <string>

namespace burnish {

enum class Quality : std::uint8_t { plain, realtime, still };
enum class ToneMap : std::uint8_t { neutral, aces, agx, filmic, reinhard, none };
enum class AntiAliasing : std::uint8_t { none, fxaa, msaa, taa };
enum class Shadows : std::uint8_t { off, sun, all };
enum class ShadowEdges : std::uint8_t { hard, filtered, contact };
enum class Raster : std::uint8_t { automatic, hardware, compute, hybrid };
enum class TessellationMode : std::uint8_t { automatic, off, fixed, distance };
enum class Partitioning : std::uint8_t { integer, fractional_odd, fractional_even };
enum class Subdivision : std::uint8_t { automatic, off, on };
enum class Lod : std::uint8_t { automatic, off, on };

/// What a picture shows. The order is that of the SHOW_ constants of the shaders.
enum class Show : std::uint8_t {
    beauty,
    depth,
    normal,
    albedo,
    id,
    alpha,
    metallic,
    roughness,
    occlusion,
    emissive,
    f0,
    uv,
    geometric_normal,
    tangent,
    mip_level,
    clearcoat,
    sheen,
    transmission,
    iridescence,
    anisotropy,
    no_normal_maps,
    diffuse,
    specular,
    light_count,
    cascades,
    shading_rate,
    motion,
    ao,
    split_sum,
    prefiltered,
    wireframe,
    factors,
    patches,
    barycentrics,
    density,
    material_id,
    instance_id,
    position,
    flow,
};

/// Whether a view holds radiance. The others hold values that are ready for the display.
constexpr bool shows_radiance(Show show) {
    return show == Show::beauty || show == Show::no_normal_maps || show == Show::diffuse || show == Show::specular;
}

/// The most pixels along either side of a picture: Direct3D 12's limit for a texture.
inline constexpr std::uint32_t max_picture_side = 16384;

/// As the radius of Settings::orbit: the distance at which the scene spans 90% of the picture's tighter side.
inline constexpr double fitted_radius = -1;
/// How a scene without a camera is seen.
inline constexpr DVec3 default_orbit{30, 70, fitted_radius};

struct Background {
    enum class Kind : std::uint8_t { sky, transparent, color };
    Kind kind = Kind::sky;
    Vec3 color{0, 0, 0};  ///< sRGB, 0 to 1. It appears as given, whatever the exposure and the tone map.
    bool operator==(const Background&) const = default;
};

/// By default it is 0, unless the light on the visible surfaces would leave the picture too dark or too bright to use.
/// Renderer::exposure tells what was chosen.
struct Exposure {
    float ev = 0;            ///< Radiance is multiplied by 2^ev.
    bool automatic = false;  ///< Always follows that light. `ev` is added to the result.
    bool keep_zero = false;  ///< An `ev` of 0 is meant, and is not the default.

    /// One that the light does not change.
    static constexpr Exposure fixed(float ev) { return {ev, false, ev == 0}; }
    [[nodiscard]] constexpr bool is_default() const { return ev == 0 && !automatic && !keep_zero; }
    bool operator==(const Exposure&) const = default;
};

struct Tessellation {
    TessellationMode mode = TessellationMode::automatic;
    float factor = 8;  ///< For TessellationMode::fixed.
    bool operator==(const Tessellation&) const = default;
};

/// Everything that decides a picture, apart from the scene. A field has the name of its command-line option.
/// An empty optional follows `quality`, or the scene.
struct Settings {
    Size size;
    Quality quality = Quality::still;
    Show show = Show::beauty;

    std::string env;  ///< A file, "R,G,B" or "none". Empty: the environment last set, at first the built-in one.
    float env_intensity = 1;
    float env_rotation = 0;  ///< Degrees about +Y.
    Background background;
    float background_blur = 0;      ///< From 0 to 1. It softens only the sky that the camera sees directly.
    bool transparent_glass = true;  ///< Glass shows the background. Or else it shows the sky, even if that is hidden.
    bool ground = false;            ///< A plane under the scene that shows only the shadows that fall on it.

    std::optional<DVec3> orbit;  ///< Theta and phi in degrees, and the radius.
    std::optional<DVec3> target;
    std::optional<float> fov;            ///< Vertical, in degrees.
    std::string camera;                  ///< A name or an index.
    std::optional<Viewpoint> viewpoint;  ///< A camera as a value, which replaces the four above. It has no option.
    std::optional<float> aperture;       ///< The f-number of a thin lens over a sensor 24 mm high. Empty: a pinhole.
    std::optional<float> focus;  ///< The distance along the view axis that is sharp. Empty: what is in the middle.
    std::optional<double> time;
    std::string animation;
    std::string variant;

    Exposure exposure;
    ToneMap tonemap = ToneMap::neutral;
    std::optional<AntiAliasing> aa;
    std::optional<std::uint32_t> samples;  ///< Jittered frames to average.
    std::optional<bool> ao;
    std::optional<float> bloom;
    std::optional<bool> specular_aa;
    std::optional<bool> reflections;  ///< Screen-space reflections.
    std::optional<bool> env_shadows;  ///< The environment's sun casts a shadow.
    std::optional<bool> indirect;     ///< Paths are traced, so light bounces and every light is blocked exactly.
    std::optional<bool> denoise;      ///< Filters the noise out of a path-traced picture.
    bool vrs = false;                 ///< Shade 2x2 pixels at once where contrast is low.

    Shadows shadows = Shadows::all;
    std::optional<ShadowEdges> shadow_edges;
    bool shadow_cache = true;

    Tessellation tessellation;
    Partitioning partitioning = Partitioning::fractional_odd;
    std::optional<float> tessellation_edge;  ///< The pixels that an edge aims for. Empty: a share of the height.
    std::optional<float> tessellation_near;  ///< For TessellationMode::distance. Empty: from the scene's size.
    std::optional<float> tessellation_far;
    float tessellation_most = 32;  ///< The factor at `tessellation_near`.
    float tessellation_least = 1;  ///< And at `tessellation_far`.
    float tessellation_cap = 64;
    std::uint32_t triangle_budget = 8'000'000;  ///< The most that the tessellator makes in a frame.
    bool smoothing = false;                     ///< Curves every mesh to follow its normals.

    Subdivision subdivision = Subdivision::automatic;
    std::optional<std::uint32_t> subdivision_levels;  ///< Empty: as many as each mesh and its displacement need.
    Lod lod = Lod::automatic;
    float lod_error = 1;  ///< In pixels.

    Raster raster = Raster::automatic;
    bool culling = true;

    bool operator==(const Settings&) const = default;
};

/// `settings` with each optional that follows `quality` filled in.
Settings with_preset(Settings settings);

}  // namespace burnish
