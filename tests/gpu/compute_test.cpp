#include <thread>

#include "gpu/gpu_fixture.h"

namespace burnish::gpu {

using Compute = GpuTest;

TEST_F(Compute, TakesRootConstantsAndOrdersItsWrites) {
    const Buffer numbers = graph.buffer("numbers", {4});
    graph.bind(probe::count_up(), {{"numbers", numbers}, root_constants(ProbeRoot{0, 10})});
    graph.dispatch({2});
    graph.set_root(root_constants(ProbeRoot{2, 20}));
    graph.dispatch({2});
    graph.dispatch(probe::add_one(), {{"numbers", numbers}}, {3});
    EXPECT_EQ(read<std::uint32_t>(graph, numbers), (Numbers{11, 12, 21, 21}));
}

TEST_F(Compute, SelectsVariantsAndTheLastBinding) {
    const Buffer numbers = graph.buffer("numbers", {3});
    graph.dispatch(probe::scaled(3, 10), {{"numbers", Buffer()}, {"unused", numbers}, {"numbers", numbers}}, {3});
    EXPECT_EQ(read<std::uint32_t>(graph, numbers), (Numbers{10, 13, 16}));
    EXPECT_ERROR("probe.scaled has no such variant", probe::scaled(4, 0));
}

TEST_F(Compute, ReadsItsOwnIndirectArguments) {
    const Buffer arguments = graph.create_buffer("arguments", Numbers{7, 2, 1, 1});
    const Buffer numbers = graph.create_buffer("numbers", Numbers{0, 0, 0});
    graph.bind(probe::copy_arguments(), {{"numbers", numbers}, {"arguments", arguments}}, arguments);
    graph.dispatch_indirect(4);
    EXPECT_EQ(read<std::uint32_t>(graph, numbers), (Numbers{7, 2, 0}));
}

TEST_F(Compute, ReadsOneMipAndWritesTheNext) {
    const Texture chain = graph.texture("chain", {4, 4, DXGI_FORMAT_R32_FLOAT, Usage::storage, 3});
    paint(chain.view(), {1}, {4, 4});
    for (std::uint32_t mip = 1; mip < 3; ++mip) {
        graph.dispatch(probe::halve(), {{"source", chain.mip(mip - 1)}, {"target", chain.mip(mip)}},
                       {4U >> mip, 4U >> mip});
    }
    EXPECT_EQ(read<float>(graph, chain, 1), (std::vector{1.5F, 3.5F, 1.5F, 3.5F}));
    EXPECT_EQ(read<float>(graph, chain, 2), std::vector{2.5F});
    EXPECT_EQ(fetch(from_texture, chain.view(), 4)[3][0], 4);
}

TEST_F(Compute, WritesSrgbAsUnormAndReadsItDecoded) {
    const Texture color = graph.texture("color", {1, 1, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB});
    paint(color.view(), {128.0F / 255, 0, 1, 1}, {});
    EXPECT_EQ(read<std::uint8_t>(graph, color), (std::vector<std::uint8_t>{128, 0, 255, 255}));
    EXPECT_NEAR(fetch(from_texture, color.view(), 1)[0][0], 0.215861, 2e-3);
}

TEST_F(Compute, ReadsIntegerBitsAsFloatsAndGrey) {
    const Texture bits = graph.texture("bits", {.format = DXGI_FORMAT_R32_UINT, .typeless = true});
    graph.dispatch(probe::write_bits(), {{"bits", bits}, root_constants(ProbeRoot{.position = {0.75F}})}, {});
    View view = bits.view(DXGI_FORMAT_R32_FLOAT);
    EXPECT_EQ(fetch(from_texture, view, 1)[0], (Color{0.75F, 0, 0, 1}));
    view.grey = true;
    EXPECT_EQ(fetch(from_texture, view, 1)[0], (Color{0.75F, 0.75F, 0.75F, 1}));
}

TEST_F(Compute, SeesLayersAsAnArrayOrACube) {
    const Texture cube = graph.texture("cube", {2, 2, DXGI_FORMAT_R32_FLOAT, Usage::storage, 2, 6});
    graph.dispatch(probe::paint_layers(), {{"target_layers", cube.mip(1)}}, {1, 1, 6});
    const Colors faces = fetch(from_cube, cube.mip(1), 3);
    EXPECT_EQ((std::array{faces[0][0], faces[1][0], faces[2][0]}), (std::array{0.0F, 2.0F, 4.0F}));
    EXPECT_EQ(fetch(from_layers, cube.mip(1), 6)[5][0], 5);
    EXPECT_EQ(read<float>(graph, cube, 1, 3), std::vector{3.0F});
}

TEST_F(Compute, ConvertsTypedBuffers) {
    const Buffer typed = graph.create_buffer("typed", Numbers{0xff0000ff, 0x0000ff00}, DXGI_FORMAT_R8G8B8A8_UNORM);
    EXPECT_EQ(fetch(from_typed_buffer, typed.view(), 2), (Colors{{1, 0, 0, 1}, {0, 1, 0, 0}}));
}

TEST_F(Compute, AcceptsAnEmptyViewOfEveryShapeWithOneSample) {
    for (const ProbeSource source : {from_texture, from_typed_buffer, from_cube, from_layers}) {
        EXPECT_EQ(fetch(source, {}, 1).size(), 1U);
    }
}

TEST_F(Compute, SwitchesTablesWithinABind) {
    const Texture ramp = device.create_texture("ramp", {2, 1, DXGI_FORMAT_R32_FLOAT});
    const Texture hundred = device.create_texture("hundred", {1, 1, DXGI_FORMAT_R32_FLOAT});
    paint(ramp.view(), {1}, {2});
    paint(hundred.view(), {100}, {});
    const auto table = [&](D3D12_TEXTURE_ADDRESS_MODE mode) {
        const D3D12_SAMPLER_DESC sampler{D3D12_FILTER_MIN_MAG_MIP_POINT, mode, mode, mode};
        return graph.create_table(std::array{ramp.view(), View{}, hundred.view()}, std::array{sampler, sampler});
    };
    const std::array tables{table(D3D12_TEXTURE_ADDRESS_MODE_WRAP), table(D3D12_TEXTURE_ADDRESS_MODE_CLAMP)};
    EXPECT_EQ(read<float>(graph, hundred), std::vector{100.0F});  // Takes it out of the state that the tables need.

    constexpr std::uint32_t count = 1000;
    const Buffer colors = graph.buffer("colors", {count, sizeof(Color)});
    graph.bind(probe::from_table(), {{"colors", colors}}, graph.create_buffer("arguments", Numbers{1, 1, 1}));
    for (std::uint32_t i = 0; i < count; ++i) {
        graph.set_table(tables[i % 2]);
        graph.set_root(root_constants(ProbeRoot{.first = i, .position = {1.25F, 0.5F}}));
        graph.dispatch_indirect(0);
    }
    const Colors seen = read<Color>(graph, colors);
    for (std::uint32_t i = 0; i < count; ++i) ASSERT_EQ(seen[i][0], i % 2 == 0 ? 101 : 102) << i;
}

// These tables need ten heaps of samplers and more views than the first heap has.
TEST_F(Compute, TablesOutgrowTheVisibleHeapsWithinABind) {
    const Texture ramp = device.create_texture("ramp", {2, 1, DXGI_FORMAT_R32_FLOAT});
    paint(ramp.view(), {1}, {2});
    constexpr std::uint32_t count = 1200;
    std::vector<Table> tables;
    for (std::uint32_t i = 0; i < count; ++i) {
        std::vector<D3D12_SAMPLER_DESC> samplers;
        for (std::uint32_t bit = 0; bit < 16; ++bit) {
            const auto mode = (i >> bit & 1) != 0 ? D3D12_TEXTURE_ADDRESS_MODE_CLAMP : D3D12_TEXTURE_ADDRESS_MODE_WRAP;
            samplers.push_back({D3D12_FILTER_MIN_MAG_MIP_POINT, mode, mode, mode});
        }
        tables.push_back(graph.create_table(std::vector(128, ramp.view()), samplers));
    }
    for (int frame = 0; frame < 2; ++frame) {
        const Buffer colors = device.create_buffer("colors", {count, sizeof(Color)});
        graph.bind(probe::from_table(), {{"colors", colors}});
        for (std::uint32_t i = 0; i < count; ++i) {
            graph.set_table(tables[i]);
            graph.set_root(root_constants(ProbeRoot{.first = i, .position = {1.25F, 0.5F}}));
            graph.dispatch(Groups{});
        }
        const Colors seen = read<Color>(graph, colors);
        for (std::uint32_t i = 0; i < count; ++i) ASSERT_EQ(seen[i][0], (i & 2) == 0 ? 2 : 3) << i;
    }
}

TEST_F(Compute, HandsResultsFromTheComputeQueueToTheDirectOne) {
    Graph compute(device, QueueKind::compute);
    const Buffer numbers = device.create_buffer("numbers", {2});
    compute.pass("count");
    compute.dispatch(probe::scaled(2, 10), {{"numbers", numbers}}, {2});
    graph.wait_for(compute);
    graph.dispatch(probe::add_one(), {{"numbers", numbers}}, {2});
    EXPECT_EQ(read<std::uint32_t>(graph, numbers), (Numbers{11, 13}));
}

TEST_F(Compute, PipelinesCanBeMadeOnOtherThreads) {
    EXPECT_FALSE(device.is_prepared(probe::scaled(3, 0)));
    const auto prepare = [&] {
        for (const int scale : {2, 3}) device.prepare(probe::scaled(scale, 0));
    };
    const std::array threads{std::jthread(prepare), std::jthread(prepare)};
    const Buffer numbers = graph.buffer("numbers", {2});
    graph.dispatch(probe::scaled(3, 0), {{"numbers", numbers}}, {2});
    EXPECT_EQ(read<std::uint32_t>(graph, numbers), (Numbers{0, 3}));
    EXPECT_TRUE(device.is_prepared(probe::scaled(3, 0)));
}

}  // namespace burnish::gpu
