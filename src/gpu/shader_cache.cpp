#include "gpu/shader_cache.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <tuple>

#include "gpu/failure.h"

namespace burnish::gpu {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_cached_files = 512;
constexpr const char* cached_extension = ".shader";

std::string digest(std::string_view bytes) {
    return text(std::hex, std::hash<std::string_view>()(bytes), '-', bytes.size());
}

/// Empty if there is none.
fs::path cache_folder() {
#ifdef _WIN32
    if (const wchar_t* own = _wgetenv(L"BURNISH_CACHE")) return own;
    if (const wchar_t* local = _wgetenv(L"LOCALAPPDATA")) return fs::path(local) / "burnish";
#else
    if (const char* own = std::getenv("BURNISH_CACHE")) return own;
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/') return fs::path(cache) / "burnish";
    if (const char* home = std::getenv("HOME")) return fs::path(home) / ".cache/burnish";
#endif
    return {};
}

/// Calls `visit` with each name and number of a compiled shader, and with each list before its elements.
template <class Visit>
void visit_compiled(hlsl::Compiled& shader, const Visit& visit) {
    visit(shader.code);
    for (std::uint32_t& word : shader.code) visit(word);
    visit(shader.inputs);
    for (ShaderInput& input : shader.inputs) {
        auto& [name, kind, shape, space, slot, bytes, integer, typed_load] = input;
        std::apply([&](auto&... field) { (visit(field), ...); },
                   std::tie(name, kind, shape, space, slot, bytes, integer, typed_load));
    }
    for (std::vector<ShaderVarying>* varyings : {&shader.varyings_in, &shader.varyings_out}) {
        visit(*varyings);
        for (ShaderVarying& varying : *varyings) {
            visit(varying.semantic);
            visit(varying.slot);
        }
    }
}

/// A file is the digest of the rest, and then words.
bool read_cached(const fs::path& file, hlsl::Compiled& shader) {
    std::ifstream stream(file, std::ios::binary);
    std::string expected;
    std::string rest;
    if (!std::getline(stream, expected) || !std::getline(stream, rest) || digest(rest) != expected) return false;
    std::istringstream words(rest);
    words.imbue(std::locale::classic());
    visit_compiled(shader, [&]<class T>(T& field) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            words >> shader.names.emplace_back();
            field = shader.names.back();
        } else {
            std::uint32_t number = 0;
            words >> number;
            if constexpr (std::is_class_v<T>) {
                field.resize(number);
            } else {
                field = static_cast<T>(number);
            }
        }
    });
    return true;
}

void remove_oldest(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == cached_extension) files.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(files);
    for (std::size_t i = 0; i + most_cached_files < files.size(); ++i) fs::remove(files[i].second);
}

void write_cached(const fs::path& file, hlsl::Compiled& shader) try {
    std::string words;
    visit_compiled(shader, [&]<class T>(const T& field) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            words += field;
        } else if constexpr (std::is_class_v<T>) {
            words += std::to_string(field.size());
        } else {
            words += std::to_string(static_cast<std::uint32_t>(field));
        }
        words += ' ';
    });
    fs::create_directories(file.parent_path());
    // Other processes may be writing the same one.
    const fs::path own = file.parent_path() / text(std::random_device()(), cached_extension);
    std::ofstream(own, std::ios::binary) << digest(words) << '\n' << words << '\n';
    fs::rename(own, file);
    remove_oldest(file.parent_path());
} catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): the next run compiles it again.
}

}  // namespace

const Shader& ShaderCache::get(const std::string& source, const std::string& name, const hlsl::EntryPoint& entry) {
    const std::string key = digest(text(BURNISH_COMPILER, ' ', entry.profile, ' ', entry.function, ' ', source));
    std::unique_lock lock(mutex_);
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second.shader;
    lock.unlock();

    const fs::path folder = cache_folder();
    const fs::path file = folder / "shaders" / (key + cached_extension);
    hlsl::Compiled compiled;
    if (folder.empty() || !read_cached(file, compiled)) {
        compiled = hlsl::compile_text(source, name, entry, false);
        if (!folder.empty()) write_cached(file, compiled);
    }
    lock.lock();
    if (entries_.contains(key)) return entries_[key].shader;
    Entry& kept = entries_[key] = {name + "." + entry.function, std::move(compiled)};
    const hlsl::Compiled& made = kept.compiled;
    kept.shader = {kept.name, entry.stage, made.code, made.inputs, made.varyings_in, made.varyings_out, false};
    return kept.shader;
}

}  // namespace burnish::gpu
