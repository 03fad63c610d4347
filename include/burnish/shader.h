// A program's own HLSL, for materials and for post passes. docs/shaders.md teaches it.
#pragma once

#include <burnish/vectors.h>

#include <cstdint>
#include <string>
#include <vector>

namespace burnish {

/// The text of a shader, or of a file that it includes.
struct SourceFile {
    std::string name;
    std::string text;
};

/// A value for one of a shader's globals: numbers, or for a map an image.
struct Parameter {
    std::string name;
    std::vector<float> values;
    int image = no_index;
};

/// A global that a shader declares.
struct ParameterInfo {
    enum class Kind : std::uint8_t { number, integer, natural, flag, color_map, data_map };
    std::string name;
    Kind kind = Kind::number;
    std::vector<float> defaults;  ///< One for each component, and none for a map.
};

/// A shader that changes the finished picture, before or after the tone map.
struct PostPass {
    std::string shader;                      ///< The path of an HLSL file.
    std::vector<Parameter> parameters;       ///< Those that are left out have their defaults.
    std::vector<SourceFile> shader_sources;  ///< As in a Material.
};

}  // namespace burnish
