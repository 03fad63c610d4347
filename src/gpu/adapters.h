// Choosing an adapter, and asking what it can do.
#pragma once

#include "gpu/platform.h"

namespace burnish::gpu {

/// The optional features and the limits that this layer depends on.
struct Capabilities {
    D3D_ROOT_SIGNATURE_VERSION root_signature = D3D_ROOT_SIGNATURE_VERSION_1_0;
    bool typed_uav_loads = false;            ///< Of more than the three 32-bit formats.
    std::uint64_t largest_buffer_bytes = 0;  ///< The most that a shader can address in one buffer.
};

struct OpenAdapter {
    Com<ID3D12Device> device;
    AdapterInfo info;
};

/// Makes a device on the first adapter that fits DeviceOptions::adapter and works.
OpenAdapter open_adapter(Platform& platform, const std::string& choice);

/// Also fills in AdapterInfo::abilities, a longer list for people to read.
Capabilities query_capabilities(OpenAdapter& adapter);

}  // namespace burnish::gpu
