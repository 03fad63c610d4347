#include "library/renderer_state.h"

namespace burnish {

View::View(std::unique_ptr<State> state) : view_(std::move(state)) {}
View::~View() = default;
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;

Image View::render(const Settings& settings, Encoding encoding, const ProgressCallback& progress) {
    return within_memory("render this picture",
                         [&] { return view_->lit(settings).render(settings, encoding, progress); });
}

PendingPicture View::start(const Settings& settings, Encoding encoding) {
    return start(settings, std::array{Output{settings.show, encoding}}).front();
}
std::vector<PendingPicture> View::start(const Settings& settings, std::span<const Output> outputs) {
    return within_memory("render this picture", [&] { return view_->lit(settings).start(settings, outputs); });
}
Image View::finish(const PendingPicture& picture) {
    return within_memory("render this picture", [&] { return view_->view.finish(picture); });
}

void View::draw(const Settings& settings) {
    within_memory("draw this frame", [&] { view_->lit(settings).next_frame(settings); });
    view_->graph().end_frame();
}

float View::refine(const Settings& settings) {
    const float done = within_memory("render this picture", [&] { return view_->lit(settings).refine(settings); });
    view_->graph().end_frame();
    return done;
}

PixelInfo View::inspect(std::uint32_t x, std::uint32_t y) {
    return view_->view.inspect({x, y});
}

Image View::newest_picture() {
    return view_->view.newest_picture();
}

FrameStats View::stats() const {
    return view_->view.stats();
}

float View::exposure() const {
    return view_->view.exposure();
}

Exposure View::meter(std::span<const Settings> views) {
    if (views.empty()) return {};
    return within_memory("meter this scene", [&] { return view_->lit(views.front()).meter(views); });
}

}  // namespace burnish
