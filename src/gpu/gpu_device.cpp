#include "gpu/failure.h"
#include "gpu/graph_state.h"

namespace burnish::gpu {
namespace {

// The first size of the shader-visible heap, which grows. Tables take most of it; each graph takes up to 16,384 slots
// for its binds.
constexpr std::uint32_t visible_view_count = 1U << 17;

Com<ID3D12CommandSignature> indirect_signature(Device::State& state, D3D12_INDIRECT_ARGUMENT_TYPE type, UINT stride) {
    const D3D12_INDIRECT_ARGUMENT_DESC argument{type};
    const D3D12_COMMAND_SIGNATURE_DESC desc{stride, 1, &argument};
    Com<ID3D12CommandSignature> signature;
    // It changes no root argument, and so must not name a root signature.
    state.check(state.d3d.CreateCommandSignature(&desc, nullptr, BURNISH_OUT(signature)), "make a command signature");
    return signature;
}

}  // namespace

DeviceCore::DeviceCore(const DeviceOptions& options, ID3D12Device* hosted)
    : options(options),
      platform(options),
      adapter(hosted ? OpenAdapter{Com(hosted), Platform::adapter_of(*hosted)}
                     : open_adapter(platform, options.adapter)),
      capabilities(query_capabilities(adapter)),
      d3d(*adapter.device.get()),
      hosted(hosted != nullptr) {
    if (capabilities.root_signature < D3D_ROOT_SIGNATURE_VERSION_1_1) {
        throw Error(
            Error::Kind::no_device,
            "the device lacks root signature 1.1, which needs Windows 10 version 1607 or vkd3d at API version 1.2");
    }
    if (adapter.info.software && !hosted && options.adapter.empty()) {
        warn("no GPU found: rendering in software on " + adapter.info.name);
    }
}

DeviceCore::~DeviceCore() {
    if (!options.validate || hosted) return;
    const std::string leaked = platform.release(std::move(adapter.device));
    if (!leaked.empty()) warn("live objects at exit: " + leaked);
}

void DeviceCore::warn(std::string_view line) const {
    const std::scoped_lock lock(warning_mutex);
    if (options.on_warning) options.on_warning(line);
}

Device::State::State(const DeviceOptions& options, ID3D12Device* hosted, ID3D12CommandQueue* queue)
    : DeviceCore(options, hosted),
      host_queue(queue),
      heaps(d3d),
      views(d3d, "views", {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, 1024}),
      samplers(d3d, "samplers", {D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, 64}),
      color_targets(d3d, "render target views", {D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 64}),
      depth_targets(d3d, "depth views", {D3D12_DESCRIPTOR_HEAP_TYPE_DSV, 64}),
      visible_views(
          d3d, "shader-visible views",
          {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, visible_view_count, D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE}),
      visible_samplers(d3d, "shader-visible samplers",
                       {D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE,
                        D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE}),
      pipelines(*this) {
    indirect_dispatch =
        indirect_signature(*this, D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH, sizeof(D3D12_DISPATCH_ARGUMENTS));
    indirect_draw = indirect_signature(*this, D3D12_INDIRECT_ARGUMENT_TYPE_DRAW, sizeof(D3D12_DRAW_ARGUMENTS));
    indirect_indexed_draw =
        indirect_signature(*this, D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED, sizeof(D3D12_DRAW_INDEXED_ARGUMENTS));
}

void Device::State::check(HRESULT result, std::string_view action) {
    if (SUCCEEDED(result)) return;
    check_health();  // A validation error is the likely cause, and explains more.
    if (const HRESULT reason = platform.removal_reason(d3d); FAILED(reason)) throw_removal(reason);
    if (is_removal(result)) throw_removal(result);
    if (result != E_OUTOFMEMORY) fail("cannot ", action, ": ", describe(result));
    fail("out of GPU memory: cannot ", action, " with ", heaps.bytes() >> 20, " MiB in use on ", adapter.info.name,
         ". Try a smaller picture or smaller textures");
}

void Device::State::check_health() {
    if (options.validate) {
        if (const std::string error = platform.take_first_error(); !error.empty()) fail("validation: ", error);
    }
    if (loss_injected) throw_removal(device_removed);
    if (const HRESULT reason = d3d.GetDeviceRemovedReason(); FAILED(reason)) throw_removal(reason);
}

void Device::State::throw_removal(HRESULT reason) {
    std::string message = text("lost ", adapter.info.name, ": ", describe(reason));
    for (const Graph::State* graph : graphs) message += graph->queue.describe_progress();
    throw Error(Error::Kind::device_lost, message + platform.removal_details(d3d));
}

void Device::State::reclaim_memory() {
    for (Graph::State* graph : graphs) {
        graph->queue.drain();
        graph->transients.release_idle();
    }
}

bool Device::State::can_load_from_uav(DXGI_FORMAT format) const {
    if (format == DXGI_FORMAT_R32_FLOAT || format == DXGI_FORMAT_R32_UINT || format == DXGI_FORMAT_R32_SINT)
        return true;
    // For any other format, its own answer counts only together with the device-wide one.
    D3D12_FEATURE_DATA_FORMAT_SUPPORT support{format};
    return capabilities.typed_uav_loads &&
           SUCCEEDED(d3d.CheckFeatureSupport(D3D12_FEATURE_FORMAT_SUPPORT, &support, sizeof(support))) &&
           (support.Support2 & D3D12_FORMAT_SUPPORT2_UAV_TYPED_LOAD) != 0;
}

Device::Device(const DeviceOptions& options) : state_(std::make_shared<State>(options, nullptr, nullptr)) {}

Device::Device(ID3D12Device& device, ID3D12CommandQueue& queue, const DeviceOptions& options)
    : state_(std::make_shared<State>(options, &device, &queue)) {}

Device::~Device() {
    if (!state_->options.validate) return;
    std::string names;
    for (const std::string& name : live_resources()) names += (names.empty() ? "" : ", ") + name;
    if (!names.empty()) warn("live objects at exit: " + names);
}

const AdapterInfo& Device::adapter() const {
    return state_->adapter.info;
}

std::uint64_t Device::largest_buffer_bytes() const {
    return state_->capabilities.largest_buffer_bytes;
}

bool Device::supports_samples(DXGI_FORMAT format, std::uint32_t samples) const {
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels{format, samples};
    return SUCCEEDED(
               state_->d3d.CheckFeatureSupport(D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, &levels, sizeof(levels))) &&
           levels.NumQualityLevels > 0;
}

Buffer Device::create_buffer(std::string_view name, const BufferDesc& desc) {
    return Buffer(std::make_shared<Resource>(state_, name, desc));
}

Texture Device::create_texture(std::string_view name, const TextureDesc& desc) {
    return Texture(std::make_shared<Resource>(state_, name, desc));
}

Texture Device::adopt_texture(std::string_view name, ID3D12Resource& texture, D3D12_RESOURCE_STATES state) {
    return Texture(std::make_shared<Resource>(state_, name, texture, state));
}

void Device::prepare(const Shader& compute) {
    state_->pipelines.get(compute);
}

bool Device::is_prepared(const Shader& compute) const {
    return state_->pipelines.knows(compute);
}

void Device::reload_shaders(const std::string& folder) {
    state_->pipelines.reload(folder);
}

ShaderCache& Device::shader_cache() {
    return state_->shader_cache;
}

void Device::warn(std::string_view text) const {
    state_->warn(text);
}

std::uint64_t Device::bytes() const {
    return state_->heaps.bytes();
}

std::uint64_t Device::peak_bytes() const {
    return state_->heaps.peak_bytes();
}

std::vector<std::string> Device::live_resources() const {
    const std::scoped_lock lock(state_->resources_mutex);
    std::vector<std::string> names;
    names.reserve(state_->resources.size());
    for (const Resource* resource : state_->resources) names.push_back(resource->name());
    return names;
}

void Device::inject_loss() {
    state_->loss_injected = true;
    if (!state_->hosted) Platform::remove(state_->d3d);  // A host's device is not ours to remove.
}

void Device::inject_shortage(std::function<bool(std::uint64_t)> refuses) {
    state_->heaps.refuses = std::move(refuses);
}

}  // namespace burnish::gpu
