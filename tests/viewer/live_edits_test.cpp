// An edit changes only what it must in the world, and yet that world is the one that the saved scene gives.
#include <random>

#include "viewer/editing_fixture.h"

namespace burnish::app {
namespace {

class LiveEdits : public Editing {
protected:
    LiveEdits() {
        samples::Gltf doubled = samples::Gltf().set_image("wood.png").set("/materials/0/doubleSided", "true");
        const std::string both_ways = samples::raw<std::uint16_t>({0, 1, 2, 0, 2, 1});
        doubled.set_primitive("/indices", doubled.add_accessor(both_ways, 5123, "SCALAR", 6));
        models_ = {folder / "models/model.gltf", folder.write("models/doubled.gltf", doubled.text()),
                   folder.write("models/rich.glb", samples::rich_gltf().glb())};
        const samples::Png stripes{.width = 2, .height = 2, .rows = {250, 90, 200, 255, 20, 160, 240, 255}};
        folder.write("maps/tile.1002.png", samples::png_of(20, 220, 230));
        images_ = {{},
                   folder.write("maps/stripes.png", stripes.bytes()),
                   folder.write("maps/tile.1001.png", samples::png_of(180, 120, 220)),
                   folder / "models/wood.png"};
    }

    void edit_at_random() {
        std::vector<int> nodes;
        for (int node = 0; node < std::ssize(document.stored().nodes); ++node) {
            if (document.stored().nodes[node].in_scene) nodes.push_back(node);
        }
        const std::vector materials(document.materials_in_use().begin(), document.materials_in_use().end());
        const auto add_a_model = [&] {
            add([&](SceneDraft& draft) { return draft.add_model(one_of(models_), "", somewhere()); });
        };
        if (materials.empty()) return add_a_model();
        const auto set_a_map = [&] {
            const std::vector<std::string> maps{"base_color", "normal", "roughness", "metallic", "emissive"};
            const std::string key = document.material_key(one_of(materials));
            const std::string map = one_of(maps);
            document.set_map(key, map, one_of(images_));
        };
        const auto change_material = [&](const std::function<void(Material&)>& change) {
            const int index = one_of(materials);
            Material material = document.stored().materials[index];
            change(material);
            document.edit(index, material);
        };
        const std::vector<std::function<void()>> edits{
            add_a_model,
            set_a_map,
            set_a_map,
            [&] { add([&](SceneDraft& draft) { return draft.add_model({}, "cube", somewhere()); }); },
            [&] { add_light(document, LightType::directional); },
            [&] { add_camera(document); },
            [&] { document.remove(one_of(nodes)); },
            [&] { document.show_node(one_of(nodes), false); },
            [&] {
                const int node = one_of(nodes);
                if (can_scale(document, node)) document.place(node, somewhere());
            },
            [&] { change_material([&](Material& material) { material.base_color[1] = fraction(); }); },
            [&] { change_material([&](Material& material) { material.double_sided = !material.double_sided; }); },
            [&] { document.undo(); },
            [&] {
                for (int step = 0; step < 3; ++step) document.undo();
                document.redo();
            },
        };
        one_of(edits)();
    }

    /// Changes a file's bytes where no watch sees it, so that reading it again fails.
    void spoil(const std::string& name) {
        const auto written = last_write_time(folder / name);
        last_write_time(folder.write(name, std::string(folder.read(name).size(), '?')), written);
    }

    std::mt19937 random;

private:
    template <class T>
    const T& one_of(const std::vector<T>& list) {
        return list[random() % list.size()];
    }
    float fraction() { return static_cast<float>(random() % 1024) / 1024; }
    /// No two surfaces lie in one plane, where the order of the edits would decide which shows.
    Transform somewhere() {
        return {{2 * fraction() - 1, 2 * fraction() - 1, fraction()},
                rotation_from_angles({40 * fraction(), 40 * fraction(), 360 * fraction()}),
                {0.75, 0.75, 0.5}};
    }
    void add(const std::function<DraftNode(SceneDraft&)>& thing) { document.restructure("adding", thing); }

    std::vector<Path> models_;
    std::vector<Path> images_;
};

/// By more than rounding: an edited world keeps the origin that it had at first.
int pixels_that_differ(const Image& one, const Image& other) {
    std::set<std::size_t> pixels;
    for (std::size_t i = 0; i < one.data.size(); ++i) {
        if (std::abs(one.data[i] - other.data.at(i)) > 1) pixels.insert(i / 4);
    }
    return static_cast<int>(pixels.size());
}

TEST_F(LiveEdits, ThePictureIsThatOfTheSavedSceneAfterAnyEdits) {
    Renderer anew;
    // Shadow maps are slow in software, and their texels lie on a grid around the origin that a world had at first.
    const Settings settings{.size = {48, 48}, .quality = Quality::plain, .shadows = Shadows::off};
    std::set<std::vector<std::uint8_t>> pictures;
    for (const unsigned seed : {1, 2}) {
        random.seed(seed);
        open(folder / "models/model.gltf");
        for (int step = 0; step < 40; ++step) {
            edit_at_random();
            settle();
            const Edit* last = document.history().to_undo();
            SCOPED_TRACE(fmt::format("seed {}, step {}: {}", seed, step, last != nullptr ? last->label : ""));
            ASSERT_FALSE(document.message.is_error) << document.message.text;
            ASSERT_TRUE(document.save(folder / "scene.json", Outsiders::refer)) << document.message.text;
            anew.set_scene(load_scene(folder / "scene.json"));

            Settings view = settings;
            view.viewpoint = Viewpoint{look_at({0.3, 0.4, 5}, {0, 0, 0})};
            if (step % 2 == 1) view.time = 0.25;
            if (step % 3 == 1 && !anew.scene().variants.empty()) view.variant = anew.scene().variants.back();
            const Image picture = document.renderer().render(view);
            ASSERT_EQ(pixels_that_differ(picture, anew.render(view)), 0) << folder.read("scene.json");
            ASSERT_EQ(document.scene().cameras.size(), anew.scene().cameras.size());
            pictures.insert(picture.data);
        }
    }
    EXPECT_GT(pictures.size(), 30U);
}

TEST_F(LiveEdits, NoEditReadsTheFilesOfWhatStays) {
    const std::string before = shown();
    spoil("models/model.gltf");
    spoil("models/wood.png");
    const std::string paint = document.material_key(0);
    const Path shader = folder.write("own.hlsl", "void shade(Surface s, inout Material m) { m.roughness = 0.5; }");
    const std::vector<std::function<void()>> edits{
        [&] { document.set_map(paint, "normal", folder / "maps/stripes.png"); },
        [&] { add_camera(document); },
        [&] { delete_selection(document); },
        [&] { add_model(document, folder / "models/rich.glb"); },
        [&] { document.remove(document.stored().nodes.at(0).parent); },
        [&] { document.undo(); },
        [&] { document.set_map(paint, "base_color", {}); },
        [&] { document.undo(); },
        [&] {
            document.restructure("a shader", [&](SceneDraft& draft) {
                draft.set_shader(paint, shader);
                return std::nullopt;
            });
        },
    };
    for (const auto& edit : edits) {
        const std::uint64_t layouts = document.layouts();
        edit();
        settle();
        EXPECT_EQ(document.layouts(), layouts + 1) << document.message.text;
    }
    while (document.history().to_undo() != nullptr && !document.message.is_error) undo();
    EXPECT_EQ(shown(), before) << document.message.text;
}

TEST_F(LiveEdits, AShaderThatDoesNotCompileChangesNothing) {
    const std::string before = shown();
    document.restructure("two changes", [&](SceneDraft& draft) {
        draft.set_map(document.material_key(0), "normal", folder / "maps/stripes.png");
        draft.set_shader(draft.add_model({}, "cube").name, folder.write("broken.hlsl", "void shade("));
        return std::nullopt;
    });
    settle();
    EXPECT_THAT(document.message.text, HasSubstr("broken.hlsl"));
    EXPECT_EQ(shown(), before);
    add_shape(document, "cube");
    settle();
    EXPECT_EQ(document.model_count(), 2);
}

}  // namespace
}  // namespace burnish::app
