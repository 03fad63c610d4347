// Burns a surface away. Its holes let light through, and their glowing rims light what is near.
float amount = 0.45;  // From 0, whole, to 1, gone.
float3 glow = float3(12, 3, 0.4);
float grain = 3;

void shade(Surface surface, inout Material material) {
    float3 p = surface.local_position * grain;
    float left = 0.5 + 0.6 * gradient_noise(p) + 0.2 * gradient_noise(p * 3.1) - amount;
    if (left < 0) material.alpha = 0;
    material.emissive += glow * (1 - smoothstep(0, 0.025, left));
}
