// Has a world show one load of a draft after another, and gives it only what it does not have yet.
#pragma once

#include <burnish/scene_draft.h>
#include <burnish/world.h>

namespace burnish::app {

/// What the last change took out of the scene stays in the world, unused, so that undoing it uploads nothing.
class SceneMirror {
public:
    /// For DraftReader::load.
    [[nodiscard]] std::set<std::uint64_t> held() const;

    /// These leave in `next` only its nodes, materials and lights, with the world's indices. If they throw, the world
    /// shows what it did. `thumbnails` are those of its images.
    void replace(World& world, DraftScene& next, std::vector<Image> thumbnails);
    /// For a scene that was loaded with held(), by the same reader as the last one.
    void follow(World& world, DraftScene& next, std::vector<Image> thumbnails);

    [[nodiscard]] const Image& thumbnail(int image) const { return thumbnails_.at(image); }

private:
    /// The world's things of one kind.
    template <class Thing>
    struct Pool {
        std::map<std::uint64_t, int> indices;  ///< By id.
        std::vector<std::uint64_t> shown;

        void reset(const std::vector<std::uint64_t>& ids);
        /// The index for each id. `add` is called with the place in `ids` of each that is new.
        template <class Add>
        std::vector<int> find_or_add(const std::vector<std::uint64_t>& ids, const Add& add);
        /// Removes all that is neither shown now nor was until now.
        void sweep(World& world, const std::vector<std::uint64_t>& ids);
    };

    void set_variants(World& world, const std::vector<std::string>& variants);

    Pool<Image> images_;
    Pool<Material> materials_;
    Pool<Mesh> meshes_;
    std::map<int, Image> thumbnails_;
};

}  // namespace burnish::app
