// Seeded runs of random calls. However a world came to be as it is, it is drawn as a fresh renderer would draw it.
#include <random>

#include "library_fixture.h"

namespace burnish {
namespace {

/// Makes the same random edits to any number of renderers.
class RandomEditor {
public:
    RandomEditor(unsigned seed, Renderer& renderer) : random_(seed), renderer_(renderer) {
        renderer_.set_scene(walking_square());
        model_ = renderer_.add_model(walking_square());
        images_ = {renderer_.add_image(random_image())};
        materials_ = {renderer_.add_material(random_material())};
        meshes_ = {renderer_.add_mesh(random_mesh())};
        light_ = renderer_.add_light({.intensity = 300});
    }

    void edit() {
        switch (random_() % 16) {
            case 0: images_.push_back(renderer_.add_image(random_image())); break;
            case 1: materials_.push_back(renderer_.add_material(random_material())); break;
            case 2: meshes_.push_back(renderer_.add_mesh(random_mesh())); break;
            case 3: nodes_.push_back(renderer_.add_instance(light_, {{between(-9, 9), between(-9, 9), 20}})); break;
            case 4: players_.push_back(nodes_.emplace_back(renderer_.add_instance(model_, random_transform()))); break;
            case 5: change(images_, [&](ImageHandle image) { renderer_.set_image(image, random_image()); }); break;
            case 6:
                change(materials_, [&](MaterialHandle old) { renderer_.set_material(old, random_material()); });
                break;
            case 7: change(meshes_, [&](MeshHandle mesh) { renderer_.set_mesh(mesh, random_mesh()); }); break;
            case 8: change(nodes_, [&](NodeHandle node) { renderer_.set_transform(node, random_transform()); }); break;
            case 9: change(nodes_, [&](NodeHandle node) { renderer_.set_visible(node, random_() % 3 != 0); }); break;
            case 10:
                change(players_,
                       [&](NodeHandle node) { renderer_.play(node, chance() ? "up" : "right", between(0, 1)); });
                break;
            case 11: change(nodes_, [&](NodeHandle node) { renderer_.remove(node); }); break;
            case 12:
                remove_one(meshes_);
                remove_one(materials_);
                remove_one(images_);
                break;
            default: add_mesh_instance();
        }
    }

private:
    bool chance() { return random_() % 2 == 0; }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(random_() % 10007) / 10007;
    }
    float fraction() { return static_cast<float>(between(0, 1)); }
    template <class T>
    T any(const std::vector<T>& list) {
        return list[random_() % list.size()];
    }

    /// Stale handles stay in the lists, so refusals are part of the run.
    template <class T, class Change>
    void change(const std::vector<T>& handles, const Change& apply) {
        try {
            if (!handles.empty()) apply(any(handles));
        } catch (const Error& error) {
            ASSERT_EQ(error.kind(), Error::Kind::usage) << error.what();
        }
    }
    /// The first of each kind stays, for new things to refer to.
    template <class T>
    void remove_one(std::vector<T>& handles) {
        change(handles, [&](T handle) {
            if (handle == handles.front()) return;
            renderer_.remove(handle);
            std::erase(handles, handle);
        });
    }

    void add_mesh_instance() {
        const NodeHandle parent = nodes_.empty() || random_() % 4 != 0 ? NodeHandle() : any(nodes_);
        change(meshes_, [&](MeshHandle mesh) {
            nodes_.push_back(renderer_.add_instance(mesh, random_transform(), parent));
            renderer_.set_morph_weights(nodes_.back(), {fraction()});
        });
    }

    Transform random_transform() {
        return {{between(-20, 20), between(-20, 20), between(-9, 9)},
                {between(-0.3, 0.3), between(-0.3, 0.3), 0, 1},
                {chance() ? 1.0 : -1.0, 1, 1}};
    }
    Image random_image() {
        Image image{.width = chance() ? 2U : 4U, .height = 2};
        for (std::uint32_t i = 0; i < image.width * 8; ++i) image.data.push_back(static_cast<std::uint8_t>(random_()));
        return image;
    }
    Material random_material() {
        Material material{
            .base_color = {fraction(), fraction(), fraction(), 1}, .metallic = 0, .double_sided = chance()};
        material.alpha_mode = static_cast<AlphaMode>(random_() % 3);
        material.texture(Slot::base_color).image = any(images_).index;
        if (random_() % 5 == 0) material.texture(Slot::displacement).image = any(images_).index;
        return material;
    }
    Mesh random_mesh() {
        const auto size = static_cast<float>(between(3, 7));
        Mesh mesh{.primitives = {chance() ? make_cube(size) : make_sphere(size, 16)}};
        if (random_() % 3 == 0) mesh.primitives.push_back(make_torus(size, 1, 8));
        for (Primitive& primitive : mesh.primitives) primitive.material = any(materials_).index;
        if (random_() % 4 == 0) mesh.primitives[0].targets = {{.positions = mesh.primitives[0].normals}};
        return mesh;
    }

    std::mt19937 random_;
    Renderer& renderer_;
    ModelHandle model_;
    LightHandle light_;
    std::vector<ImageHandle> images_;
    std::vector<MaterialHandle> materials_;
    std::vector<MeshHandle> meshes_;
    std::vector<NodeHandle> nodes_;
    std::vector<NodeHandle> players_;
};

class CallOrderTest : public LibraryTest {
protected:
    CallOrderTest() {
        fresh().set_environment(uniform_environment({1, 1, 1}));
        settings.tessellation = {TessellationMode::fixed, 1};  // Lavapipe's tessellator is slow.
        settings.raster = Raster::hybrid;                      // And the one in compute is slower there.
    }

    static Renderer& fresh() {
        static auto& second = test::shared_objects->make<Renderer>();
        return second;
    }

    /// Calls that must leave no trace, some of which pose and cut the scene in other ways.
    void query(std::mt19937& random, View& other) {
        Settings asked = settings;
        asked.size = {8, 8};
        if (random() % 2 == 0) asked.time = 0.7;
        switch (random() % 6) {
            case 0: renderer.bounds(asked); break;
            case 1: renderer.viewpoint(asked); break;
            case 2: renderer.render(asked); break;
            case 3: other.draw(asked); break;
            case 4: other.refine(asked); break;
            default: (void)renderer.stats();
        }
    }
};

TEST_F(CallOrderTest, AnEditedWorldLooksAsIfItHadBeenSetThatWay) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        RandomEditor editor(seed, renderer);
        std::mt19937 random(seed);
        View other = renderer.add_view();
        for (int round = 0; round < 5; ++round) {
            for (int call = 0; call < 30; ++call) random() % 5 == 0 ? query(random, other) : editor.edit();
            settings.smoothing = random() % 4 == 0;
            const Image edited = renderer.render(settings);

            Scene scene = renderer.scene();
            for (Image& image : scene.images) image = image.data.empty() ? one_texel(0, 0, 0) : image;
            fresh().set_scene(std::move(scene));
            const Image expected = fresh().render(settings);
            // The two origins differ, and so does the rounding at a few edges.
            int different = 0;
            for (std::size_t i = 0; i < expected.data.size(); ++i)
                different += std::abs(edited.data[i] - expected.data[i]) > 2 ? 1 : 0;
            ASSERT_LE(different, 16) << "seed " << seed << ", round " << round;
            ASSERT_EQ(renderer.stats().triangles, fresh().stats().triangles);
        }
    }
}

TEST_F(CallOrderTest, QueriesLeaveNoTraceInAMovingPicture) {
    settings.show = Show::motion;
    int moving = 0;
    for (unsigned seed = 5; seed <= 6; ++seed) {
        RandomEditor disturbed(seed, renderer);
        RandomEditor calm(seed, fresh());
        std::mt19937 random(seed);
        View other = renderer.add_view();
        for (int frame = 0; frame < 12; ++frame) {
            for (int call = 0; call < 8; ++call) {
                disturbed.edit();
                calm.edit();
            }
            settings.time = frame / 12.0;
            for (int call = 0; call < 2; ++call) query(random, other);
            renderer.draw(settings);
            fresh().draw(settings);
            for (int place = 0; place < 25; ++place) {
                const int x = place == 0 ? frame * 10 / 12 : static_cast<int>(random() % 40) - 20;
                const int y = place == 0 ? 0 : static_cast<int>(random() % 40) - 20;
                const Vec2 motion = motion_at(fresh(), x, y);
                ASSERT_EQ(motion_at(renderer, x, y), motion) << "seed " << seed << ", frame " << frame;
                moving += motion != Vec2{0, 0} ? 1 : 0;
            }
        }
    }
    EXPECT_GT(moving, 10);
}

}  // namespace
}  // namespace burnish
