// The models in and below a folder.
#pragma once

#include "common/text.h"

namespace burnish::app {

struct FoundModels {
    std::vector<Path> models;                              ///< Sorted. All paths are relative to the folder.
    std::vector<std::pair<Path, std::string>> unreadable;  ///< Folders, each with the system's reason.
    std::vector<std::string> warnings;                     ///< About links that were not followed.
};

/// Follows links to folders, but enters each folder once, and never one that holds `folder` itself.
FoundModels find_models(const Path& folder);

}  // namespace burnish::app
