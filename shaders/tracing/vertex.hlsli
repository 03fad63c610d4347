// A point where a path has met a surface, and the rays that it leaves waiting.
#ifndef BURNISH_VERTEX_HLSLI
#define BURNISH_VERTEX_HLSLI

#include "materials/glass.hlsli"
#include "tracing/contact.hlsli"

RWBuffer<uint4> ray_output;

// Shadow rays go straight through glass that is smoother than this.
static const float CLEAR_ALPHA = 0.03;
// A lobe that is sharper than this shows a picture, which the denoiser must keep.
static const float SHARP_ALPHA = 0.004;

struct Vertex {
    Job job;
    uint number;  // Of the sample.
    uint state;   // Of the slot.
    float white;
    Sequence sequence;
    Path path;  // As it arrived.
    Contact contact;
    Bsdf bsdf;
    Glass glass;
    float coverage;  // The alpha of a blended surface that the ray has stopped at for certain.
    bool branches;   // The path is both reflected and passed on, so that neither is left to chance.
    bool disperses;  // What it transmits has one colour from here on.
    bool mirror;     // It only reflects, and sharply.
    bool launched;   // See launched_vertex.hlsli.
    LobeOdds odds;
};

void leave_waiting(inout Vertex vertex, uint waiting, Path path) {
    uint row = first_row(vertex.job.slot, waiting);
    [unroll] for (uint i = 0; i < PATH_ROWS; i++) ray_output[row + i] = path_row(path, i);
    vertex.state |= 1u << waiting;
}

// What a ray that leaves the vertex keeps of its path. At the guide vertex, it learns which lobes it serves.
Path scattered_from(Vertex vertex, float3 direction, bool crosses, Radiance weight) {
    Path path = vertex.path;
    bool first = (path.flags & (UNGUIDED | TRANSMITTED)) != 0;
    float3 total = weight.diffuse + weight.specular;
    if ((path.flags & UNGUIDED) && !vertex.mirror) path.specular_share = pack_fractions(weight.specular / max(total, 1e-30));
    path.flags &= DEPTH_BITS | FROM_GROUND | DISPERSED | (vertex.mirror ? UNGUIDED : 0);
    path.flags |= (first ? DIRECT : 0) | (vertex.launched ? FIRST_LEG : 0);
    // The underside of a copy is beneath it for good.
    bool underside = (vertex.contact.surface.flags & INSTANCE_DISPLACED_COPY) && vertex.contact.from_front == crosses;
    if (!underside) path.flags |= MAY_BE_BURIED;
    path.direction = on_its_side(vertex.contact, direction, crosses);
    path.origin = origin_beside(vertex.contact, path.direction);
    path.throughput *= total * vertex.coverage;
    path.cone_width = vertex.contact.cone_width;
    path.travelled = 0;
    return path;
}

// Light that leaves a volume parallel to where it entered, and soon, has gone on nearly straight: that is a pane.
// Shadow rays and paths both use these, so that they agree on which light each of them can find.
uint with_entry(uint flags, float3 normal) {
    uint bits = pack_direction(normal);
    return (flags & ((1u << ENTRY_SHIFT) - 1)) | max((bits >> 8 & 0xff) | (bits >> 16 & 0xff00), 1) << ENTRY_SHIFT;
}

bool leaves_pane(Path path, float3 normal, float distance) {
    uint bits = path.flags >> ENTRY_SHIFT;
    float3 entry = unpack_direction((bits & 0xff) << 8 | (bits & 0xff00) << 16 | 0x00800080);
    return bits != 0 && dot(entry, normal) > 0.999 && -dot(path.direction, normal) * distance < 0.05 * path.travelled;
}

#endif
