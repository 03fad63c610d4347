// The share of a cosine lobe about +Z that a parallelogram or an ellipse fills. A vector form factor has that as its Z,
// and points to the middle of what is above the horizon.
#ifndef BURNISH_FORM_FACTORS_HLSLI
#define BURNISH_FORM_FACTORS_HLSLI

#include "lighting/area_lights.hlsli"

// A light as a point sees it, in units of the distance to its centre. `u` and `v` are its half axes.
struct LightOutline {
    float3 center;
    float3 u;
    float3 v;
    bool is_ellipse;
    bool shines;  // Toward the point.
    float size;   // Its angular radius if it were to face the point, while that is small.
};

LightOutline light_outline(AreaLight light, float3 position) {
    float3 to_light = light.center - position;
    float distance = max(length(to_light), 1e-18);
    float2 half_size = light.half_size / distance;

    LightOutline outline;
    outline.center = to_light / distance;
    outline.u = light.tangent;
    outline.v = cross(light.normal, light.tangent);
    outline.is_ellipse = light.shape != SHAPE_RECTANGLE;
    outline.shines = dot(outline.center, light.normal) < -1e-6;
    outline.size = max(half_size.x, half_size.y);
    if (light.shape == SHAPE_SPHERE) {  // It fills the same cone as a disk that faces the point.
        basis_around(outline.center, outline.u, outline.v);
        outline.center *= sqrt(saturate(1 - square(half_size.x)));
        outline.shines = half_size.x < 1;
    }
    outline.u *= half_size.x;
    outline.v *= half_size.y;
    return outline;
}

// One term of Lambert's formula for a polygon, times 2 pi.
float3 edge_integral(float3 from, float3 to) {
    float3 a = normalize_or(from, 0);
    float3 b = normalize_or(to, 0);
    float3 normal = cross(a, b - a);
    float sine = length(normal);
    return sine > 1e-12 ? normal * (atan2(sine, dot(a, b)) / sine) : 0;
}

float3 parallelogram_form_factor(float3 center, float3 u, float3 v) {
    // The edges of a very narrow one would cancel down to their rounding. A wider and dimmer one gives the same light.
    float2 widening = max(0.003 * length(center) / max(float2(length(u), length(v)), 1e-18), 1);
    u *= widening.x;
    v *= widening.y;

    float3 sum = 0;
    float3 sets = 0;  // Where the outline goes below the horizon, and where it comes back.
    float3 rises = 0;
    float2 corner = float2(1, 1);
    [loop] for (uint i = 0; i < 4; i++) {
        float3 a = center + u * corner.x + v * corner.y;
        corner = float2(-corner.y, corner.x);
        float3 b = center + u * corner.x + v * corner.y;
        float3 crossing = float3(lerp(a.xy, b.xy, a.z / (a.z - b.z)), 0);
        if (a.z > 0 && b.z <= 0) sets = crossing;
        if (a.z <= 0 && b.z > 0) rises = crossing;
        if (max(a.z, b.z) > 0) sum += edge_integral(a.z > 0 ? a : crossing, b.z > 0 ? b : crossing);
    }
    sum += edge_integral(sets, rises);
    return sum * ((dot(center, cross(u, v)) < 0 ? -0.5 : 0.5) / (PI * widening.x * widening.y));
}

// The form factor of a round cone that the horizon may cut. `overhead` is what it would be at the zenith, which is the
// sine squared of its half angle, and `z` is the height of its axis
// (Lagarde and de Rousiers 2014, "Moving Frostbite to Physically Based Rendering").
float cone_form_factor(float overhead, float z) {
    if (square(z) >= overhead) return overhead * saturate(z);
    float sine = sqrt(overhead);
    float cotangent = sqrt(saturate(1 - overhead)) / sine;
    float level = sqrt(saturate(1 - square(z)));
    float t = clamp(cotangent * z / level, -1, 1);
    float chord = sqrt(1 - square(t));
    float angle = acos(-t);
    float exact = (z * angle - cotangent * level * chord) * overhead + atan2(level * chord, cotangent);
    // The terms of that cancel for a narrow cone, which is as good as a flat disk.
    float narrow = (t * angle + chord * (2 + square(t)) / 3) * overhead * sine;
    return max(sine < 0.15 ? narrow : exact, 0) / PI;
}

// The cone through an ellipse is the quadric u u' + v v' - c c'. Its one negative eigenvalue, -m, gives its axis and its
// form factor about that (Heitz and Hill 2017, "Real-Time Line- and Disk-Light Shading with Linearly Transformed
// Cosines"). The horizon takes as much of it as of a round cone that reaches as far below.
float3 ellipse_form_factor(float3 c, float3 u, float3 v) {
    float scale = rsqrt(dot(c, c) + dot(u, u) + dot(v, v));
    c *= scale;
    u *= scale;
    v *= scale;
    float3 uv = cross(u, v);
    float3 cu = cross(c, u);
    float3 cv = cross(c, v);
    float volume = dot(c, uv);

    // m is the greatest root of m^3 + a m^2 + b m - volume^2. Laguerre's method finds it from above, and unlike the
    // closed form keeps its digits when a mirror's lobe makes it a millionth of the others.
    float a = dot(u, u) + dot(v, v) - dot(c, c);
    float b = dot(uv, uv) - dot(cu, cu) - dot(cv, cv);
    float m = dot(c, c);
    float slope = 0;
    float change = m;
    [loop] for (uint i = 0; i < 8 && abs(change) > 1e-4 * m; i++) {
        float value = ((m + a) * m + b) * m - square(volume);
        slope = (3 * m + 2 * a) * m + b;
        change = 3 * value / max(slope + sqrt(max(4 * square(slope) - 12 * value * (3 * m + a), 0)), 1e-30);
        m -= change;
    }
    float overhead = saturate(abs(volume) * rsqrt(max(m * slope, 1e-36)));
    float3 axis = normalize_or(m * (m * c + cross(u, cu) + cross(v, cv)) + uv * volume, 0);
    float straddles = square(u.z) + square(v.z) - square(c.z);
    float share = saturate(axis.z);
    [branch] if (straddles > 0) {
        float sine_squared = clamp((m * square(axis.z) + straddles) / (m + straddles), 1e-20, 1);
        share = cone_form_factor(sine_squared, axis.z) / sine_squared;
    }
    return float3(axis.xy, share) * overhead;
}

float3 vector_form_factor(LightOutline outline, float3x3 cosine_from_world) {
    float3 center = mul(cosine_from_world, outline.center);
    float3 u = mul(cosine_from_world, outline.u);
    float3 v = mul(cosine_from_world, outline.v);
    float3 result = 0;
    [branch] if (outline.is_ellipse) result = ellipse_form_factor(center, u, v);
    else result = parallelogram_form_factor(center, u, v);
    return float3(result.xy, max(result.z, 0));
}

// The same about any normal, in world space. Times pi and the radiance, it is the directional light that would give a
// matte surface as much.
float3 vector_form_factor_about(LightOutline outline, float3 normal) {
    float3 tangent, bitangent;
    basis_around(normal, tangent, bitangent);
    float3x3 axes = float3x3(tangent, bitangent, normal);
    float3 local = vector_form_factor(outline, axes);
    return outline.shines && local.z > 0 ? mul(local, axes) : 0;
}

#endif
