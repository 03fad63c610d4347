// Reads a shader and its includes into the Material or the PostPass that names it, so that nothing later needs a file.
#pragma once

#include "io/asset_folder.h"
#include "io/load.h"
#include "scene/material_links.h"

namespace burnish::io {

/// The file, under its absolute name, and all that it includes. Those must be under the folder's root.
std::vector<SourceFile> read_shader(const Path& file, const AssetFolder& folder, Load& load);

/// The same for a path that a program gives. Includes stay under the file's own folder.
std::vector<SourceFile> read_shader(const std::string& file);

/// The files as they are now, if they came from the disk. Includes stay under the folder that holds all the old ones.
std::vector<SourceFile> read_shader_again(const std::vector<SourceFile>& sources);

/// Takes the folders that all the names share out of them, since those mean nothing on another computer.
void make_names_relative(std::vector<SourceFile>& sources);

template <class Owner>
void set_shader(Owner& owner, std::vector<SourceFile> sources) {
    owner.shader_sources = std::move(sources);
    owner.shader = owner.shader_sources.front().name;
}

template <class Owner>
void carry_shader(Owner& owner) {
    if (!carries_shader(owner)) set_shader(owner, read_shader(owner.shader));
}

}  // namespace burnish::io
