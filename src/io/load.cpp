#include "io/load.h"

#include <algorithm>
#include <chrono>

#include "io/stamps.h"

namespace burnish::io {

Bytes Load::read(const Path& path) {
    count_file(path);
    return read_file(path);
}

void Load::count_file(const Path& path) {
    if (options_.report != nullptr) {
        const std::scoped_lock lock(mutex_);
        options_.report->files.push_back(path);
    }
    note_path(path, options_.report);
    file_bytes_.claim(checked_file_size(path));
}

void Load::check_inflation(std::uint64_t bytes, std::uint64_t allowance, std::string_view what) const {
    const std::uint64_t stored = file_bytes_.used();
    if (bytes <= allowance + limits::most_inflation * stored) return;
    fail("{} bytes of {} from {} bytes of files is past the limit of {} MiB plus {} times their size", bytes, what,
         stored, allowance >> 20U, limits::most_inflation);
}

void Load::claim_geometry(std::uint64_t bytes) {
    geometry_bytes.claim(bytes);
    check_inflation(decoded_geometry_ += bytes, limits::geometry_allowance, "decoded geometry");
}

void Load::claim_whole(const Scene& scene) {
    nodes.claim(scene.nodes.size());
    materials.claim(scene.materials.size());
    for (const Node& node : scene.nodes) instances.claim(node.instances.size());
    for (const Mesh& mesh : scene.meshes) {
        primitives.claim(mesh.primitives.size());
        for (const Primitive& primitive : mesh.primitives) vertices.claim(primitive.positions.size());
    }
}

void Load::warn(const std::string& message) {
    constexpr std::size_t most = 100;
    const std::scoped_lock lock(mutex_);
    if (!options_.on_warning || warnings_.size() > most || !warnings_.insert(message).second) return;
    options_.on_warning(printable(name_) + ": " + (warnings_.size() > most ? "more warnings are left out" : message));
}

void Load::progress(std::string_view stage, std::size_t done, std::size_t total) {
    if (!options_.on_progress) return;
    const std::scoped_lock lock(mutex_);
    options_.on_progress(stage, static_cast<float>(done) / static_cast<float>(total));
}

void Load::timed(const std::string& stage, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    if (options_.report == nullptr) return;
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

    const std::scoped_lock lock(mutex_);
    auto& stages = options_.report->stage_ms;
    auto entry = std::ranges::find_if(stages, [&](const auto& known) { return known.first == stage; });
    if (entry == stages.end()) entry = stages.emplace(entry, stage, 0);
    entry->second += time.count();
}

}  // namespace burnish::io
