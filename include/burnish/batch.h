// Many scenes to finished files: threads load scenes and encode pictures while the GPU draws.
#pragma once

#include <burnish/data_files.h>
#include <burnish/renderer.h>

namespace burnish {

/// From the least to the most.
using Interval = std::array<double, 2>;

/// The cameras, moments and lighting that one scene is seen with. A field has the name of its option.
struct ViewLayout {
    enum class Pattern : std::uint8_t {
        own,  ///< The one view that the settings give.
        turntable,
        sphere,
        hemisphere,
        random,
        list,     ///< `orbits`.
        cameras,  ///< `cameras`, or else those of `camera_file`.
    };
    Pattern pattern = Pattern::own;
    std::uint32_t count = 1;  ///< For the patterns from turntable to random.
    std::vector<DVec3> orbits;
    std::vector<Viewpoint> cameras;     ///< One whose intrinsics have a size is drawn at that size.
    std::string camera_file;            ///< A Batch reads it. For plan_views, see load_cameras.
    std::optional<Interval> elevation;  ///< Degrees above the horizon.
    std::optional<Interval> distance;
    std::optional<Interval> fov_range;
    std::uint32_t frames = 1;
    double fps = 30;
    bool random_lighting = false;
    bool unit_box = false;
    std::uint32_t seed = 0;

    [[nodiscard]] bool single() const { return pattern == Pattern::own && frames == 1; }
};

/// Fills in the layout's `cameras` from its `camera_file`. Their pictures have `size` if `resize` is set or if the file
/// gives none. With a unit box the poses stay as they are, so that one file suits any model.
void load_cameras(ViewLayout& layout, Size size, bool resize, const WarningCallback& on_warning = {});

struct PlannedViews {
    SetSpace space;
    /// Frame by frame, and view by view within each. World::viewpoint gives each one's camera.
    std::vector<Settings> settings;
};

/// `world` holds the scene. Random choices follow from the layout's seed and `name`, so each job can have its own.
PlannedViews plan_views(const ViewLayout& layout, const Settings& base, World& world, std::string_view name = {});

/// Each frame of a video. With several `frames`, the animation plays while the camera passes once through all the
/// views; otherwise each view is a frame. A single view gives the whole animation or, if there is none, a turntable.
/// All frames have the size of the first.
std::vector<Settings> plan_video(ViewLayout layout, const Settings& base, World& world);

enum class DataFormat : std::uint8_t { automatic, npy, exr, png };
enum class FlowTo : std::uint8_t { automatic, view, frame };

/// One scene, and what is to be made of it. A field has the name of its option in `burnish batch`.
struct BatchJob {
    std::string scene;            ///< What load_scene takes.
    std::string output;           ///< The name of the picture, or of the folder of a set.
    std::string format = ".png";  ///< The pictures' extension.
    std::string asset_root;
    std::string shape = "sphere";
    Scene::TextPairs settings;  ///< For apply_setting. They go over the scene's own, which go over Quality::still.
    ViewLayout views;
    std::vector<Show> channels;  ///< Empty: whatever the setting `show` is.
    CameraFormat cameras = CameraFormat::burnish;
    DataFormat depth_format = DataFormat::automatic;
    double depth_scale = 1000;
    DataFormat id_format = DataFormat::automatic;
    FlowTo flow_to = FlowTo::automatic;
    bool samples = false;      ///< Each view gets a JSON file of its own, for a ShardWriter, and the set gets none.
    bool run_shaders = false;  ///< Otherwise a scene that has shaders of its own fails, since those can hang a GPU.

    /// Whether it makes a folder of numbered files, rather than one picture.
    [[nodiscard]] bool makes_set() const {
        return !views.single() || !channels.empty() || cameras != CameraFormat::burnish || samples;
    }
};

/// An option of `burnish batch` that sets a field of a BatchJob.
struct JobOption {
    std::string_view name;
    std::string_view form;
    std::string_view help;
    std::string_view fallback;
    void (*apply)(BatchJob& job, std::string_view name, std::string_view text) = nullptr;
};
std::span<const JobOption> job_option_table();

/// Takes the name of a JobOption or of a setting, with '-' or '_' between words. Throws a usage error.
void apply_job_option(BatchJob& job, std::string_view name, std::string_view text);

/// Takes the name of one picture, whose extension decides the format. A set drops the extension, so call this after
/// the options. If the name is empty, the picture is named after the scene.
void name_output(BatchJob& job, std::filesystem::path output = {});

/// Throws a usage error if a field is out of its range, or if two contradict each other.
void validate(const ViewLayout& layout);
void validate(const BatchJob& job);

/// Paths, each with its stamp. See LoadReport.
using Stamps = std::vector<std::pair<std::string, std::uint64_t>>;

/// The files and folders that decided a job's pictures, as they were when it used them.
struct Dependencies {
    Stamps paths;    ///< Read or looked for.
    Stamps folders;  ///< Searched.
};

struct JobResult {
    std::string error;  ///< Empty if the job succeeded. It names the scene.
    std::vector<std::string> warnings;
    std::vector<std::string> inputs;  ///< The files that were read. Absolute.
    Dependencies dependencies;
    std::vector<std::pair<std::string, double>> stage_ms;
    std::vector<EncodedFile> files;  ///< View by view. Empty with a BatchHost, which has been given them already.
};

struct ImportRequest {
    enum class Wanted : std::uint8_t {
        scene,
        environment,
        dependencies,  ///< Of a scene, as far as it loads.
    };
    Wanted wanted = Wanted::scene;
    std::string source;
    std::string asset_root;
    std::string shape;
};

struct Imported {
    Scene scene;
    Environment environment;
    std::vector<std::string> files;
    Dependencies dependencies;
    std::vector<std::string> warnings;
    std::string error;
    double import_ms = 0;
    double hand_over_ms = 0;  ///< From another process.
};

/// Loads in this process. A failure comes back as Imported::error.
Imported import_here(const ImportRequest& request);

struct NumberedJob {
    std::size_t number = 0;  ///< The host's choice.
    BatchJob job;
};

/// Where a Batch gets its jobs and leaves their files. Several threads call each function at once.
class BatchHost {
public:
    virtual ~BatchHost() = default;

    /// May wait for a job. Nothing once there are no more.
    virtual std::optional<NumberedJob> next_job() = 0;
    /// The files of one view, whose index is `part`. Views come in any order, and the camera files after them all, as
    /// one more part. An exception fails the job. Files of a job that fails may have come already.
    virtual void store(const NumberedJob& job, std::size_t part, std::vector<EncodedFile> files) = 0;
    /// After the job's last store(). An exception ends the run.
    virtual void job_ended(const NumberedJob& job, JobResult result) = 0;

    /// Between the groups of views of a long job: the share of its views that have been started.
    virtual void job_progress(const NumberedJob& /*job*/, float /*share*/) {}

    /// A host may have another process decode strangers' files. An exception fails the job.
    virtual Imported import(const NumberedJob& /*job*/, const ImportRequest& request) { return import_here(request); }

    /// The rest is for a host that watches the devices. A step on a device lies between device_busy and device_idle,
    /// and should take no more than `seconds`, which is time_limit for each view that the step may have to wait for.
    virtual double time_limit(const NumberedJob& /*job*/, const Settings& /*settings*/, const AdapterInfo& /*gpu*/) {
        return 0;
    }
    virtual void device_ready() {}
    virtual void device_busy(const NumberedJob& /*job*/, double /*seconds*/) {}
    virtual void device_idle(const NumberedJob& /*job*/) {}
    /// A device could not be made, or was lost. The run ends with this error once each next_job() has returned.
    virtual void device_failed(const Error& /*error*/) {}
};

struct BatchOptions {
    DeviceOptions device;  ///< Its callback gets only the warnings that belong to no job.
    unsigned workers = 2;  ///< Threads that load, and as many that encode.
    /// The most devices on the one adapter, each with a thread and a scene of its own. Those after the first are made
    /// only when jobs wait for it. 0: as suits the adapter.
    unsigned devices = 0;
    std::size_t queue_bytes = std::size_t{1} << 30U;  ///< For the scenes and pictures that wait between stages.
};

/// Makes its devices when it first runs, keeps them for later runs, and replaces them after one is lost. It writes no
/// file. Use it from one thread at a time.
class Batch {
public:
    explicit Batch(BatchOptions options = {});
    ~Batch();

    /// A result for each job, in their order. A job that fails costs only itself; only a device's failure throws.
    /// `progress` is called on this thread. If it throws, the run stops and the batch stays usable.
    std::vector<JobResult> run(std::span<const BatchJob> jobs, const ProgressCallback& progress = {});
    /// Returns when the host has no more jobs and all have ended. If it throws, the jobs under way never end.
    void run(BatchHost& host);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// `quality`, under what a scene asks for, under what the user does.
Settings layered_settings(Quality quality, const Scene::TextPairs& from_scene, const Scene::TextPairs& from_user);

/// Whether a setting of this name is among the pairs.
bool gives_setting(const Scene::TextPairs& pairs, std::string_view name);

/// A line for the user, if these settings leave the exposure at its default and a picture's, `ev`, has moved.
std::optional<std::string> exposure_note(const Settings& settings, float ev);

/// FNV-1a: the same on every platform and in every run.
std::uint64_t hash_text(std::string_view text);

}  // namespace burnish
