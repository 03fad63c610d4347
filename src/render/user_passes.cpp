#include "render/user_passes.h"

#include <algorithm>

#include "render/frame_settings.h"

namespace burnish::render {
namespace {

struct Pass {
    const ShaderProgram& program;
    ParameterRows values;
};

class PassRun {
public:
    PassRun(World& world, FramePasses& passes, const Frame& frame) : world_(world), passes_(passes), frame_(frame) {
        for (const PostPass& pass : world.posed().scene().passes) {
            const ShaderProgram& program = world.assets().programs().compile(pass);
            list_.push_back({program, program.pack(pass.parameters)});
        }
    }

    /// Draws the data that the passes read, at the pixels' centres. A moving picture's lists are large enough already.
    void draw_data(const FrameMaker& frame_for, const PreviousPose& previous, bool moving) {
        do {
            SampleInputs inputs{.previous = previous};
            const auto draw = [&](bool ShaderTraits::*trait, std::string_view name, Show show) {
                const bool wanted =
                    std::ranges::any_of(list_, [&](const Pass& pass) { return pass.program.traits().*trait; });
                data_ += {{name, wanted ? channel(frame_for, show, inputs) : gpu::Texture()}};
            };
            draw(&ShaderTraits::reads_depth, "depths", Show::depth);
            draw(&ShaderTraits::reads_normal, "normals", Show::normal);
            draw(&ShaderTraits::reads_id, "ids", Show::instance_id);
            draw(&ShaderTraits::reads_motion, "motions", Show::motion);
            if (moving || inputs.surfaces.empty()) return;
            passes_.request_feedback();
        } while (passes_.overflowed());
    }

    [[nodiscard]] gpu::Texture run(gpu::Texture picture, bool after) const {
        const auto [width, height] = frame_.settings.size;
        const hlsl::PassConstants constants{{width, height}, static_cast<float>(frame_.settings.time.value_or(0))};
        for (const auto& [program, values] : list_) {
            if (!(after ? program.traits().after_tone_map : program.traits().before_tone_map)) continue;
            frame_.graph.pass("own passes");
            const gpu::Texture target = frame_.graph.texture("own pass", picture.desc());
            frame_.graph.dispatch(program.kernel(after ? "custom/pass.run AFTER=1" : "custom/pass.run AFTER=0"),
                                  data_ + gpu::Bindings{gpu::root_constants(constants),
                                                        {"pass_parameters", frame_.graph.constants(values)},
                                                        {"source", picture},
                                                        {"target", target}},
                                  gpu::tiles(width, height, 16));
            picture = target;
        }
        return picture;
    }

private:
    gpu::Texture channel(const FrameMaker& frame_for, Show show, SampleInputs& inputs) {
        Settings settings = frame_.settings;
        settings.show = show;
        settings.aa = AntiAliasing::none;
        settings.samples = 1;
        Accumulation data{settle(settings, frame_.graph.device()), Encoding::linear, {glm::vec2(0)}};
        data.clear();
        const Frame frame = frame_for(data.settings);
        if (show != Show::motion) return passes_.draw(frame, data, inputs);
        return find_motion(frame, world_.scene(), inputs.previous, passes_.find_surfaces(frame, inputs));
    }

    World& world_;
    FramePasses& passes_;
    const Frame& frame_;
    std::vector<Pass> list_;
    gpu::Bindings data_;
};

}  // namespace

bool has_user_passes(const GpuScene& scene, const Settings& settings) {
    return settings.show == Show::beauty && !scene.posed().scene().passes.empty();
}

Picture finish_picture(World& world, FramePasses& passes, Accumulation& output, const Frame& frame,
                       const FrameMaker& frame_for, const PreviousPose& previous) {
    if (!has_user_passes(world.scene(), output.settings)) return output.finish(frame);
    PassRun run(world, passes, frame);
    run.draw_data(frame_for, previous, output.moving);
    output.color = run.run(output.color, false);
    Picture picture = output.finish(frame);
    if (output.encoding != Encoding::linear) picture.finished = run.run(picture.finished, true);
    return picture;
}

}  // namespace burnish::render
