// The debug layer, and the report of live objects.
#include <mutex>

#include "gpu/failure.h"
#include "gpu/windows/win32.h"

// clang-format off
#include <dxgidebug.h>
// clang-format on

namespace burnish::gpu {

namespace {

/// The debug layer is the whole process's.
struct DebugLayer {
    std::mutex mutex;
    int platforms = 0;
    bool enabled = false;
};

DebugLayer& debug_layer() {
    static DebugLayer layer;
    return layer;
}

}  // namespace

DebugLayerUse::DebugLayerUse() {
    const std::scoped_lock lock(debug_layer().mutex);
    ++debug_layer().platforms;
}

DebugLayerUse::~DebugLayerUse() {
    const std::scoped_lock lock(debug_layer().mutex);
    --debug_layer().platforms;
}

std::string_view DebugLayerUse::enable() {
    DebugLayer& layer = debug_layer();
    const std::scoped_lock lock(layer.mutex);
    if (layer.enabled) return {};
    if (layer.platforms > 1) {
        return "the Direct3D debug layer stays off, because it would remove the device of another renderer: "
               "validate the first renderer too";
    }
    Com<ID3D12Debug> debug;
    if (FAILED(D3D12GetDebugInterface(BURNISH_OUT(debug)))) {
        return "the Direct3D debug layer is missing: add the Windows feature Graphics Tools";
    }
    debug->EnableDebugLayer();
    layer.enabled = true;
    // It makes shaders many times slower, which on WARP is too slow to test with.
    if (const auto more = debug.as<ID3D12Debug1>(); more && has_variable(L"BURNISH_GPU_VALIDATION")) {
        more->SetEnableGPUBasedValidation(TRUE);
    }
    return {};
}

std::string Platform::take_first_error() {
    const Com<ID3D12InfoQueue>& messages = state_->messages;
    if (!messages) return {};
    std::string first;
    for (UINT64 i = 0; first.empty() && i < messages->GetNumStoredMessages(); ++i) {
        SIZE_T bytes = 0;
        messages->GetMessage(i, nullptr, &bytes);
        std::vector<D3D12_MESSAGE> storage(bytes / sizeof(D3D12_MESSAGE) + 1);  // The text follows the structure.
        if (SUCCEEDED(messages->GetMessage(i, storage.data(), &bytes)) &&
            storage[0].Severity <= D3D12_MESSAGE_SEVERITY_ERROR) {
            first = storage[0].pDescription;
        }
    }
    messages->ClearStoredMessages();
    return first;
}

HRESULT Platform::removal_reason(ID3D12Device& device) {
    return device.GetDeviceRemovedReason();
}

std::string Platform::release(Com<ID3D12Device> device) {
    state_->messages = {};  // This is an interface of the device, so it would count as a reference.
    const ULONG others = device.other_references();
    device = {};
    if (others == 0) return {};
    if (Com<IDXGIDebug> debug; SUCCEEDED(DXGIGetDebugInterface1(0, BURNISH_OUT(debug)))) {
        debug->ReportLiveObjects(DXGI_DEBUG_ALL, DXGI_DEBUG_RLO_ALL);
    }
    // Windows gives a process one device for each adapter, however often it asks.
    return text(others, " Direct3D objects, which may be another renderer's; the debugger's output names them");
}

}  // namespace burnish::gpu
