#include "mesh/refinement.h"

#include <burnish/error.h>
#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <optional>

#include "mesh/edges.h"

namespace burnish {
namespace {

namespace osd = OpenSubdiv::Far;

/// OpenSubdiv's time grows with the square of this, and from 65,536 on it prints an error.
constexpr std::uint32_t most_valence = 4096;

void check_valences(const ControlMesh& control) {
    std::vector<std::uint32_t> faces_at(control.points.size());
    for (const std::uint32_t point : control.face_points) ++faces_at[point];
    if (std::max(std::ranges::max(faces_at), std::ranges::max(control.face_sizes)) <= most_valence) return;
    throw Error(Error::Kind::input, "a face or a vertex with more than " + std::to_string(most_valence) +
                                        " edges cannot be subdivided: use --subdivision off");
}

template <class Vector>
void add_weighted(Vector& sum, const Vector& value, float weight) {
    sum += value * weight;
}

void add_weighted(JointWeights& sum, const JointWeights& value, float weight) {
    for (std::size_t i = 0; i < JointWeights::capacity && value.weights[i] > 0 && weight > 0; ++i)
        sum.add(value.joints[i], value.weights[i] * weight);
}

/// An array as OpenSubdiv writes it. The names are its own.
template <class T>
struct WeightedSums {
    struct Element {
        T& sum;
        void Clear() { sum = T{}; }                         // NOLINT(readability-identifier-naming)
        void AddWithWeight(const T& value, float weight) {  // NOLINT(readability-identifier-naming)
            add_weighted(sum, value, weight);
        }
        operator const T&() const { return sum; }
    };
    Element operator[](int index) { return {values[index]}; }

    std::vector<T> values;
};

const int* as_ints(const std::vector<std::uint32_t>& numbers) {
    return reinterpret_cast<const int*>(numbers.data());
}

}  // namespace

void JointWeights::add(std::uint32_t joint, float weight) {
    std::size_t place = 0;
    while (place + 1 < capacity && weights[place] > 0 && joints[place] != joint) ++place;
    if (joints[place] == joint) weight += weights[place];
    if (weight <= weights[place]) return;
    for (; place > 0 && weights[place - 1] < weight; --place) {
        joints[place] = joints[place - 1];
        weights[place] = weights[place - 1];
    }
    joints[place] = joint;
    weights[place] = weight;
}

struct Refinement::State {
    std::unique_ptr<osd::TopologyRefiner> refiner;

    [[nodiscard]] const osd::TopologyLevel& last() const { return refiner->GetLevel(refiner->GetMaxLevel()); }

    template <class OfFace>
    [[nodiscard]] std::vector<std::uint32_t> list_corners(const OfFace& of_face) const {
        std::vector<std::uint32_t> corners;
        corners.reserve(last().GetNumFaceVertices());
        for (int face = 0; face < last().GetNumFaces(); ++face) {
            const osd::ConstIndexArray own = of_face(face);
            corners.insert(corners.end(), own.begin(), own.end());
        }
        return corners;
    }

    /// At the points, if there is no channel.
    template <class T>
    [[nodiscard]] std::vector<T> limit(std::vector<T> values, std::optional<int> channel) const {
        const osd::PrimvarRefiner rules(*refiner);
        const int levels = refiner->GetMaxLevel();
        for (int step = 1; step <= levels + 1; ++step) {
            const osd::TopologyLevel& level = refiner->GetLevel(std::min(step, levels));
            WeightedSums<T> next{std::vector<T>(channel ? level.GetNumFVarValues(*channel) : level.GetNumVertices())};
            if (step > levels) {
                channel ? rules.LimitFaceVarying(values, next, *channel) : rules.Limit(values, next);
            } else {
                channel ? rules.InterpolateFaceVarying(step, values, next, *channel)
                        : rules.Interpolate(step, values, next);
            }
            values = std::move(next.values);
        }
        return values;
    }
};

Refinement::Refinement(const ControlMesh& control, std::span<const CornerChannel> channels, std::uint32_t levels)
    : state_(std::make_unique<State>()) {
    check_valences(control);
    std::vector<std::uint32_t> edges;
    std::vector<std::uint32_t> points;
    std::vector<float> edge_sharpness;
    std::vector<float> point_sharpness;
    for (const auto& [from, to, sharpness] : control.creases) {
        (from == to ? point_sharpness : edge_sharpness).push_back(sharpness);
        (from == to ? points : edges).push_back(from);
        if (from != to) edges.push_back(to);
    }
    std::vector<osd::TopologyDescriptor::FVarChannel> described(channels.size());
    for (std::size_t i = 0; i < channels.size(); ++i) {
        described[i].numValues = static_cast<int>(channels[i].count);
        described[i].valueIndices = as_ints(channels[i].values);
    }

    osd::TopologyDescriptor topology;
    topology.numVertices = static_cast<int>(control.points.size());
    topology.numFaces = static_cast<int>(control.face_sizes.size());
    topology.numVertsPerFace = as_ints(control.face_sizes);
    topology.vertIndicesPerFace = as_ints(control.face_points);
    topology.numCreases = static_cast<int>(edge_sharpness.size());
    topology.creaseVertexIndexPairs = as_ints(edges);
    topology.creaseWeights = edge_sharpness.data();
    topology.numCorners = static_cast<int>(points.size());
    topology.cornerVertexIndices = as_ints(points);
    topology.cornerWeights = point_sharpness.data();
    topology.numFVarChannels = static_cast<int>(described.size());
    topology.fvarChannels = described.data();

    using Rules = OpenSubdiv::Sdc::Options;
    Rules rules;
    rules.SetVtxBoundaryInterpolation(control.sharp_corners ? Rules::VTX_BOUNDARY_EDGE_AND_CORNER
                                                            : Rules::VTX_BOUNDARY_EDGE_ONLY);
    rules.SetFVarLinearInterpolation(Rules::FVAR_LINEAR_BOUNDARIES);  // No island leaves its place in the image.
    using Factory = osd::TopologyRefinerFactory<osd::TopologyDescriptor>;
    state_->refiner.reset(Factory::Create(topology, Factory::Options(OpenSubdiv::Sdc::SCHEME_CATMARK, rules)));
    if (!state_->refiner) throw Error(Error::Kind::input, "a mesh's faces cannot be subdivided: use --subdivision off");

    osd::TopologyRefiner::UniformOptions uniform(static_cast<int>(levels));
    uniform.fullTopologyInLastLevel = 1;  // The limit needs each point's neighbours.
    state_->refiner->RefineUniform(uniform);
}

Refinement::~Refinement() = default;

std::vector<std::uint32_t> Refinement::corner_points() const {
    return state_->list_corners([&](int face) { return state_->last().GetFaceVertices(face); });
}

std::vector<std::uint32_t> Refinement::corner_values(std::size_t channel) const {
    return state_->list_corners(
        [&](int face) { return state_->last().GetFaceFVarValues(face, static_cast<int>(channel)); });
}

CornerChannel Refinement::corner_fans() const {
    const osd::TopologyLevel& level = state_->last();
    DisjointSets fans(level.GetNumFaceVertices());
    for (int edge = 0; edge < level.GetNumEdges(); ++edge) {
        const osd::ConstIndexArray faces = level.GetEdgeFaces(edge);
        if (faces.size() != 2 || level.GetEdgeSharpness(edge) > 0) continue;
        const osd::ConstLocalIndexArray sides = level.GetEdgeFaceLocalIndices(edge);
        for (int end = 0; end < 2; ++end)
            fans.join(4 * faces[0] + (sides[0] + end) % 4, 4 * faces[1] + (sides[1] + 1 - end) % 4);
    }
    CornerChannel result{.values = std::vector<std::uint32_t>(level.GetNumFaceVertices())};
    for (std::uint32_t corner = 0; corner < result.values.size(); ++corner)
        result.values[corner] = fans.root(corner) == corner ? result.count++ : result.values[fans.root(corner)];
    return result;
}

std::vector<glm::vec3> Refinement::at_points(std::vector<glm::vec3> values) const {
    return state_->limit(std::move(values), std::nullopt);
}

std::vector<JointWeights> Refinement::at_points(std::vector<JointWeights> values) const {
    return state_->limit(std::move(values), std::nullopt);
}

std::vector<glm::vec4> Refinement::in_channel(std::size_t channel, std::vector<glm::vec4> values) const {
    return state_->limit(std::move(values), static_cast<int>(channel));
}

}  // namespace burnish
