// The pass that docs/architecture.md adds. CMakeLists.txt takes its code from that page.
#include "render/post/vignette.h"

#include "pass_fixture.h"

namespace burnish::render {
namespace {

using ManualPassTest = PassTest;

TEST_F(ManualPassTest, DarkensTheCornersAndIsTimed) {
    const gpu::Texture flat = upload(Texels::paint(19, 5, [](auto, auto) { return glm::vec4(2, 2, 2, 1); }));
    const Texels seen = download(vignette(frame(19, 5), flat));
    EXPECT_TRUE(close_to(seen.at(9, 2), glm::vec4(2, 2, 2, 1), 1e-5F));
    EXPECT_TRUE(close_to(seen.at(18, 4), glm::vec4(glm::vec3(2 * (1 - 81.0F / 361 - 0.16F)), 1), 1e-5F));
    graph.wait();
    EXPECT_EQ(graph.timings().passes.at(0).first, "vignette");
}

TEST_F(ManualPassTest, LeavesDataAlone) {
    const gpu::Texture flat = upload(Texels::paint(19, 5, [](auto, auto) { return glm::vec4(2, 2, 2, 1); }));
    settings.show = Show::depth;
    EXPECT_EQ(download(vignette(frame(19, 5), flat)).at(18, 4).x, 2);
}

}  // namespace
}  // namespace burnish::render
