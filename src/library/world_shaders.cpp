// The calls of a World that concern a program's own shaders.
#include <algorithm>

#include "io/shader_files.h"
#include "library/renderer_state.h"

namespace burnish {
namespace {

/// Follows the files of shaders from one call of refresh_shaders to the next.
class ShaderWatch {
public:
    ShaderWatch(std::map<std::string, std::uint64_t>& stamps, render::ShaderPrograms& programs)
        : stamps_(stamps), programs_(programs) {}

    /// Calls `replace` with a copy of the Material or the PostPass that has the new text, if there is any.
    template <class Owner, class Replace>
    void refresh(const Owner& owner, const Replace& replace) {
        if (owner.shader.empty() || !was_saved(owner.shader_sources)) return;
        try {
            Owner next = owner;
            io::set_shader(next, io::read_shader_again(owner.shader_sources));
            if (std::ranges::equal(next.shader_sources, owner.shader_sources, {}, &SourceFile::text, &SourceFile::text))
                return;
            const render::ShaderProgram& program = programs_.compile(next);
            std::erase_if(next.parameters, [&](const Parameter& given) { return !program.fault_of(given).empty(); });
            replace(next);
            changed_ = true;
        } catch (const Error& error) {
            if (!error_) error_ = error;
        }
    }

    /// Throws the first error, now that all the other shaders have been taken.
    bool finish() {
        stamps_ = std::move(seen_);
        if (error_) throw Error(*error_);
        return changed_;
    }

private:
    bool was_saved(const std::vector<SourceFile>& sources) {
        bool saved = false;
        for (const SourceFile& source : sources) {
            const auto [now, is_new] = seen_.try_emplace(source.name);
            if (is_new) now->second = path_stamp(io::path_from_utf8(source.name));
            const auto last = stamps_.find(source.name);
            // An editor may take the file away for a moment while it saves.
            saved = saved || (now->second != 0 && (last == stamps_.end() || last->second != now->second));
        }
        return saved;
    }

    std::map<std::string, std::uint64_t>& stamps_;
    render::ShaderPrograms& programs_;
    std::map<std::string, std::uint64_t> seen_;
    std::optional<Error> error_;
    bool changed_ = false;
};

}  // namespace

void World::set_passes(std::vector<PostPass> passes) {
    for (PostPass& pass : passes) io::carry_shader(pass);
    world_->world.assets().set(std::move(passes));
}

std::vector<ParameterInfo> World::shader_parameters(MaterialHandle material) const {
    const Material& own = get(material);
    if (own.shader.empty()) return {};
    const auto& declared = world_->world.assets().programs().compile(own).parameters();
    return {declared.begin(), declared.end()};
}

bool World::refresh_shaders() {
    render::Assets& assets = world_->world.assets();
    ShaderWatch watch(world_->shader_stamps, assets.programs());
    for (int index = 0; index < std::ssize(scene().materials); ++index) {
        watch.refresh(scene().materials[index], [&](const Material& next) { assets.set(MaterialHandle(index), next); });
    }
    std::vector<PostPass> passes = scene().passes;
    for (PostPass& pass : passes) {
        watch.refresh(pass, [&](const PostPass& next) {
            pass = next;
            assets.set(passes);
        });
    }
    return watch.finish();
}

}  // namespace burnish
