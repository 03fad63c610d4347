// Each check of src/gpu is tripped here, and its message must name what is at fault.
#include "gpu/device_state.h"
#include "gpu/gpu_fixture.h"
#include "shaders/too_much.h"

namespace burnish::gpu {

class Rules : public GpuTest {
protected:
    Texture texture(const TextureDesc& desc) { return device.create_texture("suspect", desc); }
    Buffer buffer(const BufferDesc& desc) { return device.create_buffer("suspect", desc); }
    void bind_flat(const Targets& targets) { graph.bind(flat, targets, {root_constants(ShapeRoot{})}); }

    static constexpr DXGI_FORMAT r32 = DXGI_FORMAT_R32_FLOAT;
    const GraphicsDesc flat{.vertex = &shapes::cover(), .pixel = &shapes::flat_color()};
    const Buffer numbers = device.create_buffer("numbers", {4});
};

TEST_F(Rules, Textures) {
    EXPECT_ERROR("suspect (16385x1 R32_FLOAT) must have sides of 1 to 16384", texture({16385, 1, r32}));
    EXPECT_ERROR("cannot have 4 mips", texture({4, 4, r32, Usage::storage, 4}));
    EXPECT_ERROR("cannot have 2049 layers", texture({.format = r32, .layers = 2049}));
    EXPECT_ERROR("multiples of 4", texture({6, 4, DXGI_FORMAT_BC7_UNORM, Usage::sampled}));
    EXPECT_ERROR("can only be sampled", texture({4, 4, DXGI_FORMAT_BC7_UNORM}));
    EXPECT_ERROR("go together", texture({.format = DXGI_FORMAT_D32_FLOAT}));
    EXPECT_ERROR("must be a render or depth target", texture({.format = r32, .samples = 4}));
    EXPECT_ERROR("is not in src/gpu/formats.cpp", texture({}));
    EXPECT_ERROR("used before it is made", graph.read_back(Texture()));
}

TEST_F(Rules, Buffers) {
    EXPECT_ERROR("stride of 0", buffer({1, 0}));
    EXPECT_ERROR("MiB at most", buffer({std::uint64_t{1} << 62, 16}));
    EXPECT_ERROR("numbers is in device memory", std::ignore = numbers.mapped());
    EXPECT_ERROR("larger than 64 KiB", graph.constants(std::span<const std::byte>(std::vector<std::byte>(65537))));
}

TEST_F(Rules, UploadAndReadbackBuffersKeepTheirState) {
    const Buffer upload = buffer({.count = 4, .memory = Memory::upload});
    EXPECT_ERROR("never change state", graph.bind(probe::add_one(), {{"numbers", upload}}));
    EXPECT_ERROR("never change state", graph.copy(upload, 0, numbers, 0, 4));
    EXPECT_ERROR("never change state", graph.copy(numbers, 0, buffer({.memory = Memory::readback}), 0, 4));
}

TEST_F(Rules, Views) {
    EXPECT_ERROR("only one of the two is a buffer", fetch(from_texture, buffer({1, 4, r32}).view(), 1));
    EXPECT_ERROR("needs a format", fetch(from_typed_buffer, numbers.view(), 1));
    EXPECT_ERROR("elements of 6 bytes", graph.bind(probe::add_one(), {{"numbers", buffer({4, 6})}}));
    EXPECT_ERROR("usage is not `storage`", paint(texture({1, 1, r32, Usage::sampled}).view(), {}, {}));
    EXPECT_ERROR("has 4 samples", fetch(from_texture, target(r32, 4).view(), 1));
    EXPECT_ERROR("six square layers", fetch(from_cube, texture({.format = r32}).view(), 1));
    EXPECT_ERROR("takes a typeless texture",
                 fetch(from_texture, texture({.format = DXGI_FORMAT_R32_UINT}).view(r32), 1));
    EXPECT_ERROR("declared with floats", fetch(from_texture, texture({.format = DXGI_FORMAT_R32_UINT}).view(), 1));
    EXPECT_ERROR("reaches past the 1 mips", fetch(from_texture, texture({.format = r32}).mip(1), 1));
}

TEST_F(Rules, TypedUavLoads) {
    bool& more_formats = device.state()->capabilities.typed_uav_loads;
    const bool really = std::exchange(more_formats, false);
    const auto load_from = [&](DXGI_FORMAT format) {
        graph.bind(probe::brighten(), {{"target", texture({.format = format})}});
    };
    load_from(r32);
    EXPECT_ERROR("cannot do with R8G8B8A8_UNORM", load_from(DXGI_FORMAT_R8G8B8A8_UNORM));
    more_formats = really;
}

TEST_F(Rules, AWriteCombinesWithNoOtherUse) {
    const Texture both = texture({2, 2, r32, Usage::storage, 2});
    EXPECT_ERROR("suspect, mip 1, is written and also",
                 graph.bind(probe::halve(), {{"source", both}, {"target", both.mip(1)}}));
    EXPECT_ERROR("numbers is written and also", graph.bind(probe::add_one(), {{"numbers", numbers}}, numbers));
    EXPECT_ERROR("numbers is written and also", graph.copy(numbers, 0, numbers, 8, 4));
    graph.bind(probe::halve(), {{"source", both.mip(0)}, {"target", both.mip(1)}});  // The errors left nothing behind.
}

TEST_F(Rules, EveryArgumentIsSet) {
    EXPECT_ERROR("probe.add_one uses numbers, which is not bound", graph.bind(probe::add_one(), {}));
    EXPECT_ERROR("another kind of thing", graph.bind(probe::add_one(), {{"numbers", graph.constants(1.0F)}}));
    EXPECT_ERROR("uses root", graph.dispatch(probe::count_up(), {{"numbers", numbers}}, {}));
    EXPECT_ERROR("reads 16 bytes of constants",
                 graph.bind(probe::paint(), {{"target", View()}, {"constants", Constants()}}));
    EXPECT_ERROR("placeholder has 1 samples", fetch(from_samples, View(), 1));

    graph.bind(probe::from_table(), {{"colors", View()}, root_constants(ProbeRoot{})});
    EXPECT_ERROR("none is set", graph.dispatch({}));
    EXPECT_ERROR("needs a table of 3 textures", graph.set_table(graph.create_table(std::array<View, 2>{}, {})));
    graph.submit();
    EXPECT_ERROR("bind again", graph.dispatch({}));
}

TEST_F(Rules, Dispatches) {
    graph.bind(probe::add_one(), {{"numbers", numbers}});
    EXPECT_ERROR("1x65536x1 groups", graph.dispatch({1, 65536}));
    EXPECT_ERROR("cannot draw", graph.draw(3));
    EXPECT_ERROR("without a buffer of indirect arguments", graph.dispatch_indirect(0));
    graph.bind(probe::add_one(), {{"numbers", numbers}}, buffer({4}));
    EXPECT_ERROR("not aligned", graph.dispatch_indirect(2));
    EXPECT_ERROR("12 bytes at 8 lie outside the 16 of suspect", graph.dispatch_indirect(8));
}

TEST_F(Rules, Copies) {
    EXPECT_ERROR("lie outside", graph.copy(numbers, UINT64_MAX - 1, buffer({4}), 0, 4));
    EXPECT_ERROR("too few bytes", graph.upload(texture({4, 4, r32}), std::vector<std::byte>(63)));
    EXPECT_ERROR("they differ", graph.copy(texture({4, 4, r32}), texture({4, 4, DXGI_FORMAT_R8G8B8A8_UNORM})));
    EXPECT_ERROR("is multisampled", graph.read_back(target(r32, 4)));
    EXPECT_ERROR("has no layer 1", graph.read_back(target(r32), 0, 1));
}

TEST_F(Rules, Targets) {
    EXPECT_ERROR("needs a colour or a depth target", bind_flat({}));
    EXPECT_ERROR("8 colour targets at most", bind_flat({std::vector(9, target(r32))}));
    EXPECT_ERROR("not made to be this kind of target", bind_flat({{texture({.format = r32})}}));
    EXPECT_ERROR("differ in size or in samples", bind_flat({{target(r32)}, target(DXGI_FORMAT_D32_FLOAT, 4)}));
}

TEST_F(Rules, Stages) {
    const auto bind = [&](const GraphicsDesc& pipeline) { graph.bind(pipeline, {{target(r32)}}, {}); };
    EXPECT_ERROR("needs a vertex shader", bind({.pixel = flat.pixel}));
    EXPECT_ERROR("go together", bind({flat.vertex, &shapes::subdivide(), &shapes::interpolate()}));
    EXPECT_ERROR("another stage than its own", bind({.vertex = flat.pixel}));
    EXPECT_ERROR("not a compute shader", device.prepare(shapes::cover()));
    EXPECT_ERROR("shapes.mismatched reads COLOR0 from register 0",
                 bind({.vertex = flat.vertex, .pixel = &shapes::mismatched()}));
    EXPECT_ERROR("uses 1 UAVs, but feature level 11_0 allows 0", bind({&shaders::too_much::writing_vertex()}));
    EXPECT_ERROR("uses 9 UAVs", device.prepare(shaders::too_much::nine_uavs()));
    EXPECT_ERROR("home_made, which is not in samplers.hlsli", device.prepare(shaders::too_much::unknown_sampler()));
}

TEST_F(Rules, Queues) {
    Graph compute(device, QueueKind::compute);
    const Texture color = target(r32);
    EXPECT_ERROR("the compute queue cannot draw", compute.bind(flat, {{color}}, {}));
    bind_flat({{color}});
    compute.wait_for(graph);
    EXPECT_ERROR("which the compute queue cannot touch", compute.read_back(color));

    compute.dispatch(probe::add_one(), {{"numbers", numbers}}, {});
    EXPECT_ERROR("numbers is used by two queues with no fence", graph.read_back(numbers));
}

TEST_F(Rules, AQueryStaysWithinOneList) {
    EXPECT_ERROR("while its primitives are counted", graph.count_primitives([&] { graph.submit(); }));
}

}  // namespace burnish::gpu
