#include "io/asset_folder.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "io/stamps.h"

namespace burnish::io {
namespace {

bool is_under(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

Path real_folder(const Path& folder) {
    std::error_code error;
    Path real = std::filesystem::canonical(folder.empty() ? "." : folder, error);
    if (error) fail("the folder {} cannot be opened: {}", quote(utf8(folder)), error.message());
    return real;
}

}  // namespace

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        std::uint8_t byte = 0;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return result;
}

AssetFolder::AssetFolder(const Path& folder, const LoadOptions& options)
    : folder_(real_folder(folder)),
      root_(options.asset_root.empty() ? folder_ : real_folder(options.asset_root)),
      sibling_textures_(options.sibling_textures),
      report_(options.report) {}

AssetFolder AssetFolder::moved_to(const Path& folder) const {
    const Path real = real_folder(folder);
    const bool is_own_root = !granted_.empty() && !is_under(real, root_);
    // A model in a folder below already reaches its siblings through the root.
    AssetFolder result(real, {.asset_root = is_own_root ? Path() : root_,
                              .sibling_textures = sibling_textures_ && (is_own_root || real == folder_),
                              .report = report_});
    result.listings_ = listings_;
    return result;
}

AssetFolder AssetFolder::serving(const Path& model) const {
    AssetFolder result = *this;
    result.model_folder_ = real_folder(model.parent_path());
    result.embedded_media_ = model.filename().replace_extension(".fbm");
    return result;
}

std::optional<Path> AssetFolder::find(std::string_view reference, AssetKind kind) {
    constexpr std::size_t longest_path = 4096;
    if (reference.size() > longest_path) fail("{} is too long for a path", quote(reference));
    if (lower_case(reference).starts_with("file://")) {
        reference.remove_prefix(reference.find(':', 5) == 9 ? 8 : 7);  // file:///C:/x is C:/x
    } else if (const std::size_t scheme = reference.find("://"); scheme != std::string_view::npos && scheme > 1) {
        fail("{} is a URL, and only files are read; put the file beside the model", quote(reference));
    }
    // Exporters often leave out the encoding that a URI needs, so "100%25.png" may also be a file's very name.
    const std::string decoded = percent_decoded(reference);
    if (auto path = find_spelling(decoded, kind)) return path;
    return decoded == reference ? std::nullopt : find_spelling(std::string(reference), kind);
}

Path AssetFolder::require(std::string_view reference) {
    auto path = find(reference, AssetKind::data);
    if (!path) fail("{} is missing; put it beside the file that names it", quote(reference));
    return *path;
}

std::optional<Path> AssetFolder::find_spelling(std::string reference, AssetKind kind) {
    if (reference.find('\0') != std::string::npos) fail("{} is not a file's name", quote(reference));
    std::ranges::replace(reference, '\\', '/');
    const Path written = path_from_utf8(reference);
    const bool on_network = reference.starts_with("//");  // Merely asking whether it exists would contact the host.
    const bool absolute = reference.starts_with('/') || reference.find(":/") == 1;
    const bool foreign = on_network || (absolute && !written.is_absolute());

    const Path path = foreign ? written : (folder_ / written).lexically_normal();
    if (!foreign && allows(path, kind)) {
        if (auto found = find_inside(path, kind); found || kind == AssetKind::data) return found;
        return find_moved(written, kind);
    }
    if (kind == AssetKind::data) refuse(written);
    // A copy near the model stands in for an absolute path, which tells only where the author kept the file.
    std::error_code unreadable;
    const bool is_outside = !foreign && is_there(path) && !std::filesystem::is_directory(path, unreadable);
    std::optional<Path> found = absolute || !is_outside ? find_moved(written, kind) : std::nullopt;
    if (!found && is_outside) refuse(written);
    return found;
}

std::optional<Path> AssetFolder::find_moved(const Path& written, AssetKind kind) {
    const Path name = written.filename();
    if (name.empty() || name == "." || name == "..") return std::nullopt;
    // The ends of the path, the longest first, since two folders may each hold a "diffuse.png".
    constexpr std::size_t most_folders = 3;
    std::vector<Path> ends{name};
    for (Path rest = written.parent_path(); ends.size() <= most_folders; rest = rest.parent_path()) {
        const std::string last = utf8(rest.filename());
        if (last.empty() || last == "." || last == ".." || last.ends_with(':')) break;
        ends.insert(ends.begin(), rest.filename() / ends.front());
    }
    if (kind == AssetKind::image) {
        if (!embedded_media_.empty()) ends.push_back(embedded_media_ / name);
        ends.push_back("textures" / name);
    }
    std::set<Path> tried;
    for (const Path& start : {folder_, model_folder_, model_folder_.parent_path(), root_}) {
        const bool is_own = start == folder_ || start == model_folder_;  // Further up, a bare name says too little.
        for (const Path& end : ends) {
            const Path path = start / end;
            if ((end == name && !is_own) || !allows(path, kind) || !tried.insert(path).second) continue;
            if (auto found = find_inside(path, kind)) return found;
        }
    }
    return std::nullopt;
}

bool AssetFolder::allows(const Path& path, AssetKind kind) const {
    const auto holds_it = [&](const Path& folder) { return is_under(path, folder); };
    if (holds_it(root_) || std::ranges::any_of(granted_, holds_it)) return true;
    const Path parent = folder_.parent_path();
    if (kind != AssetKind::image || !sibling_textures_ || !is_under(path, parent)) return false;
    const std::string sibling = lower_case(utf8(*path.lexically_relative(parent).begin()));
    return sibling == "textures" || sibling == "images" || sibling == "maps";
}

std::optional<Path> AssetFolder::find_inside(const Path& path, AssetKind kind) {
    const std::optional<Path> found = find_in_any_case(path);
    if (!found) return std::nullopt;
    Path real = std::filesystem::canonical(*found);
    if (std::filesystem::is_directory(real) && kind != AssetKind::data) return std::nullopt;
    if (!allows(real, kind)) refuse(path);
    return real;
}

// Files made on Windows and macOS name each other in any letter case.
std::optional<Path> AssetFolder::find_in_any_case(const Path& path) {
    if (is_there(path)) return path;
    Path found = path.root_path();
    for (const Path& name : path.relative_path()) {
        if (is_there(found / name)) {
            found /= name;
            continue;
        }
        // The names in a folder that a link leads out to must stay unknown.
        const Path real = std::filesystem::canonical(found);
        const bool holds_siblings = sibling_textures_ && real == folder_.parent_path() && real == found;
        if (!allows(real, AssetKind::image) && !holds_siblings) return std::nullopt;
        const auto [listing, is_new] = listings_->try_emplace(real);
        if (is_new) {
            for (const auto& entry : list_folder(found, report_)) {
                listing->second.emplace(lower_case(utf8(entry.path().filename())), entry.path().filename());
            }
        }
        const auto [first, last] = listing->second.equal_range(lower_case(utf8(name)));
        if (first == last || !is_there(found / first->second)) return std::nullopt;
        if (std::next(first) != last) {
            fail("{} could be {} or {}; write it in the file's own letter case", quote(utf8(name)),
                 quote(utf8(first->second)), quote(utf8(std::next(first)->second)));
        }
        found /= first->second;
    }
    return found;
}

bool AssetFolder::is_there(const Path& path) const {
    note_path(path, report_);
    std::error_code unreadable;
    return std::filesystem::exists(path, unreadable);
}

void AssetFolder::refuse(const Path& path) const {
    fail("{} leads outside the asset root {}; move the file there, or name a wider folder with --asset-root",
         quote(utf8(path)), quote(utf8(root_)));
}

}  // namespace burnish::io
