// The one place that turns a reference in a model into a path, and so the one that enforces the asset root.
#pragma once

#include <burnish/files.h>

#include <map>
#include <memory>
#include <optional>

#include "io/disk.h"

namespace burnish::io {

enum class AssetKind : std::uint8_t {
    data,
    library,  ///< Of materials. If it is not where its path says, it is looked for near the model.
    image,    ///< Likewise, and may also come from a sibling folder.
};

/// Replaces each %XX by its byte. A % that starts no such escape, and a +, stay.
std::string percent_decoded(std::string_view text);

class AssetFolder {
public:
    /// References start from `folder`, and stay under the options' root or else under `folder`.
    AssetFolder(const Path& folder, const LoadOptions& options);

    /// For the references of a file that one in this folder refers to. It keeps this root.
    [[nodiscard]] AssetFolder moved_to(const Path& folder) const;

    /// The same, for the references of this model or of its materials. Stale paths are looked for near it.
    [[nodiscard]] AssetFolder serving(const Path& model) const;

    /// Lets this folder's own references lead into another, which the user has chosen. A model that is found there has
    /// its own folder for its root.
    void grant(const Path& folder) { granted_.push_back(folder); }

    [[nodiscard]] const Path& path() const { return folder_; }
    [[nodiscard]] const Path& root() const { return root_; }

    /// Whether a reference may lead to this path, which has no links in it.
    [[nodiscard]] bool allows(const Path& path, AssetKind kind) const;

    /// The file that a path or a relative URI stands for, with links resolved, or nothing if it is missing.
    /// Throws for a URL and for a file outside the root; for data, also if that is missing.
    std::optional<Path> find(std::string_view reference, AssetKind kind);

    /// The same, but a missing file is an error too.
    Path require(std::string_view reference);

private:
    std::optional<Path> find_moved(const Path& written, AssetKind kind);
    std::optional<Path> find_spelling(std::string reference, AssetKind kind);
    std::optional<Path> find_inside(const Path& path, AssetKind kind);
    std::optional<Path> find_in_any_case(const Path& path);
    [[nodiscard]] bool is_there(const Path& path) const;
    [[noreturn]] void refuse(const Path& path) const;

    Path folder_;
    Path root_;
    bool sibling_textures_;
    LoadReport* report_;
    std::vector<Path> granted_;

    Path model_folder_ = folder_;
    Path embedded_media_;  ///< "MODEL.fbm", the folder that FBX programs unpack a model's images into.

    /// Each folder's entries, by lower-case name. Copies share them.
    using Listings = std::map<Path, std::multimap<std::string, Path>>;
    std::shared_ptr<Listings> listings_ = std::make_shared<Listings>();
};

}  // namespace burnish::io
