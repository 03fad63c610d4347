// Waves on deep water, which move with the time. They go by the place in the world, so tiles of them fit together.
float3 water = float3(0.004, 0.03, 0.045);
float wave_height = 0.12;  // In the mesh's own units.
float wave_length = 3;
float wind = 30;  // Degrees from +X.

static const float gravity = 9.81;

float displace(Surface surface) {
    float height = 0;
    float length_now = wave_length;
    [loop] for (int wave = 0; wave < 14; wave++) {
        float angle = radians(wind) + 1.3 * sin(wave * 2.4);
        float number = 2 * PI / length_now;
        float phase = number * dot(surface.position.xz, float2(cos(angle), sin(angle))) - sqrt(gravity * number) * surface.time;
        float resolved = saturate(length_now / (2 * length(surface.position_dx) + 1e-9) - 1);
        // Crests are sharper than troughs.
        height += (exp(sin(phase + wave * 1.7) - 1) - 0.466) * length_now / wave_length * resolved;
        length_now *= 0.76;
    }
    return wave_height * height;
}

void shade(Surface surface, inout Material material) {
    material.base_color = water;
    material.metallic = 0;
    material.roughness = 0.08;
    material.ior = 1.33;
}
