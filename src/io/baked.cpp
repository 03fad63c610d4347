// A signature, a 32-bit version and kind, and then the scene, the environment or both, as messages of serialize.h.
// Their fields have tags, so a structure that gains one needs no new version.
#include "io/baked.h"

#include <burnish/serialize.h>

#include <algorithm>

#include "io/baked_version1.h"
#include "io/images/texels.h"
#include "io/shader_files.h"
#include "mesh/detail_levels.h"
#include "mesh/parallel.h"
#include "mesh/preparation.h"

namespace burnish::io {
namespace {

/// As in PNG's, the line ends show a transfer that took the file for text.
constexpr std::string_view baked_signature =
    "\x89"
    "BURNISH\r\n\x1A\n";

constexpr std::uint32_t baked_version = 2;

enum class BakedKind : std::uint32_t { model, environment, model_and_environment };

struct BakedFile {
    explicit BakedFile(ByteView bytes)
        : body(bytes.subspan(baked_signature.size())),
          version(body.read<std::uint32_t>()),
          kind(body.read<BakedKind>()) {
        if (version == 0 || version > baked_version) {
            fail("it was baked in format {}, and this program reads formats 1 to {}; use a later Burnish", version,
                 baked_version);
        }
        if (kind > (version == 1 ? BakedKind::environment : BakedKind::model_and_environment))
            fail("the file is broken");
    }

    ByteView next_message() {
        return body.take(sizeof(std::uint64_t) +
                         std::min<std::uint64_t>(ByteReader(body).read<std::uint64_t>(), body.rest().size()));
    }

    template <class T>
    Deserialized read(T& value) {
        ByteReader message(next_message());
        const auto copy = [&](std::span<std::uint8_t> to) { std::ranges::copy(message.take(to.size()), to.begin()); };
        return deserialize(value, copy, message.rest().size());
    }

    ByteReader body;
    std::uint32_t version;
    BakedKind kind;
};

template <class... Messages>
void write_baked(const Path& path, BakedKind kind, const Messages&... messages) {
    Bytes file;
    for (const ByteView part : {text_bytes(baked_signature), bytes_of(baked_version), bytes_of(kind)})
        append(file, part);
    const std::uint64_t size = (file.size() + ... + serialized_size(messages));
    limits::file_bytes.check(size);
    file.reserve(size);
    (serialize(messages, [&](ByteView bytes) { append(file, bytes); }), ...);
    write_file(path, file);
}

/// Other programs would choke on a baked file under one of their names, and a slip could replace the original.
void check_baked_name(const Path& path) {
    const std::string extension = extension_of(path);
    for (const char* taken :
         {".gltf", ".glb", ".obj", ".fbx", ".ply", ".stl", ".json", ".hdr", ".exr", ".dds", ".png"}) {
        if (extension != taken) continue;
        throw Error(Error::Kind::usage, "a baked file is not in this format; end its name in .burnish");
    }
}

void check_images(const Environment& environment) {
    check_layout(environment.radiance);
    std::ranges::for_each(environment.filtered, check_layout);
}

/// Its source is left out: it is a path on this computer, and a reader's source is the baked file itself.
Environment ready_to_bake(Environment environment) {
    check_images(environment);
    environment.source.clear();
    return environment;
}

/// Takes the paths of environments out of the settings. Returns the one that was in force, if any.
std::string take_environment_path(Scene& scene) {
    std::string env;
    for (const auto& [name, value] : scene.settings) {
        if (name == "env") env = value;
    }
    std::erase_if(scene.settings,
                  [](const auto& setting) { return setting.first == "env" && names_environment_file(setting.second); });
    return names_environment_file(env) ? env : "";
}

/// A renderer makes the levels of smaller scenes in a moment, if it ever needs them.
constexpr std::size_t triangles_worth_baked_levels = 1U << 16;

void add_detail_levels(Scene& scene) {
    std::size_t triangles = 0;
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives)
            triangles += can_have_levels(primitive) ? primitive.indices.size() / 3 : 0;
    }
    if (triangles < triangles_worth_baked_levels) return;
    // Loading does the same, and must then change nothing.
    prepare_meshes(scene.meshes, scene.materials, {.renumber = true});
    parallel_for(scene.meshes.size(), [&](std::size_t index) {
        std::vector<DetailLevels> made = make_missing_levels(scene.meshes[index]);
        for (std::size_t i = 0; i < made.size(); ++i) {
            if (!made[i].errors.empty()) scene.meshes[index].primitives[i].detail = std::move(made[i]);
        }
    });
}

/// No path in a baked file may lead to a file on the computer that opens it.
void seal_shaders(Scene& scene) {
    for_each_shader(scene, [](auto& owner) {
        if (!carries_shader(owner)) fail("it does not hold its shader {}", quote(owner.shader));
        make_names_relative(owner.shader_sources);
        owner.shader = owner.shader_sources.front().name;
    });
}

}  // namespace

bool is_baked(ByteView file) {
    return as_text(file).starts_with(baked_signature);
}

Scene read_baked_model(ByteView bytes, const Path& path, Load& load) {
    BakedFile file(bytes);
    if (file.kind == BakedKind::environment) fail("this is a baked environment; give it to --env");
    Scene scene;
    if (file.version == 1) {
        scene = read_version1_scene(file.body.rest());
    } else if (file.read(scene).skipped_fields) {
        load.warn("a later version of Burnish baked it, and what this version does not know is left out");
    }
    load.claim_whole(scene);
    std::ranges::for_each(scene.images, check_layout);
    // A path from the computer that baked it could lead anywhere on this one.
    if (const std::string env = take_environment_path(scene); !env.empty()) {
        load.warn(fmt::format("it does not hold its environment {}; give that to --env", quote(env)));
    }
    if (file.kind == BakedKind::model_and_environment) {
        file.next_message();  // It must be whole.
        scene.settings.emplace_back("env", utf8(std::filesystem::absolute(path)));
    }
    seal_shaders(scene);
    validate(scene);
    return scene;
}

Environment read_baked_environment(ByteView bytes) {
    BakedFile file(bytes);
    if (file.kind == BakedKind::model) fail("this is a baked model, not an environment");
    if (file.kind == BakedKind::model_and_environment) file.next_message();
    Environment environment;
    if (file.version == 1) {
        environment = read_version1_environment(file.body.rest());
    } else {
        file.read(environment);
    }
    check_images(environment);
    return environment;
}

}  // namespace burnish::io

namespace burnish {

void save_baked_model(Scene scene, const std::filesystem::path& path, std::optional<Environment> environment) {
    io::within(io::utf8(path), [&] {
        io::check_baked_name(path);
        validate(scene);
        for_each_shader(scene, [](auto& owner) { io::carry_shader(owner); });
        io::seal_shaders(scene);
        io::add_detail_levels(scene);
        const std::string env = io::take_environment_path(scene);
        if (env.empty()) return io::write_baked(path, io::BakedKind::model, scene);
        io::write_baked(path, io::BakedKind::model_and_environment, scene,
                        io::ready_to_bake(environment ? std::move(*environment) : load_environment(env)));
    });
}

void save_baked_environment(const Environment& environment, const std::filesystem::path& path) {
    io::within(io::utf8(path), [&] {
        io::check_baked_name(path);
        io::write_baked(path, io::BakedKind::environment, io::ready_to_bake(environment));
    });
}

}  // namespace burnish
