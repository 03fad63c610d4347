// Checks on an output's path, made before the work that would be lost.
#pragma once

#include <burnish/files.h>

#include <span>

#include "common/text.h"

namespace burnish::app {

inline constexpr std::string_view picture_extensions = ".png|.jpg|.jpeg|.exr|.npy";

/// Outputs are renamed into place. Throws if that would fail on a folder, or replace a device or a pipe.
void check_replaceable(const Path& path);

/// Throws unless a file can be made at `path`.
void check_writable(const Path& path);

/// Throws if writing `output` would replace one of `inputs`.
void check_not_an_input(const Path& output, std::span<const Path> inputs);

/// Every file that a load read or found, whether or not this picture needed it, and the environment `env`.
std::vector<Path> inputs_of(const LoadReport& report, const std::string& env);

/// Absolute, with links resolved as far as they can be, and without a slash at its end.
Path real_path(const Path& path);

/// Paths are compared in lower case, because a folder may be on, or be copied to, a disk that ignores case.
inline std::string folded(const Path& path) {
    return to_lower(to_text(path));
}

/// Makes the folder and its parents if they are missing.
void make_folder(const Path& folder);

}  // namespace burnish::app
