// Rules that Windows holds and vkd3d may not. Each function throws an error that names the resource or shader.
//
// Most of Direct3D's rules cannot be broken through Graph, which derives states, footprints and descriptors itself.
// These are the ones that a pass can still break. The cheap ones always run; the others run with `validate`.
#pragma once

#include "gpu/graph.h"

namespace burnish::gpu::rules {

void check_buffer(std::string_view name, const BufferDesc& desc, std::uint64_t largest_bytes);
void check_texture(std::string_view name, const TextureDesc& desc);
/// That the resource can be seen as the shader declares it.
void check_view(const View& view, const ShaderInput& input);
void check_targets(const Targets& targets);
void check_groups(const Shader& shader, Groups groups);
/// That `count` bytes from `offset` lie within the buffer.
void check_range(const Resource& buffer, std::uint64_t offset, std::uint64_t count);
/// That the pipeline has the stages that it needs.
void check_stages(const GraphicsDesc& desc);

// With `validate`.

/// That the adapter can do with the view's format what the shader does.
void check_access(const View& view, const ShaderInput& input);
/// That each stage finds its inputs in the registers where the last one left them.
void check_linkage(std::span<const Shader* const> stages);
/// That the shaders fit binding tier 1 at feature level 11_0.
void check_limits(std::span<const Shader* const> stages);

}  // namespace burnish::gpu::rules
