// Adapters and diagnostics.
#include "gpu/failure.h"
#include "gpu/gpu_fixture.h"
#include "gpu/graph_state.h"

namespace burnish::gpu {

class Diagnostics : public testing::Test {
protected:
    [[nodiscard]] bool warned(std::string_view words) const { return warnings.find(words) != std::string::npos; }

    std::string warnings;
    DeviceOptions options{.validate = true, .on_warning = [this](std::string_view line) { warnings += line; }};
};

TEST(Adapters, AreChosenByIndexNameOrLuid) {
    const std::vector<AdapterInfo> adapters = list_adapters();
    ASSERT_FALSE(adapters.empty());
    EXPECT_TRUE(std::ranges::is_sorted(adapters, {}, &AdapterInfo::software));
    const AdapterInfo& first = adapters.front();
    EXPECT_EQ(first.abilities.front().first, "feature level");
    for (const std::string& choice : {std::string("0"), first.name.substr(1, 6), first.luid}) {
        EXPECT_EQ(Device({.adapter = choice}).adapter().luid, first.luid);
    }
    EXPECT_ERROR("0: " + first.name, Device({.adapter = "no such adapter"}));
    EXPECT_ERROR("no usable adapter matches \"99\"", Device({.adapter = "99"}));
}

TEST(Text, IgnoresTheHostsLocale) {
    struct Thousands : std::numpunct<char> {
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Thousands));
    const std::string described = describe(E_OUTOFMEMORY);
    std::locale::global(before);
    EXPECT_EQ(described, "out of memory (0x8007000e)");
}

TEST_F(Diagnostics, SoftwareIsSaidAloud) {
    const Device device(options);
    EXPECT_EQ(warned("rendering in software"), device.adapter().software);
}

TEST_F(Diagnostics, ThePlatformsLayerCatchesAMissingTransition) {
    Device device(options);
    if (warned("layer is missing") || warned("layer stays off")) GTEST_SKIP() << warnings;
    Graph graph(device);
    const Texture texture = device.create_texture("unready", {.format = DXGI_FORMAT_R32_FLOAT});
    graph.dispatch(probe::paint(), {{"target", texture}, {"constants", graph.constants(Color{})}}, {});
    resource_of(texture).tracking.mips[0].state = D3D12_RESOURCE_STATE_COPY_SOURCE;
    EXPECT_ERROR("validation: ", read<float>(graph, texture));
}

#ifndef _WIN32
TEST_F(Diagnostics, TheKhronosLayerChecksSynchronisation) {
    Device device(options);
    if (warned("layer is missing") || warned("layer stays off")) GTEST_SKIP() << warnings;
    Graph graph(device);
    const Buffer buffer = graph.create_buffer("unready", Numbers{1});
    resource_of(buffer).tracking.mips[0].state = D3D12_RESOURCE_STATE_COPY_SOURCE;
    EXPECT_ERROR("SYNC-HAZARD-READ-AFTER-WRITE", read<float>(graph, buffer));
}
#endif

TEST_F(Diagnostics, ResourcesThatOutliveTheirDeviceAreNamed) {
    Buffer survivor;
    {
        Device device(options);
        survivor = device.create_buffer("survivor", {1});
    }
    EXPECT_TRUE(warned("live objects at exit: survivor")) << warnings;
}

TEST_F(Diagnostics, LeakedDirect3dObjectsAreCounted) {
    Com<ID3D12Fence> leaked;
    Device(options).state()->d3d.CreateFence(0, D3D12_FENCE_FLAG_NONE, BURNISH_OUT(leaked));
    EXPECT_TRUE(warned("Direct3D objects")) << warnings;
}

TEST_F(Diagnostics, RunningOutOfMemoryIsAnErrorThatSaysWhatToDo) {
    Device& device = test::shared_device();
    EXPECT_ERROR("out of GPU memory: cannot make albedo with", device.state()->check(E_OUTOFMEMORY, "make albedo"));
    EXPECT_ERROR(
        "vast", device.create_texture("vast", {16384, 16384, DXGI_FORMAT_R32G32B32A32_FLOAT, Usage::sampled, 1, 2048}));
}

// Windows has one device for each adapter, so removing it would remove the other tests' too: CTest runs this alone.
TEST(DeviceLoss, NamesTheLastFinishedPassAndANewDeviceWorks) {
    for (int life = 0; life < 2; ++life) {
        Device device;
        Graph graph(device);
        const Buffer numbers = graph.create_buffer("numbers", Numbers{1});
        graph.pass("survived");
        graph.dispatch(probe::add_one(), {{"numbers", numbers}}, {});
        EXPECT_EQ(read<std::uint32_t>(graph, numbers), Numbers{2});

        device.inject_loss();
        try {
            graph.pass("doomed");
            graph.wait();
            ADD_FAILURE() << "the loss went unnoticed";
        } catch (const Error& error) {
            EXPECT_EQ(error.kind(), Error::Kind::device_lost);
            EXPECT_PRED_FORMAT2(testing::IsSubstring, "device removed (0x887a0005)", error.what());
            EXPECT_PRED_FORMAT2(testing::IsSubstring, "last finished pass: survived", error.what());
        }
    }
}

}  // namespace burnish::gpu
