// The public functions for pictures and environments.
#include <burnish/files.h>

#include <algorithm>

#include "io/baked.h"
#include "io/images/codecs.h"
#include "io/images/texels.h"
#include "io/readers.h"
#include "scene/builtin/builtin.h"
#include "scene/settings/setting_text.h"

namespace burnish {
namespace {

Image radiance_from(Image image) {
    if (image.layers != 1) io::fail("this is a cube map; an environment is a panorama by longitude and latitude");
    const bool srgb = !is_floating_point(image.format);
    if (std::max(image.width, image.height) > io::limits::texture_side) {
        image = shrunk(image, io::limits::texture_side, srgb, parallel_for);
    }
    if (image.format == PixelFormat::rgba32f && image.mips == 1) return image;
    io::limits::image_bytes.check(image_bytes(PixelFormat::rgba32f, image.width, image.height));
    return image_from_rows(image.width, image.height, PixelFormat::rgba32f, parallel_for,
                           [&](std::uint32_t y, auto row) {
                               read_row(image, y, row);
                               for (glm::vec4& texel : row) {
                                   for (int c = 0; srgb && c < 3; ++c) texel[c] = linear_from_srgb(texel[c]);
                                   texel.a = 1;
                               }
                           });
}

Environment read_environment(io::ByteView file) {
    Environment environment =
        io::is_baked(file) ? io::read_baked_environment(file) : Environment{.radiance = io::open_image(file).decode()};
    environment.radiance = radiance_from(std::move(environment.radiance));
    return environment;
}

Environment read_environment_file(const io::Path& path) {
    if (std::error_code error; !path.has_extension() && !exists(path, error) && !error)
        io::fail("there is no such file; env also takes studio, daylight, softbox, none or a colour as R,G,B");
    return read_environment(io::read_file(path));
}

bool names_the_studio(std::string_view env) {
    std::error_code missing;
    return env.empty() || (env == studio_name && !std::filesystem::is_regular_file(studio_name, missing));
}

}  // namespace

io::Bytes io::encode_image(const Image& image, const Path& name) {
    using enum PixelFormat;
    const std::string extension = io::extension_of(name);
    if (extension == ".dds") return io::encode_dds(image);

    const PixelFormat format = image.format;
    if (holds_linear(name) != is_floating_point(format)) {
        throw Error(Error::Kind::usage, ".exr and .npy take floating-point pictures, and .png and .jpg take others");
    }
    if (extension == ".png" && !is_block_compressed(format)) return io::encode_png(image);
    if (!holds_linear(name))
        return format == rgba8 ? io::encode_jpeg(image) : io::encode_jpeg(io::converted(image, rgba8));
    const auto encode = extension == ".exr" ? io::encode_exr : io::encode_npy;
    return format == rgba16f || format == bc6h ? encode(io::converted(image, rgba32f)) : encode(image);
}

std::optional<Vec3> io::uniform_radiance(std::string_view env) {
    DVec3 color{};
    if (env != "none" && !parse_text(env, color)) return std::nullopt;
    if (std::ranges::min(color) < 0 || std::ranges::max(color) > 1e18) {
        throw Error(Error::Kind::usage, "env " + quote(env) + ": radiance must be from 0 to 1e18");
    }
    return to_array(glm::vec3(to_glm(color)));
}

Image load_image(const std::filesystem::path& path) {
    return io::within(io::utf8(path), [&] {
        Image image = io::open_image(io::read_file(path)).decode();
        image.name = io::utf8(path.filename());
        return image;
    });
}

bool names_environment_file(std::string_view env) {
    return !names_the_studio(env) && env != "daylight" && env != soft_box_name && !io::uniform_radiance(env);
}

Environment load_environment(const std::string& source) {
    Environment environment;
    if (names_the_studio(source)) {
        environment = builtin_environment();
    } else if (source == "daylight") {
        environment = daylight_environment();
    } else if (source == soft_box_name) {
        environment = soft_box_environment();
    } else if (const std::optional<Vec3> color = io::uniform_radiance(source)) {
        environment = uniform_environment(*color);
    } else {
        environment = io::within(source, [&] { return read_environment_file(io::path_from_utf8(source)); });
    }
    environment.source = source;
    return environment;
}

bool holds_linear(const std::filesystem::path& path) {
    const std::string extension = io::extension_of(path);
    if (extension == ".exr" || extension == ".npy") return true;
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") return false;
    throw Error(Error::Kind::usage, io::quote(io::utf8(path)) + " should end in .png, .jpg, .exr or .npy");
}

void save_image(const Image& image, const std::filesystem::path& path) {
    io::within(io::utf8(path), [&] {
        io::check_layout(image);
        io::write_file(path, io::encode_image(image, path));
    });
}

void save_text(std::string_view text, const std::filesystem::path& path) {
    io::within(io::utf8(path), [&] { io::write_file(path, io::text_bytes(text)); });
}

}  // namespace burnish
