// HLSL to byte code, and what the byte code declares. The build and a running program both compile through here.
#pragma once

#include <deque>

#include "gpu/hlsl/entry_points.h"
#include "gpu/hlsl/sources.h"

namespace burnish::gpu::hlsl {

/// Owns what a Shader refers to.
struct Compiled {
    std::vector<std::uint32_t> code;
    std::vector<ShaderInput> inputs;
    std::vector<ShaderVarying> varyings_in;
    std::vector<ShaderVarying> varyings_out;
    std::deque<std::string> names;
    std::string warnings;
};

/// To shader model 5.1, or to 6.0 in a build with DXC. Throws the compiler's messages. It also refuses a shader that
/// vkd3d would compile wrongly, and one that needs a feature which some GPUs lack.
Compiled compile(Sources& sources, const std::filesystem::path& file, const EntryPoint& entry,
                 const std::vector<int>& values, bool debug);

/// The same for text that has been preprocessed. Messages call it `name`, and give its own lines.
Compiled compile_text(const std::string& source, const std::string& name, const EntryPoint& entry, bool debug);

}  // namespace burnish::gpu::hlsl
