#include "io/shader_files.h"

#include <algorithm>

namespace burnish::io {
namespace {

constexpr std::size_t most_shader_files = 256;
constexpr std::uint64_t most_shader_bytes = 4U << 20U;

std::string generic_name(const Path& path) {
    return utf8(path.lexically_normal());
}

/// The names in all its #include lines, whatever condition they are under.
std::vector<std::string> included_names(std::string_view text) {
    const auto skip = [](std::string_view& line, std::string_view word) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t\xEF\xBB\xBF"), line.size()));
        const bool found = line.starts_with(word);
        if (found) line.remove_prefix(word.size());
        return found;
    };
    std::vector<std::string> names;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (!skip(line, "#") || !skip(line, "include") || !(skip(line, "\"") || skip(line, "<"))) continue;
        std::ranges::replace(names.emplace_back(line.substr(0, line.find_first_of("\">"))), '\\', '/');
    }
    return names;
}

Path common_folder(const std::vector<SourceFile>& sources) {
    Path common = path_from_utf8(sources.front().name).parent_path();
    for (const SourceFile& source : sources) {
        const Path folder = path_from_utf8(source.name).parent_path();
        Path shared;
        const auto end = std::mismatch(common.begin(), common.end(), folder.begin(), folder.end()).first;
        for (auto part = common.begin(); part != end; ++part) shared /= *part;
        common = shared;
    }
    return common;
}

std::vector<SourceFile> read_shader_under(const Path& root, const std::string& file) {
    return within(file, [&] {
        Load load(file, {.asset_root = root});
        const Path path = std::filesystem::absolute(path_from_utf8(file));
        return read_shader(path, AssetFolder(path.parent_path(), load.options()), load);
    });
}

}  // namespace

std::vector<SourceFile> read_shader(const Path& file, const AssetFolder& folder, Load& load) {
    // A name is the path as the includes spell it, which is how the compiler will ask for it.
    std::vector<SourceFile> sources{{generic_name(std::filesystem::absolute(file))}};
    std::vector<Path> paths{file};
    std::uint64_t bytes = 0;
    for (std::size_t next = 0; next < paths.size(); ++next) {
        const Path path = paths[next];
        if ((bytes += checked_file_size(path)) > most_shader_bytes || paths.size() > most_shader_files)
            fail("a shader may have {} files and {} MiB", most_shader_files, most_shader_bytes >> 20U);
        sources[next].text = as_text(load.read(path));
        if (sources[next].text.find('\0') != std::string::npos) fail("{} is not UTF-8 text", quote(utf8(path)));
        AssetFolder beside = folder.moved_to(path.parent_path());
        for (const std::string& written : included_names(sources[next].text)) {
            std::string name = generic_name(path_from_utf8(sources[next].name).parent_path() / path_from_utf8(written));
            if (std::ranges::count(sources, name, &SourceFile::name) != 0) continue;
            // The compiler reports one that is missing, if it is needed.
            const std::optional<Path> found = beside.find(written, AssetKind::data);
            if (!found) continue;
            paths.push_back(*found);
            sources.push_back({std::move(name)});
        }
    }
    return sources;
}

std::vector<SourceFile> read_shader(const std::string& file) {
    return read_shader_under({}, file);
}

std::vector<SourceFile> read_shader_again(const std::vector<SourceFile>& sources) {
    if (!path_from_utf8(sources.front().name).is_absolute()) return sources;
    return read_shader_under(common_folder(sources), sources.front().name);
}

void make_names_relative(std::vector<SourceFile>& sources) {
    const Path folder = common_folder(sources);
    for (SourceFile& source : sources)
        source.name = generic_name(path_from_utf8(source.name).lexically_proximate(folder).relative_path());
}

}  // namespace burnish::io
