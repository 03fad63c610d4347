// A compiled shader and what it declares. The build makes one for each entry point and variant in shaders/.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace burnish::gpu {

enum class Stage : std::uint8_t { vertex, hull, domain, geometry, pixel, compute };

/// The register spaces that Shader::inputs can be in.
enum class Space : std::uint8_t {
    named,  ///< Given by name in Bindings.
    table,  ///< Given by a Table.
    root,   ///< The root constants, which the build puts here so that all stages agree on their register.
};

struct ShaderInput {
    enum class Kind : std::uint8_t { constants, sampler, srv, uav };
    enum class Shape : std::uint8_t {
        none,
        typed_buffer,
        structured_buffer,
        raw_buffer,
        texture,
        texture_array,
        texture_ms,
        cube,
        cube_array,
    };

    std::string_view name;
    Kind kind = Kind::constants;
    Shape shape = Shape::none;
    Space space = Space::named;
    std::uint32_t slot = 0;
    std::uint32_t bytes = 0;  ///< Of a constant buffer, or of an element of a structured buffer.
    bool integer = false;     ///< A typed buffer or a texture of int or uint.
    bool typed_load = false;  ///< A typed UAV that the shader may read, which few formats allow.

    [[nodiscard]] bool is_buffer() const {
        return shape == Shape::typed_buffer || shape == Shape::structured_buffer || shape == Shape::raw_buffer;
    }
};

/// One value that a stage takes from the last or hands to the next.
struct ShaderVarying {
    std::string_view semantic;  ///< With its index.
    std::uint32_t slot = 0;
};

struct Shader {
    std::string_view name;  ///< File, entry point and variant: "post/bloom.shade LAYERED=1".
    Stage stage = Stage::compute;
    std::span<const std::uint32_t> code;
    std::span<const ShaderInput> inputs;  ///< Only those that it uses.
    std::span<const ShaderVarying> varyings_in;
    std::span<const ShaderVarying> varyings_out;
    bool embedded = true;  ///< Compiled by the build. Otherwise it is from a ShaderCache.
};

/// Throws. Called when a shader is asked for with values that its `//!` line does not list.
[[noreturn]] void unknown_variant(std::string_view shader);

}  // namespace burnish::gpu
