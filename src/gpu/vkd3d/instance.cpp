// Starts vkd3d, and the Khronos validation layer underneath it.
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

#include "gpu/failure.h"
#include "gpu/vkd3d/exported_buffer.h"

namespace burnish::gpu {
namespace {

constexpr const char* khronos_layer = "VK_LAYER_KHRONOS_validation";

bool has_khronos_layer() {
    const auto layers = vulkan_list<VkLayerProperties>(BURNISH_VK(nullptr, vkEnumerateInstanceLayerProperties));
    return std::ranges::any_of(
        layers, [](const VkLayerProperties& layer) { return std::string_view(layer.layerName) == khronos_layer; });
}

VkResult create_validated_instance(const VkInstanceCreateInfo* plain, const VkAllocationCallbacks* allocator,
                                   VkInstance* instance) {
    const VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, plain->pNext, 1, &hazards};
    VkInstanceCreateInfo info = *plain;
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &khronos_layer;
    return BURNISH_VK(nullptr, vkCreateInstance)(&info, allocator, instance);
}

PFN_vkVoidFunction exporting_loader(VkInstance instance, const char* name) {
    if (std::string_view(name) != "vkGetDeviceProcAddr") return vulkan_loader()(instance, name);
    return reinterpret_cast<PFN_vkVoidFunction>(&exporting_device_loader);
}

/// vkd3d cannot be asked for a layer, and an environment variable would affect the whole process. But it can be
/// handed a vkCreateInstance that adds one.
PFN_vkVoidFunction validating_loader(VkInstance instance, const char* name) {
    if (std::string_view(name) != "vkCreateInstance") return exporting_loader(instance, name);
    return reinterpret_cast<PFN_vkVoidFunction>(&create_validated_instance);
}

VkBool32 keep_first_error(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                          const VkDebugUtilsMessengerCallbackDataEXT* message, void* user) {
    auto& state = *static_cast<Platform::State*>(user);
    const std::scoped_lock lock(state.mutex);
    if (state.first_error.empty()) state.first_error = message->pMessage;
    return VK_FALSE;
}

/// To vkd3d an event is any pointer. Ours is the platform's state.
HRESULT signal_platform(HANDLE event) {
    auto& state = *static_cast<Platform::State*>(event);
    const std::scoped_lock lock(state.mutex);
    ++state.signals;
    state.fence_signalled.notify_all();
    return S_OK;
}

void* vulkan_symbol(const char* name) {
    static void* const library = dlopen("libvulkan.so.1", RTLD_NOW);
    if (!library) {
        throw Error(Error::Kind::no_device, text("cannot load libvulkan.so.1. ", Platform::installation_advice()));
    }
    return dlsym(library, name);
}

}  // namespace

PFN_vkGetInstanceProcAddr vulkan_loader() {
    static const auto loader = reinterpret_cast<PFN_vkGetInstanceProcAddr>(vulkan_symbol("vkGetInstanceProcAddr"));
    return loader;
}

PFN_vkGetDeviceProcAddr vulkan_device_loader() {
    static const auto loader = reinterpret_cast<PFN_vkGetDeviceProcAddr>(vulkan_symbol("vkGetDeviceProcAddr"));
    return loader;
}

void create_instance(Platform::State& state) {
    vulkan_loader();  // Throws here if Vulkan is missing, since an exception must not pass through vkd3d's C code.

    // vkd3d writes remarks to standard error, which a library must not, unless the user asks for them.
    [[maybe_unused]] static const bool silenced = [] {
        if (!std::getenv("VKD3D_DEBUG")) vkd3d_set_log_callback([](const char*, va_list) {});
        return true;
    }();

    const bool layered = state.options.validate && has_khronos_layer();
    if (state.options.validate && !layered && state.options.on_warning) {
        state.options.on_warning("the Khronos validation layer is missing: install vulkan-validationlayers");
    }
    std::vector<const char*> extensions{VK_KHR_EXTERNAL_MEMORY_CAPABILITIES_EXTENSION_NAME};  // For adapters' UUIDs.
    if (layered) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (state.options.presents) {
        for (const char* name :
             {"VK_KHR_surface", "VK_KHR_xlib_surface", "VK_KHR_xcb_surface", "VK_KHR_wayland_surface"}) {
            extensions.push_back(name);
        }
    }

    const vkd3d_application_info application{
        .type = VKD3D_STRUCTURE_TYPE_APPLICATION_INFO, .engine_name = "Burnish", .api_version = VKD3D_API_VERSION_2_1};
    const vkd3d_optional_instance_extensions_info optional{VKD3D_STRUCTURE_TYPE_OPTIONAL_INSTANCE_EXTENSIONS_INFO,
                                                           &application, extensions.data(),
                                                           static_cast<std::uint32_t>(extensions.size())};
    const vkd3d_instance_create_info info{.type = VKD3D_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                          .next = &optional,
                                          .pfn_signal_event = signal_platform,
                                          .wchar_size = sizeof(WCHAR),
                                          .pfn_vkGetInstanceProcAddr = layered ? validating_loader : exporting_loader};
    if (FAILED(vkd3d_create_instance(&info, &state.instance))) {
        throw Error(Error::Kind::no_device, text("no Vulkan driver would start. ", Platform::installation_advice()));
    }
    state.vulkan = vkd3d_instance_get_vk_instance(state.instance);

    if (layered) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
            .pfnUserCallback = keep_first_error,
            .pUserData = &state};
        BURNISH_VK(state.vulkan, vkCreateDebugUtilsMessengerEXT)(state.vulkan, &messenger, nullptr, &state.messenger);
    }
}

}  // namespace burnish::gpu
