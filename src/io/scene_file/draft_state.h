// What a SceneDraft holds.
#pragma once

#include <burnish/scene_draft.h>

#include "io/scene_file/scene_json.h"

namespace burnish {

struct SceneDraft::State {
    /// Each of its models has a name of its own, without a slash.
    io::JsonTree tree{{"burnish", io::scene_file_version}};
    Path file;
    Path folder;  ///< Where references start. It is empty while there are none.
    std::vector<Path> granted;
    /// For each section and model, such as "nodes/chair", the names of its things at the last load.
    using Names = std::map<std::string, std::vector<std::string>>;
    std::shared_ptr<const Names> names = std::make_shared<Names>();

    [[nodiscard]] io::AssetFolder assets(const LoadOptions& options) const;
    /// The reference for a file that the user has chosen, which may lie anywhere.
    std::string take_in(const Path& path);
    /// `wanted`, with a number if it is `numbered` or if anything has that name.
    [[nodiscard]] std::string unused_name(std::string wanted, bool numbered) const;
};

namespace io {

enum class Referent : std::uint8_t {
    model,  ///< Or a texture set: it has files of its own.
    map,
    environment,
    shader,  ///< It may include other files.
};

/// Calls `visit` with each text of a scene file that is a path.
void for_each_reference(JsonTree& file, const std::function<void(JsonTree& reference, Referent kind)>& visit);

}  // namespace io
}  // namespace burnish
