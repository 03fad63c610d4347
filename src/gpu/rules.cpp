#include "gpu/rules.h"

#include <algorithm>
#include <bit>

#include "gpu/device_state.h"
#include "gpu/failure.h"
#include "gpu/formats.h"
#include "gpu/tracked_resource.h"

namespace burnish::gpu::rules {
namespace {

using Kind = ShaderInput::Kind;
using Shape = ShaderInput::Shape;

void check_buffer_view(const Resource& buffer, const ShaderInput& input, DXGI_FORMAT format) {
    const BufferDesc& desc = buffer.buffer();
    if (desc.memory == Memory::readback || (input.kind == Kind::uav && desc.memory == Memory::upload)) {
        fail(buffer.name(), " cannot be bound as ", input.name, ": upload and readback buffers never change state");
    }
    if (input.shape == Shape::structured_buffer && desc.stride != input.bytes &&
        (buffer.bytes() < input.bytes || (input.bytes % desc.stride != 0 && desc.stride % input.bytes != 0))) {
        fail(buffer.name(), " has elements of ", desc.stride, " bytes, but those of ", input.name, " have ",
             input.bytes);
    }
    if (input.shape != Shape::typed_buffer) return;
    if (format == DXGI_FORMAT_UNKNOWN) fail(buffer.name(), " needs a format to be bound as ", input.name);
    if (buffer.bytes() / format_info(format).bytes > most_typed_elements) {
        fail(buffer.name(), " has more than the 2^27 elements that a typed view can hold");
    }
}

void check_texture_view(const Resource& texture, const ShaderInput& input, DXGI_FORMAT format) {
    const TextureDesc& desc = texture.texture();
    if (input.kind == Kind::uav && desc.usage != Usage::storage) {
        fail(texture.name(), " is written as ", input.name, ", but its usage is not `storage`");
    }
    if ((input.shape == Shape::texture_ms) != (desc.samples > 1)) {
        fail(texture.name(), " has ", desc.samples, " samples, which does not fit the declaration of ", input.name);
    }
    if ((input.shape == Shape::cube || input.shape == Shape::cube_array) &&
        (desc.layers % 6 != 0 || desc.width != desc.height)) {
        fail(texture.name(), " is bound as the cube ", input.name, ", but is not made of six square layers");
    }
    const DXGI_FORMAT stored = texture.d3d()->GetDesc().Format;
    if (format != stored && format_info(format).family != stored) {
        fail(texture.name(), " is ", format_info(desc.format).name, " and cannot be seen as ", format_info(format).name,
             ": that takes a typeless texture of the same family");
    }
}

}  // namespace

void check_buffer(std::string_view name, const BufferDesc& desc, std::uint64_t largest_bytes) {
    if (desc.stride == 0) fail(name, " has a stride of 0");
    const std::uint64_t limit = desc.memory == Memory::device ? largest_bytes : UINT32_MAX;
    if (desc.count > limit / desc.stride) {
        fail(name, " would hold ", desc.count, " elements of ", desc.stride,
             " bytes, but a buffer on this adapter holds ", limit >> 20, " MiB at most");
    }
}

void check_texture(std::string_view name, const TextureDesc& desc) {
    const FormatInfo& format = format_info(desc.format);
    const std::uint32_t longest = std::max(desc.width, desc.height);
    const std::string what = text(name, " (", desc.width, "x", desc.height, " ", format.name, ")");
    if (desc.width == 0 || desc.height == 0 || longest > D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION) {
        fail(what, " must have sides of 1 to ", D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION);
    }
    if (desc.layers == 0 || desc.layers > D3D12_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION) {
        fail(what, " cannot have ", desc.layers, " layers");
    }
    if (desc.mips == 0 || desc.mips > (desc.samples > 1 ? 1U : static_cast<std::uint32_t>(std::bit_width(longest)))) {
        fail(what, " cannot have ", desc.mips, " mips");
    }
    if (desc.width % format.block != 0 || desc.height % format.block != 0) {
        fail(what, " is block-compressed, so its sides must be multiples of 4");
    }
    if (format.block > 1 && desc.usage != Usage::sampled) fail(what, " is block-compressed, so it can only be sampled");
    if (format.depth() != (desc.usage == Usage::depth))
        fail(what, ": a depth format and the usage `depth` go together");
    if (desc.samples > 1 && desc.usage != Usage::render_target && desc.usage != Usage::depth) {
        fail(what, " is multisampled, so it must be a render or depth target");
    }
}

void check_view(const View& view, const ShaderInput& input) {
    const Resource& resource = *view.resource;
    if (resource.is_buffer() != input.is_buffer()) {
        fail(resource.name(), " is bound as ", input.name, ", but only one of the two is a buffer");
    }
    (input.is_buffer() ? check_buffer_view : check_texture_view)(resource, input, view_format(view, input));
}

void check_targets(const Targets& targets) {
    if (targets.colors.empty() && !targets.depth) fail("a draw needs a colour or a depth target");
    if (targets.colors.size() > D3D12_SIMULTANEOUS_RENDER_TARGET_COUNT) fail("a draw has 8 colour targets at most");
    const Resource& first = resource_of(targets.depth ? targets.depth : targets.colors.front());
    const auto check = [&](const Resource& target, Usage usage) {
        const TextureDesc& desc = target.texture();
        if (desc.usage != usage) fail(target.name(), " was not made to be this kind of target");
        if (desc.width != first.texture().width || desc.height != first.texture().height ||
            desc.samples != first.texture().samples) {
            fail("the targets ", first.name(), " and ", target.name(), " differ in size or in samples");
        }
    };
    for (const Texture& color : targets.colors) check(resource_of(color), Usage::render_target);
    if (targets.depth) check(first, Usage::depth);
}

void check_groups(const Shader& shader, Groups groups) {
    if (std::max({groups.x, groups.y, groups.z}) > D3D12_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION) {
        fail(shader.name, " is dispatched as ", groups.x, "x", groups.y, "x", groups.z,
             " groups, but an axis holds 65,535 at most");
    }
}

void check_range(const Resource& buffer, std::uint64_t offset, std::uint64_t count) {
    if (offset > buffer.bytes() || count > buffer.bytes() - offset) {
        fail(count, " bytes at ", offset, " lie outside the ", buffer.bytes(), " of ", buffer.name());
    }
}

void check_stages(const GraphicsDesc& desc) {
    if (!desc.vertex) fail("every draw needs a vertex shader");
    if ((desc.hull != nullptr) != (desc.domain != nullptr) || (desc.hull != nullptr) != (desc.control_points > 0)) {
        fail(desc.vertex->name, ": a hull shader, a domain shader and control points go together");
    }
    for (const auto& [shader, stage] :
         {std::pair(desc.vertex, Stage::vertex), std::pair(desc.hull, Stage::hull),
          std::pair(desc.domain, Stage::domain), std::pair(desc.geometry, Stage::geometry),
          std::pair(desc.pixel, Stage::pixel)}) {
        if (shader && shader->stage != stage) fail(shader->name, " is used for another stage than its own");
    }
}

void check_access(const View& view, const ShaderInput& input) {
    const DXGI_FORMAT format = view_format(view, input);
    if (format == DXGI_FORMAT_UNKNOWN || input.shape == Shape::raw_buffer) return;
    const Resource& resource = *view.resource;
    const FormatInfo& info = format_info(format);
    if (info.integer != input.integer) {
        fail(resource.name(), " is seen as ", info.name, ", but ", input.name, " is declared with ",
             input.integer ? "integers" : "floats");
    }
    if (input.typed_load && !resource.device().can_load_from_uav(format)) {
        fail(resource.name(), " is read through the UAV ", input.name, ", which this adapter cannot do with ",
             info.name);
    }
}

void check_linkage(std::span<const Shader* const> stages) {
    for (std::size_t i = 1; i < stages.size(); ++i) {
        const std::span<const ShaderVarying> outputs = stages[i - 1]->varyings_out;
        for (const ShaderVarying& input : stages[i]->varyings_in) {
            const auto output = std::ranges::find(outputs, input.semantic, &ShaderVarying::semantic);
            const bool generated = input.semantic.starts_with("SV_") && input.semantic != "SV_POSITION0";
            if (output == outputs.end() ? !generated : output->slot != input.slot) {
                fail(stages[i]->name, " reads ", input.semantic, " from register ", input.slot, ", where ",
                     stages[i - 1]->name, " does not write it: let both use one structure");
            }
        }
    }
}

void check_limits(std::span<const Shader* const> stages) {
    for (const Shader* shader : stages) {
        const bool may_write = shader->stage == Stage::pixel || shader->stage == Stage::compute;
        for (const auto& [kind, limit, what] :
             {std::tuple(Kind::constants, 14, "constant buffers"), std::tuple(Kind::sampler, 16, "samplers"),
              std::tuple(Kind::srv, 128, "SRVs"), std::tuple(Kind::uav, may_write ? 8 : 0, "UAVs")}) {
            const auto count = std::ranges::count(shader->inputs, kind, &ShaderInput::kind);
            if (count > limit)
                fail(shader->name, " uses ", count, " ", what, ", but feature level 11_0 allows ", limit);
        }
    }
}

}  // namespace burnish::gpu::rules
