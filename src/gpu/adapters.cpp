#include "gpu/adapters.h"

#include <array>
#include <cstdlib>

#include "gpu/cuda_devices.h"
#include "gpu/failure.h"

namespace burnish::gpu {
namespace {

std::string lower_case(std::string words) {
    for (char& letter : words) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return words;
}

bool is_chosen(const AdapterInfo& adapter, std::size_t index, const std::string& choice) {
    // One or two digits are an index. More may be part of a name, as in "4090".
    const bool is_index =
        !choice.empty() && choice.size() <= 2 && choice.find_first_not_of("0123456789") == std::string::npos;
    if (is_index) return std::stoul(choice) == index;
    return lower_case(choice) == adapter.luid || lower_case(adapter.name).find(lower_case(choice)) != std::string::npos;
}

/// A runtime that is too old for a question leaves the answer as it is, and returns false.
template <class T>
bool ask(ID3D12Device& device, D3D12_FEATURE feature, T& answer) {
    return SUCCEEDED(device.CheckFeatureSupport(feature, &answer, sizeof(answer)));
}

D3D_SHADER_MODEL highest_shader_model(ID3D12Device& device) {
    // A runtime refuses to be asked about a model that it does not know.
    for (int model = 0x67; model >= 0x60; --model) {
        D3D12_FEATURE_DATA_SHADER_MODEL answer{static_cast<D3D_SHADER_MODEL>(model)};
        if (ask(device, D3D12_FEATURE_SHADER_MODEL, answer)) return answer.HighestShaderModel;
    }
    return D3D_SHADER_MODEL_5_1;
}

}  // namespace

OpenAdapter open_adapter(Platform& platform, const std::string& choice) {
    const std::vector<AdapterInfo> adapters = platform.find_adapters();
    const char* visible = choice.empty() ? std::getenv("CUDA_VISIBLE_DEVICES") : nullptr;
    const std::vector<std::size_t> candidates =
        visible_adapters(adapters.size(), cuda_devices(platform), visible, std::getenv("CUDA_DEVICE_ORDER"));
    if (candidates.empty() && !adapters.empty()) {
        throw Error(Error::Kind::no_device, "CUDA_VISIBLE_DEVICES hides every adapter; unset it, or choose an adapter");
    }
    std::string tried;
    for (const std::size_t i : candidates) {
        tried += text("\n  ", i, ": ", adapters[i].name);
        if (!is_chosen(adapters[i], i, choice)) continue;
        OpenAdapter adapter{{}, adapters[i]};
        const HRESULT result = platform.create_device(i, adapter.device);
        if (SUCCEEDED(result)) return adapter;
        tried += ": " + describe(result);
    }
    if (choice.empty() || adapters.empty()) {
        throw Error(Error::Kind::no_device, text("no adapter runs Direct3D 12 at feature level 11_0. ",
                                                 Platform::installation_advice(), tried));
    }
    throw Error(Error::Kind::no_device,
                text("no usable adapter matches \"", choice, "\". Choose one of these:", tried));
}

Capabilities query_capabilities(OpenAdapter& adapter) {
    ID3D12Device& device = *adapter.device.get();
    constexpr std::array known_levels{D3D_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_12_0,
                                      D3D_FEATURE_LEVEL_12_1};
    D3D12_FEATURE_DATA_FEATURE_LEVELS levels{known_levels.size(), known_levels.data(), D3D_FEATURE_LEVEL_11_0};
    D3D12_FEATURE_DATA_D3D12_OPTIONS options{};
    D3D12_FEATURE_DATA_ARCHITECTURE architecture{};
    D3D12_FEATURE_DATA_ROOT_SIGNATURE root{D3D_ROOT_SIGNATURE_VERSION_1_1};
    ask(device, D3D12_FEATURE_FEATURE_LEVELS, levels);
    ask(device, D3D12_FEATURE_D3D12_OPTIONS, options);
    ask(device, D3D12_FEATURE_ARCHITECTURE, architecture);
    if (!ask(device, D3D12_FEATURE_ROOT_SIGNATURE, root)) root.HighestVersion = D3D_ROOT_SIGNATURE_VERSION_1_0;

    const Capabilities can{root.HighestVersion, options.TypedUAVLoadAdditionalFormats != 0,
                           Platform::largest_view_words(device) * 4};
    const D3D_FEATURE_LEVEL level = levels.MaxSupportedFeatureLevel;
    const D3D_SHADER_MODEL model = highest_shader_model(device);
    const auto yes_no = [](bool value) { return value ? "yes" : "no"; };
    adapter.info.abilities = {
        {"feature level", text(level >> 12, "_", (level >> 8) & 15)},
        {"shader model", text(model >> 4, ".", model & 15)},
        {"root signature", text("1.", can.root_signature - D3D_ROOT_SIGNATURE_VERSION_1_0)},
        {"resource binding tier", text(+options.ResourceBindingTier)},
        {"resource heap tier", text(+options.ResourceHeapTier)},
        {"typed UAV loads", yes_no(can.typed_uav_loads)},
        {"unified memory", yes_no(architecture.UMA != 0)},
        {"largest buffer", text(can.largest_buffer_bytes >> 20, " MiB")},
    };
    return can;
}

}  // namespace burnish::gpu

std::vector<burnish::AdapterInfo> burnish::list_adapters() {
    gpu::Platform platform({});
    std::vector<AdapterInfo> adapters = platform.find_adapters();
    for (std::size_t i = 0; i < adapters.size(); ++i) {
        gpu::OpenAdapter adapter{{}, adapters[i]};
        const HRESULT result = platform.create_device(i, adapter.device);
        if (SUCCEEDED(result)) {
            gpu::query_capabilities(adapter);
        } else {  // It stays in the list, so that an index means the same here and in DeviceOptions.
            adapter.info.abilities = {{"unusable", gpu::describe(result)}};
        }
        adapters[i] = adapter.info;
    }
    return adapters;
}
