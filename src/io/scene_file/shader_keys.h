// The keys "shader" and "parameters" of a scene file's materials and passes.
#pragma once

#include "io/json.h"
#include "io/readers.h"

namespace burnish::io {

/// A new shader drops the parameters of the last, and false leaves none.
void edit_shader(Json json, const Source& source, Material& material);

std::vector<PostPass> read_passes(Json passes, const Source& source);

}  // namespace burnish::io
