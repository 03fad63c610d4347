// The root signature that a pipeline's shaders ask for, and where each of their inputs goes in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/direct3d.h"
#include "gpu/shader.h"

namespace burnish::gpu {

/// Parameters come in the order of how often they change: root constants and the Table, then each stage's own.
struct RootLayout {
    /// A root parameter, and how many constants or descriptors it holds.
    struct Run {
        UINT parameter = 0;
        std::uint32_t count = 0;
    };
    struct ConstantBuffer {
        UINT parameter = 0;
        const ShaderInput* input = nullptr;
    };
    /// One stage's SRVs and UAVs, in the order of their descriptors.
    struct Views {
        UINT parameter = 0;
        D3D12_RESOURCE_STATES read_state = D3D12_RESOURCE_STATE_COMMON;
        std::vector<const ShaderInput*> inputs;
    };

    std::optional<Run> constants;  ///< Counts 32-bit words.
    std::optional<Run> table_textures;
    std::optional<Run> table_samplers;
    std::vector<ConstantBuffer> constant_buffers;
    std::vector<Views> views;
    std::uint32_t view_count = 0;

    std::string serialized;  ///< Equal for pipelines that can share a root signature.
};

RootLayout lay_out_root(std::span<const Shader* const> stages);

}  // namespace burnish::gpu
