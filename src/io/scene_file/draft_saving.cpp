// Writes a draft anywhere, with copies of the files that its new asset root would not hold.
#include <algorithm>
#include <iterator>
#include <set>

#include "io/scene_file/draft_state.h"
#include "io/shader_files.h"
#include "io/udim_names.h"

namespace burnish::io {
namespace {

/// What one reference stands for.
struct Referred {
    Path path;
    std::set<Path> files;  ///< None if it is missing.
};

Referred look_up(const std::string& reference, Referent kind, AssetFolder& assets) {
    if (kind != Referent::map) {
        const Path path = assets.require(reference);
        Referred thing{path, {path}};
        if (kind != Referent::shader) return thing;
        Load load(utf8(path), {});
        for (const SourceFile& source : read_shader(path, assets, load))
            thing.files.insert(path_from_utf8(source.name));
        return thing;
    }
    const std::optional<Path> single = assets.find(reference, AssetKind::image);
    Referred map{single.value_or((assets.path() / path_from_utf8(percent_decoded(reference))).lexically_normal())};
    if (single) map.files.insert(*single);
    const std::optional<UdimFile> numbered = as_udim_file(reference);
    const std::string& pattern = numbered && numbered->tile == first_udim ? numbered->pattern : reference;
    constexpr int most_tiles = 1000;
    for (int tile = first_udim; with_udim_tile(pattern, tile) != pattern && tile < first_udim + most_tiles; ++tile) {
        if (const auto file = assets.find(with_udim_tile(pattern, tile), AssetKind::image)) map.files.insert(*file);
    }
    return map;
}

/// Only reading a model tells which files it has.
std::set<Path> files_of_model(const Path& model, const AssetFolder& assets, const LoadOptions& options) {
    const Path home = std::filesystem::is_directory(model) ? model : model.parent_path();
    LoadReport report;
    load_scene(
        model,
        {.asset_root = assets.moved_to(home).root(), .sibling_textures = options.sibling_textures, .report = &report});
    std::set<Path> files;
    for (const auto& [path, stamp] : report.consulted_paths) {
        if (std::filesystem::is_regular_file(path)) files.insert(path);
    }
    return files;
}

bool same_contents(const Path& one, const Path& other) {
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    return std::filesystem::is_regular_file(other) &&
           std::filesystem::file_size(one) == std::filesystem::file_size(other) &&
           std::equal(std::istreambuf_iterator<char>(first), {}, std::istreambuf_iterator<char>(second));
}

/// Copies files into one folder, and takes them out again unless they are kept.
class Copies {
public:
    explicit Copies(Path folder) : folder_(std::move(folder)) {}
    Copies(const Copies&) = delete;
    Copies& operator=(const Copies&) = delete;
    ~Copies() {
        std::error_code ignored;
        for (auto made = made_.rbegin(); made != made_.rend(); ++made) std::filesystem::remove(*made, ignored);
    }

    void keep() { made_.clear(); }

    /// The files keep their places relative to each other. Returns where the one that is referred to went.
    Path add(const Referred& thing) {
        Path common = thing.path.parent_path();
        for (const Path& file : thing.files) {
            while (*file.lexically_relative(common).begin() == "..") common = common.parent_path();
        }
        for (int number = 1;; ++number) {
            Path home = number > 1 ? folder_ / std::to_string(number) : folder_;
            if (thing.files.size() > 1 && thing.files.contains(thing.path)) home /= thing.path.stem();
            const auto place = [&](const Path& file) { return home / file.lexically_relative(common); };
            const auto is_free = [&](const Path& file) {
                return !std::filesystem::exists(place(file)) || same_contents(file, place(file));
            };
            if (!std::ranges::all_of(thing.files, is_free)) continue;
            for (const Path& file : thing.files) copy_whole(file, place(file));
            return place(thing.path);
        }
    }

private:
    void make_folder(const Path& folder) {
        if (std::filesystem::exists(folder)) return;
        make_folder(folder.parent_path());
        std::filesystem::create_directory(folder);
        made_.push_back(folder);
    }

    void copy_whole(const Path& from, const Path& to) {
        if (std::filesystem::exists(to)) return;
        make_folder(to.parent_path());
        WholeFile file(to);
        file.copy(from, 0, std::filesystem::file_size(from));
        file.finish();
        made_.push_back(to);
    }

    Path folder_;
    std::vector<Path> made_;
};

Path home_of_scene(const Path& path) {
    return AssetFolder(path.parent_path(), {}).path();
}

SceneDraft::State with_settings(SceneDraft::State state, const Settings& settings, const Scene::TextPairs& asked) {
    put_settings(settings, asked, state.tree);
    if (names_environment_file(settings.env))
        state.tree["settings"]["env"] = state.take_in(path_from_utf8(settings.env));
    return state;
}

}  // namespace
}  // namespace burnish::io

namespace burnish {

std::vector<SceneDraft::Path> SceneDraft::outsiders(const Path& path, std::span<const Path> read,
                                                    const Settings& settings, const LoadOptions& options) const {
    return io::within(io::utf8(path), [&] {
        State state = io::with_settings(*state_, settings, {});
        io::AssetFolder assets = state.assets(options);
        const io::AssetFolder target(io::home_of_scene(path), options);
        std::set<Path> outside;
        for (const Path& file : read) {
            if (!target.allows(file, io::AssetKind::image)) outside.insert(file);
        }
        io::for_each_reference(state.tree, [&](const io::JsonTree& reference, io::Referent kind) {
            for (const Path& file : io::look_up(reference.get<std::string>(), kind, assets).files) {
                if (!target.allows(file, io::AssetKind::data)) outside.insert(file);
            }
        });
        return std::vector(outside.begin(), outside.end());
    });
}

SceneDraft SceneDraft::save(const Path& path, Outsiders outsiders, const Scene::TextPairs& asked, Settings& settings,
                            const LoadOptions& options) const {
    return io::within(io::utf8(path), [&] {
        io::replaceable_scene_file(path);
        State state = io::with_settings(*state_, settings, asked);
        io::AssetFolder assets = state.assets(options);
        state.folder = io::home_of_scene(path);
        state.file = std::filesystem::weakly_canonical(state.folder / path.filename());
        const io::AssetFolder target(state.folder, options);
        const auto is_inside = [&](const Path& file) { return target.allows(file, io::AssetKind::image); };

        io::Copies copies(state.folder / io::path_from_utf8(io::utf8(path.stem()) + "_files"));
        std::string env = settings.env;
        std::map<Path, Path> places;
        io::for_each_reference(state.tree, [&](io::JsonTree& reference, io::Referent kind) {
            io::Referred thing = io::look_up(reference.get<std::string>(), kind, assets);
            if (thing.path == state.file) io::fail("the scene holds this file as a model; choose another name");
            const auto [place, is_new] = places.try_emplace(thing.path, thing.path);
            if (is_new && outsiders == Outsiders::copy && !thing.files.empty()) {
                if (kind == io::Referent::model) thing.files = io::files_of_model(thing.path, assets, options);
                if (!target.allows(thing.path, io::AssetKind::data) || !std::ranges::all_of(thing.files, is_inside))
                    place->second = copies.add(thing);
            }
            if (!is_inside(place->second)) state.granted.push_back(place->second.parent_path());
            if (kind == io::Referent::environment && place->second != thing.path) env = io::utf8(place->second);
            reference = io::reference_from(state.folder, place->second);
        });
        io::write_file(path, io::text_bytes(state.tree.dump(2) + '\n'));
        copies.keep();
        settings.env = env;
        state.tree["settings"].erase("env");
        SceneDraft saved;
        saved.state_ = std::make_shared<State>(std::move(state));
        return saved;
    });
}

}  // namespace burnish
