#include "gpu/root_signature.h"

#include <algorithm>
#include <deque>

#include "gpu/bindings.h"
#include "gpu/failure.h"
#include "gpu/platform.h"

namespace burnish::gpu {
namespace {

using Kind = ShaderInput::Kind;

D3D12_SHADER_VISIBILITY visibility_of(Stage stage) {
    constexpr std::array by_stage{D3D12_SHADER_VISIBILITY_VERTEX, D3D12_SHADER_VISIBILITY_HULL,
                                  D3D12_SHADER_VISIBILITY_DOMAIN, D3D12_SHADER_VISIBILITY_GEOMETRY,
                                  D3D12_SHADER_VISIBILITY_PIXEL,  D3D12_SHADER_VISIBILITY_ALL};
    return by_stage[static_cast<std::size_t>(stage)];
}

/// Stages that need nothing are told so, which spares the driver from passing arguments to them.
D3D12_ROOT_SIGNATURE_FLAGS deny_flags(std::span<const Shader* const> stages) {
    constexpr std::array<UINT, 6> by_stage{D3D12_ROOT_SIGNATURE_FLAG_DENY_VERTEX_SHADER_ROOT_ACCESS,
                                           D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS,
                                           D3D12_ROOT_SIGNATURE_FLAG_DENY_DOMAIN_SHADER_ROOT_ACCESS,
                                           D3D12_ROOT_SIGNATURE_FLAG_DENY_GEOMETRY_SHADER_ROOT_ACCESS,
                                           D3D12_ROOT_SIGNATURE_FLAG_DENY_PIXEL_SHADER_ROOT_ACCESS,
                                           0};
    UINT flags = 0;
    for (const UINT flag : by_stage) flags |= flag;
    for (const Shader* shader : stages) {
        if (!shader->inputs.empty()) flags &= ~by_stage[static_cast<std::size_t>(shader->stage)];
    }
    return static_cast<D3D12_ROOT_SIGNATURE_FLAGS>(flags);
}

/// The samplers of shaders/core/samplers.hlsli.
D3D12_STATIC_SAMPLER_DESC static_sampler(const Shader& shader, const ShaderInput& input) {
    struct Named {
        std::string_view name;
        D3D12_FILTER filter;
        D3D12_TEXTURE_ADDRESS_MODE u;
        D3D12_TEXTURE_ADDRESS_MODE v;
    };
    constexpr auto wrap = D3D12_TEXTURE_ADDRESS_MODE_WRAP;
    constexpr auto clamp = D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    static constexpr std::array known{
        Named{"point_clamp", D3D12_FILTER_MIN_MAG_MIP_POINT, clamp, clamp},
        Named{"linear_clamp", D3D12_FILTER_MIN_MAG_MIP_LINEAR, clamp, clamp},
        Named{"latlong_sampler", D3D12_FILTER_MIN_MAG_MIP_LINEAR, wrap, clamp},
    };
    const auto named = std::ranges::find(known, input.name, &Named::name);
    if (named == known.end()) fail(shader.name, " uses the sampler ", input.name, ", which is not in samplers.hlsli");
    return {.Filter = named->filter,
            .AddressU = named->u,
            .AddressV = named->v,
            .AddressW = clamp,
            .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
            .MaxLOD = D3D12_FLOAT32_MAX,
            .ShaderRegister = input.slot,
            .ShaderVisibility = visibility_of(shader.stage)};
}

class RootBuilder {
public:
    explicit RootBuilder(std::span<const Shader* const> stages) : stages_(stages) {}

    RootLayout build() {
        layout_.constants = add_shared(Space::root, Kind::constants);
        layout_.table_textures = add_shared(Space::table, Kind::srv);
        layout_.table_samplers = add_shared(Space::table, Kind::sampler);
        for (const Shader* shader : stages_) add_stage(*shader);
        serialize();
        return std::move(layout_);
    }

private:
    UINT add(const D3D12_ROOT_PARAMETER1& parameter) {
        parameters_.push_back(parameter);
        return static_cast<UINT>(parameters_.size() - 1);
    }

    UINT add_table(std::vector<D3D12_DESCRIPTOR_RANGE1> ranges, D3D12_SHADER_VISIBILITY visibility) {
        const auto& kept = ranges_.emplace_back(std::move(ranges));
        D3D12_ROOT_PARAMETER1 parameter{D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE};
        parameter.DescriptorTable = {static_cast<UINT>(kept.size()), kept.data()};
        parameter.ShaderVisibility = visibility;
        return add(parameter);
    }

    /// A parameter whose registers are the same in every stage.
    std::optional<RootLayout::Run> add_shared(Space space, Kind kind) {
        std::uint32_t count = 0;
        std::optional<D3D12_SHADER_VISIBILITY> visibility;
        for (const Shader* shader : stages_) {
            for (const ShaderInput& input : shader->inputs) {
                if (input.space != space || input.kind != kind) continue;
                count = std::max(count, kind == Kind::constants ? input.bytes / 4 : input.slot + 1);
                const D3D12_SHADER_VISIBILITY own = visibility_of(shader->stage);
                visibility = visibility.value_or(own) == own ? own : D3D12_SHADER_VISIBILITY_ALL;
            }
        }
        if (!visibility) return std::nullopt;
        const auto register_space = static_cast<UINT>(space);
        if (kind != Kind::constants) {
            const auto type = kind == Kind::srv ? D3D12_DESCRIPTOR_RANGE_TYPE_SRV : D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER;
            return {{add_table({{type, count, 0, register_space}}, *visibility), count}};
        }
        if (count > RootConstants{}.words.size()) fail(stages_.back()->name, " has too many root constants: ", count);
        D3D12_ROOT_PARAMETER1 parameter{D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS};
        parameter.Constants = {0, register_space, count};
        parameter.ShaderVisibility = *visibility;
        return {{add(parameter), count}};
    }

    void add_stage(const Shader& shader) {
        const D3D12_SHADER_VISIBILITY visibility = visibility_of(shader.stage);
        RootLayout::Views views{.read_state = shader.stage == Stage::pixel
                                                  ? D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE
                                                  : D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE};
        for (const ShaderInput& input : shader.inputs) {
            if (input.space != Space::named) continue;
            if (input.kind == Kind::sampler) {
                samplers_.push_back(static_sampler(shader, input));
            } else if (input.kind == Kind::constants) {
                D3D12_ROOT_PARAMETER1 parameter{D3D12_ROOT_PARAMETER_TYPE_CBV};
                parameter.Descriptor = {input.slot};
                parameter.ShaderVisibility = visibility;
                layout_.constant_buffers.push_back({add(parameter), &input});
            } else {
                views.inputs.push_back(&input);
            }
        }
        if (views.inputs.empty()) return;
        std::ranges::sort(views.inputs, {},
                          [](const ShaderInput* input) { return std::pair(input->kind, input->slot); });
        views.parameter = add_table(ranges_of(views.inputs), visibility);
        layout_.view_count += static_cast<std::uint32_t>(views.inputs.size());
        layout_.views.push_back(std::move(views));
    }

    /// A range for each run of registers, so that no slot of the table is left unfilled.
    static std::vector<D3D12_DESCRIPTOR_RANGE1> ranges_of(const std::vector<const ShaderInput*>& inputs) {
        std::vector<D3D12_DESCRIPTOR_RANGE1> ranges;
        for (const ShaderInput* input : inputs) {
            const bool uav = input->kind == Kind::uav;
            const auto type = uav ? D3D12_DESCRIPTOR_RANGE_TYPE_UAV : D3D12_DESCRIPTOR_RANGE_TYPE_SRV;
            if (ranges.empty() || ranges.back().RangeType != type ||
                ranges.back().BaseShaderRegister + ranges.back().NumDescriptors != input->slot) {
                // The descriptors never change, but they are declared volatile, because a driver may drop the bounds
                // checks of buffers whose descriptors are static.
                const UINT flags = UINT{D3D12_DESCRIPTOR_RANGE_FLAG_DESCRIPTORS_VOLATILE} |
                                   UINT{uav ? D3D12_DESCRIPTOR_RANGE_FLAG_DATA_VOLATILE
                                            : D3D12_DESCRIPTOR_RANGE_FLAG_DATA_STATIC_WHILE_SET_AT_EXECUTE};
                ranges.push_back({type, 0, input->slot, 0, static_cast<D3D12_DESCRIPTOR_RANGE_FLAGS>(flags),
                                  D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND});
            }
            ++ranges.back().NumDescriptors;
        }
        return ranges;
    }

    void serialize() {
        D3D12_VERSIONED_ROOT_SIGNATURE_DESC desc{D3D_ROOT_SIGNATURE_VERSION_1_1};
        desc.Desc_1_1 = {static_cast<UINT>(parameters_.size()), parameters_.data(), static_cast<UINT>(samplers_.size()),
                         samplers_.data(), deny_flags(stages_)};
        Com<ID3DBlob> blob;
        Com<ID3DBlob> errors;
        if (FAILED(serialize_root_signature(desc, blob.put(), errors.put()))) {
            fail("cannot make the root signature of ", stages_.back()->name, ": ", contents_of(errors));
        }
        layout_.serialized = contents_of(blob);
    }

    std::span<const Shader* const> stages_;
    RootLayout layout_;
    std::vector<D3D12_ROOT_PARAMETER1> parameters_;
    std::deque<std::vector<D3D12_DESCRIPTOR_RANGE1>> ranges_;
    std::vector<D3D12_STATIC_SAMPLER_DESC> samplers_;
};

}  // namespace

RootLayout lay_out_root(std::span<const Shader* const> stages) {
    return RootBuilder(stages).build();
}

}  // namespace burnish::gpu
