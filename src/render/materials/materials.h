// A world's materials on the GPU: their rows, their alpha masks and their bins.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "gpu/range_allocator.h"
#include "render/core/tuning.h"
#include "render/custom/shader_program.h"
#include "render/materials/material_rows.h"
#include "render/textures/alpha_masks.h"

namespace burnish::render {

/// Materials that one dispatch shades: they share a shader variant, textures and samplers.
struct Bin {
    std::uint32_t number = 0;  ///< What instances name it by.
    std::uint32_t level = 0;   ///< MATERIAL_ of shared/shading_types.h.
    bool transparent = false;
    bool transmits = false;
    std::uint32_t slots = 0;  ///< A bit for each map.
    int materials = 0;
    int patch_meshes = 0;  ///< The tessellated primitives that have one of those.
    gpu::Table table;
    const ShaderProgram* program = nullptr;  ///< Of materials that have a shader of their own.

    /// What to run in place of one of the renderer's shaders that reads a material.
    [[nodiscard]] const gpu::Shader& shader(const gpu::Shader& embedded) const {
        return program != nullptr ? program->variant(embedded) : embedded;
    }
    [[nodiscard]] bool has(bool ShaderTraits::*trait) const { return program != nullptr && program->traits().*trait; }
};

/// A material's number on the GPU. 0 is glTF's default material.
constexpr std::uint32_t material_number(int index) {
    return static_cast<std::uint32_t>(index + 1);
}

constexpr int material_index(std::uint32_t number) {
    return static_cast<int>(number) - 1;
}

class Materials {
public:
    Materials(gpu::Graph& graph, const Tuning& tuning, const Scene& scene, const TextureSet& textures,
              ShaderPrograms& programs);

    struct Change {
        bool instances = false;  ///< Its bin or its INSTANCE_ flags have changed.
        bool coverage = false;   ///< Its alpha covers other samples.
    };
    /// Takes a material's present values. Its textures must exist.
    Change update(std::uint32_t number);
    /// Says that a texture has other texels. Returns the materials that use it.
    std::vector<std::uint32_t> invalidate(std::uint64_t serial);

    /// Says that a mesh which is drawn has this material, or has it no longer. Only such materials are in bins.
    void add_user(std::uint32_t number, int mesh);
    void remove_user(std::uint32_t number, int mesh);
    [[nodiscard]] const std::set<int>& users(std::uint32_t number) const { return entries_[number].users; }
    /// Counts Bin::patch_meshes anew, from the material of each tessellated primitive.
    void count_patch_meshes(std::span<const std::uint32_t> numbers);

    /// What shaders take for the GPU's world origin, and for the time.
    void set_clock(const glm::dvec3& origin, double time);
    void flush();

    /// The material as it is drawn, which its shader may change. For example, one that writes alpha makes it masked.
    [[nodiscard]] const Material& operator[](std::uint32_t number) const;
    /// Null if it has no shader.
    [[nodiscard]] const ShaderProgram* program_of(std::uint32_t number) const { return entries_[number].program; }
    /// The material must have a user.
    [[nodiscard]] const Bin& bin_of(std::uint32_t number) const { return *entries_[number].bin; }
    /// Pairs of a key and a bin, sorted so that bins of one variant are together.
    [[nodiscard]] const auto& bins() const { return bins_; }
    template <class Predicate>
    [[nodiscard]] bool any_bin(Predicate predicate) const {
        return std::ranges::any_of(bins_, predicate, &std::map<BinKey, Bin>::value_type::second);
    }
    [[nodiscard]] bool any_shader(bool ShaderTraits::*trait) const {
        return any_bin([&](const Bin& bin) { return bin.has(trait); });
    }
    /// Compiles, on all cores, what bins with programs will run in place of these compute shaders, which may be null.
    void prepare_variants(const std::function<const gpu::Shader*(const Bin&)>& embedded_for) const;
    /// More than the number of any bin.
    [[nodiscard]] std::uint32_t bin_capacity() const { return static_cast<std::uint32_t>(bin_numbers_.end()); }
    [[nodiscard]] const TextureSet& textures() const { return textures_; }

    /// What material_rows.hlsli and alpha_mask.hlsli declare.
    [[nodiscard]] gpu::Bindings bindings() const {
        return {{"materials", rows_.buffer()}, {"alpha_masks", masks_.pool()}};
    }

private:
    struct BinKey {
        bool transparent = false;
        std::uint32_t level = 0;
        std::size_t program = 0;  ///< See ShaderProgram::number.
        bool transmits = false;
        /// The serials of the slots' textures, and then of the shader's.
        std::array<std::uint64_t, slot_count + hlsl::MOST_SHADER_MAPS> textures{};
        std::array<std::array<std::uint8_t, sizeof(Sampler)>, hlsl::SAMPLED_SLOTS> samplers{};
        auto operator<=>(const BinKey&) const = default;  // NOLINT(modernize-use-nullptr): it sees a 0 in this.
    };
    struct Entry {
        BinKey key;
        std::uint32_t instance_flags = 0;
        std::uint64_t mask = 0;             ///< The serial of its texture, if it has one.
        std::array<glm::uvec4, 3> alpha{};  ///< What the rasterisers read of its rows.
        std::set<int> users;
        Bin* bin = nullptr;
        const ShaderProgram* program = nullptr;
        std::unique_ptr<Material> drawn;  ///< Only with a program.
    };

    [[nodiscard]] std::vector<const SceneTexture*> textures_of(std::uint32_t number) const;
    [[nodiscard]] BinKey key_of(std::uint32_t number) const;
    [[nodiscard]] gpu::Table make_table(std::uint32_t number, const BinKey& key);
    void read_shader(std::uint32_t number);
    void enter_bin(std::uint32_t number);
    void leave_bin(Entry& entry);
    void change_mask(Entry& entry, const SceneTexture* mask);
    const MaterialRows& pack(std::uint32_t number);

    gpu::Graph& graph_;
    const Tuning& tuning_;
    const Scene& scene_;
    const TextureSet& textures_;
    ShaderPrograms& programs_;
    Material default_;
    glm::vec4 clock_{0};
    gpu::Texture white_;        ///< For the maps that a shader is not given.
    gpu::Texture flat_height_;  ///< Lavapipe can crash when a domain shader samples a null descriptor.
    AlphaMasks masks_;
    MirroredBuffer<MaterialRows> rows_{"materials"};
    std::vector<Entry> entries_;
    std::map<BinKey, Bin> bins_;
    gpu::RangeAllocator bin_numbers_;
};

}  // namespace burnish::render
