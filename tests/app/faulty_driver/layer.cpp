// A Vulkan layer through which the driver crashes, hangs, loses its device or runs out of memory, so that tests meet
// these where a user would: below vkd3d. It serves one instance and one device at a time.
#include <vulkan/vk_layer.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "faults.h"

namespace burnish::faults {
namespace {

enum class Health : std::uint8_t { well, hung, lost };

std::atomic<Health> health = Health::well;
PFN_vkGetInstanceProcAddr next_instance_function = nullptr;
PFN_vkGetDeviceProcAddr next_device_function = nullptr;
VkInstance the_instance = VK_NULL_HANDLE;
VkDevice the_device = VK_NULL_HANDLE;

#define NEXT(name) reinterpret_cast<PFN_##name>(next_device_function(the_device, #name))

/// The loader hangs the chain of layers on a create info. Each layer takes its own link off it.
template <class LayerInfo>
auto* take_link(const void* chain, VkStructureType type) {
    auto* info = static_cast<LayerInfo*>(const_cast<void*>(chain));
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
        info = static_cast<LayerInfo*>(const_cast<void*>(info->pNext));
    }
    auto* link = info->u.pLayerInfo;
    info->u.pLayerInfo = link->pNext;
    return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* made) {
    next_instance_function =
        take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(next_instance_function(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, allocator, made);
    the_instance = *made;
    return result;
}

VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* allocator,
                       VkDevice* made) {
    if (std::getenv("FAULTY_DRIVER_CRASHES_AT_ONCE") != nullptr) std::abort();
    next_device_function = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
                               ->pfnNextGetDeviceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(next_instance_function(the_instance, "vkCreateDevice"));
    const VkResult result = create(adapter, info, allocator, made);
    the_device = *made;
    return result;
}

VkResult create_image(VkDevice device, const VkImageCreateInfo* info, const VkAllocationCallbacks* allocator,
                      VkImage* made) {
    if (info->extent.width == crash_width) std::abort();
    if (info->extent.width == hang_width) health = Health::hung;
    if (info->extent.width == loss_width) health = Health::lost;
    return NEXT(vkCreateImage)(device, info, allocator, made);
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* allocator,
                         VkDeviceMemory* made) {
    if (info->allocationSize > largest_allocation) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return NEXT(vkAllocateMemory)(device, info, allocator, made);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* work, VkFence fence) {
    if (health == Health::well) return NEXT(vkQueueSubmit)(queue, count, work, fence);
    if (health == Health::lost) return VK_ERROR_DEVICE_LOST;
    std::fputs("the faulty driver hangs\n", stderr);
    return VK_SUCCESS;
}

VkResult fence_status(VkDevice device, VkFence fence) {
    return health == Health::lost ? VK_ERROR_DEVICE_LOST : NEXT(vkGetFenceStatus)(device, fence);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name);
PFN_vkVoidFunction instance_function(VkInstance instance, const char* name);

PFN_vkVoidFunction own_function(std::string_view name) {
    const auto erased = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
    if (name == "vkGetInstanceProcAddr") return erased(instance_function);
    if (name == "vkGetDeviceProcAddr") return erased(device_function);
    if (name == "vkCreateInstance") return erased(create_instance);
    if (name == "vkCreateDevice") return erased(create_device);
    if (name == "vkCreateImage") return erased(create_image);
    if (name == "vkAllocateMemory") return erased(allocate_memory);
    if (name == "vkQueueSubmit") return erased(submit);
    if (name == "vkGetFenceStatus") return erased(fence_status);
    return nullptr;
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
    const PFN_vkVoidFunction own = own_function(name);
    return own != nullptr ? own : next_device_function(device, name);
}

PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction own = own_function(name);
    return own != nullptr ? own : next_instance_function(instance, name);
}

}  // namespace
}  // namespace burnish::faults

extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = burnish::faults::instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = burnish::faults::device_function;
    return VK_SUCCESS;
}
