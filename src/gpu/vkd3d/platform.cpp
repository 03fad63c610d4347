// Direct3D 12 on Linux: Vulkan's physical devices are the adapters.
#include <algorithm>
#include <iomanip>

#include "gpu/cuda_devices.h"
#include "gpu/failure.h"
#include "gpu/vkd3d/exported_buffer.h"

namespace burnish::gpu {
namespace {

VkInstance vulkan_of(ID3D12Device& device) {
    return vkd3d_instance_get_vk_instance(vkd3d_instance_from_device(&device));
}

VkPhysicalDeviceProperties properties_of(VkInstance vulkan, VkPhysicalDevice adapter) {
    VkPhysicalDeviceProperties properties{};
    BURNISH_VK(vulkan, vkGetPhysicalDeviceProperties)(adapter, &properties);
    return properties;
}

/// Fills in a structure that extends VkPhysicalDeviceProperties2.
template <class Properties>
Properties more_properties(VkInstance vulkan, VkPhysicalDevice adapter, VkStructureType type) {
    Properties more{type};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &more};
    if (const auto get = BURNISH_VK(vulkan, vkGetPhysicalDeviceProperties2KHR)) get(adapter, &properties);
    return more;
}

std::string uuid_of(VkInstance vulkan, VkPhysicalDevice adapter) {
    const auto ids =
        more_properties<VkPhysicalDeviceIDProperties>(vulkan, adapter, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
    return uuid_text(ids.deviceUUID);
}

AdapterInfo describe_adapter(VkInstance vulkan, VkPhysicalDevice adapter) {
    const VkPhysicalDeviceProperties properties = properties_of(vulkan, adapter);
    // Linux has no LUIDs. The start of the UUID serves.
    AdapterInfo info{properties.deviceName, uuid_of(vulkan, adapter).substr(0, 2 * sizeof(LUID)),
                     properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    VkPhysicalDeviceMemoryProperties memory{};
    BURNISH_VK(vulkan, vkGetPhysicalDeviceMemoryProperties)(adapter, &memory);
    for (std::uint32_t i = 0; i < memory.memoryHeapCount; ++i) {
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) {
            info.memory_bytes = std::max(info.memory_bytes, memory.memoryHeaps[i].size);
        }
    }
    return info;
}

}  // namespace

std::string uuid_text(std::span<const std::uint8_t> bytes) {
    std::string uuid;
    for (const unsigned byte : bytes) uuid += text(std::hex, std::setw(2), std::setfill('0'), byte);
    return uuid;
}

void set_name(ID3D12Object& object, std::string_view name) {
    object.SetName(std::wstring(name.begin(), name.end()).c_str());
}

HRESULT serialize_root_signature(const D3D12_VERSIONED_ROOT_SIGNATURE_DESC& desc, ID3DBlob** blob, ID3DBlob** errors) {
    return vkd3d_serialize_versioned_root_signature(&desc, blob, errors);
}

Platform::Platform(const DeviceOptions& options) : state_(std::make_unique<State>()) {
    state_->options = options;
}

Platform::~Platform() {
    if (state_->messenger) {
        BURNISH_VK(state_->vulkan, vkDestroyDebugUtilsMessengerEXT)(state_->vulkan, state_->messenger, nullptr);
    }
    if (state_->instance) vkd3d_instance_decref(state_->instance);
}

std::vector<AdapterInfo> Platform::find_adapters() {
    create_instance(*state_);
    VkInstance vulkan = state_->vulkan;
    state_->adapters = vulkan_list<VkPhysicalDevice>(BURNISH_VK(vulkan, vkEnumeratePhysicalDevices), vulkan);
    std::ranges::stable_sort(state_->adapters, std::greater(), [&](VkPhysicalDevice adapter) {
        const AdapterInfo info = describe_adapter(vulkan, adapter);
        const bool discrete = properties_of(vulkan, adapter).deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        return std::tuple(!info.software, discrete, info.memory_bytes);
    });
    std::vector<AdapterInfo> adapters;
    adapters.reserve(state_->adapters.size());
    for (VkPhysicalDevice adapter : state_->adapters) adapters.push_back(describe_adapter(vulkan, adapter));
    return adapters;
}

std::vector<CudaDevice> cuda_devices(const Platform& platform) {
    VkInstance vulkan = platform.state().vulkan;
    std::vector<CudaDevice> devices;
    for (std::size_t i = 0; i < platform.state().adapters.size(); ++i) {
        VkPhysicalDevice adapter = platform.state().adapters[i];
        if (properties_of(vulkan, adapter).vendorID != nvidia_vendor) continue;
        const auto bus = more_properties<VkPhysicalDevicePCIBusInfoPropertiesEXT>(
            vulkan, adapter, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT);
        devices.push_back({i,
                           uuid_of(vulkan, adapter),
                           {bus.pciDomain, bus.pciBus, bus.pciDevice},
                           describe_adapter(vulkan, adapter).memory_bytes});
    }
    return devices;
}

std::string_view Platform::installation_advice() {
    return "Install libvulkan1 and your GPU's Vulkan driver, or mesa-vulkan-drivers to render on the CPU.";
}

HRESULT Platform::create_device(std::size_t adapter, Com<ID3D12Device>& device) {
    const char* const swap_chains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const vkd3d_optional_device_extensions_info optional{VKD3D_STRUCTURE_TYPE_OPTIONAL_DEVICE_EXTENSIONS_INFO, nullptr,
                                                         export_extensions.data(), export_extensions.size()};
    const vkd3d_device_create_info info{.type = VKD3D_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .next = &optional,
                                        .minimum_feature_level = D3D_FEATURE_LEVEL_11_0,
                                        .instance = state_->instance,
                                        .vk_physical_device = state_->adapters[adapter],
                                        .device_extensions = &swap_chains,
                                        .device_extension_count = state_->options.presents ? 1U : 0U};
    return vkd3d_create_device(&info, BURNISH_OUT(device));
}

AdapterInfo Platform::adapter_of(ID3D12Device& device) {
    return describe_adapter(vulkan_of(device), vkd3d_get_vk_physical_device(&device));
}

std::uint64_t Platform::largest_view_words(ID3D12Device& device) {
    // vkd3d implements structured and raw buffers as texel buffers of 32-bit words.
    return properties_of(vulkan_of(device), vkd3d_get_vk_physical_device(&device)).limits.maxTexelBufferElements;
}

void Platform::wait_briefly(ID3D12Fence& fence, std::uint64_t value) {
    if (!state_->instance) {  // The host decides what vkd3d's events are. With no event, the call blocks.
        fence.SetEventOnCompletion(value, nullptr);
        return;
    }
    std::unique_lock lock(state_->mutex);
    const std::uint64_t seen = state_->signals;
    lock.unlock();
    fence.SetEventOnCompletion(value, state_.get());
    lock.lock();
    state_->fence_signalled.wait_for(lock, std::chrono::seconds(1), [&] { return state_->signals != seen; });
}

std::string Platform::take_first_error() {
    const std::scoped_lock lock(state_->mutex);
    return std::exchange(state_->first_error, {});
}

HRESULT Platform::removal_reason(ID3D12Device& device) {
    // vkd3d does not pass on the loss of its Vulkan device, but any fence of that device tells.
    VkInstance vulkan = vulkan_of(device);
    VkDevice vk_device = vkd3d_get_vk_device(&device);
    const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    VkResult status = BURNISH_VK(vulkan, vkCreateFence)(vk_device, &info, nullptr, &fence);
    if (status == VK_SUCCESS) {
        status = BURNISH_VK(vulkan, vkGetFenceStatus)(vk_device, fence);
        BURNISH_VK(vulkan, vkDestroyFence)(vk_device, fence, nullptr);
    }
    return status == VK_ERROR_DEVICE_LOST ? device_removed : device.GetDeviceRemovedReason();
}

std::string Platform::removal_details(ID3D12Device& /*device*/) {
    return {};
}

void Platform::remove(ID3D12Device& /*device*/) {}

std::string Platform::release(Com<ID3D12Device> device) {
    const ULONG others = device.other_references();
    device = {};
    return others > 0 ? text(others, " Direct3D objects") : take_first_error();
}

}  // namespace burnish::gpu
