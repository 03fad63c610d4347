// The images that a scene's materials ask for. Each is read once, and all are decoded side by side.
#pragma once

#include <map>

#include "io/asset_folder.h"
#include "io/images/codecs.h"
#include "io/load.h"

namespace burnish::io {

bool is_srgb(const Material& material, Slot slot);

/// Whether a queued image stands for UDIM tiles.
enum class Tiling : std::uint8_t {
    none,
    possible,  ///< It is named like the first tile, which is all that Maya writes.
    certain,
};

class ImageQueue {
public:
    /// Makes an image from those that it was given as inputs, no wider and no higher than they are. It may run on any
    /// thread.
    using Recipe = std::function<Image(std::span<const Image* const> inputs)>;

    explicit ImageQueue(Load& load) : load_(load) {}

    /// These return a number for TextureRef::image. An image is made only if a material still has it at finish().
    int add(Image image);
    int add_bytes(std::string name, std::function<ByteView(Bytes& storage)> bytes);
    int add_file(const Path& path);

    /// A missing file gives a warning and no_index.
    int add_single(std::string_view reference, AssetFolder& folder);

    /// The same, but it may name UDIM tiles. Those are looked for later, by tile_of, which must replace the image and
    /// all that is derived from it before finish().
    int add_reference(std::string_view reference, AssetFolder& folder);

    /// Asking again with the same key gives the same image. Where an input lacks a UDIM tile that another has, it is
    /// one texel with its value from `blanks` in all channels, or white.
    int add_derived(const std::string& key, Recipe recipe, std::vector<int> inputs,
                    std::vector<std::uint8_t> blanks = {});

    [[nodiscard]] Tiling tiling(int image) const { return entries_[image].tiling; }

    /// An image that is not tiled is its own tile. A missing tile gives a warning and no_index.
    int tile_of(int image, int tile);

    /// Has finish() scale the maps that use this image, so that its texels are square where UVs are.
    void keep_proportions(int image) { entries_[image].keep_proportions = true; }

    /// Has finish() make a blended material opaque if this is its base colour map, and neither has any transparency.
    void blend_only_if_transparent(int image) { entries_[image].may_be_opaque = true; }

    /// Fills `images` with the images in use, and renumbers the materials' references to them.
    void finish(std::span<Material> materials, std::vector<Image>& images);

    /// The same for a queue that serves one load after another. Returns an id for each image, which is the same in
    /// each load that uses it in the same ways. An image whose id is `held` is not made, and has no texels.
    std::vector<std::uint64_t> finish_for_now(std::span<Material> materials, std::vector<Image>& images,
                                              const std::set<std::uint64_t>& held);
    /// The number that the next image gets.
    [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
    /// Frees those images with these numbers that have no file of their own, once their model is no longer wanted.
    void forget(int first, int end);
    /// Has UDIM tiles looked for again.
    void forget_tiles();

private:
    /// An image comes from a file, or from a recipe, or is there from the start.
    struct Entry {
        Image image;  ///< Until it is made: its name, and the most that its size and format can be.
        std::function<ByteView(Bytes& storage)> file;
        Path path;  ///< If it has a file of its own.
        Bytes storage;
        std::size_t file_size = 0;
        std::optional<OpenedImage> opened;
        Recipe recipe;
        std::vector<int> inputs;
        std::vector<std::uint8_t> blanks;
        Tiling tiling = Tiling::none;
        std::function<int(int tile)> find_tile;
        std::size_t round = 0;  ///< One more than the latest of its inputs.
        bool keep_proportions = false;
        bool may_be_opaque = false;
        bool is_opaque = false;  ///< Found out only if it may be.
        bool held = false;
        bool needed = false;
        bool srgb = false;
        bool only_normals = true;
        int number = no_index;  ///< In the finished scene.

        /// Takes the image that the file holds, and lets go of the file.
        void set_decoded(Image decoded);
    };

    int add_entry(Entry entry);
    int derive_tile(int image, int tile);
    void open_files(std::span<Entry* const> entries);
    void find_flat_maps(std::span<Entry* const> entries);
    void size_up(std::span<Entry* const> entries);
    void make(Entry& entry);
    void make_images();

    Load& load_;
    std::vector<Entry> entries_;
    std::map<std::pair<Path, std::uint64_t>, int> files_;  ///< By path and stamp.
    std::map<std::string, int> derived_;
    std::map<std::pair<Path, std::string>, int> tiled_;  ///< By folder and reference.
    std::map<std::pair<int, int>, int> tiles_;           ///< By image and tile.
    std::optional<Budget> tiles_looked_for_{limits::udim_tiles};
};

}  // namespace burnish::io
