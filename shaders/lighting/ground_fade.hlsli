// Fades the ground's shadow toward the edges of a picture.
#ifndef BURNISH_GROUND_FADE_HLSLI
#define BURNISH_GROUND_FADE_HLSLI

// A picture without the sky is usually put on a page, where a shadow that reached its edge would show as a box.
// A faint shadow gives way first, in an ellipse that leaves it round, and a dark one only in the last tenth.
float faded_for_page(float shadow, float2 pixel, float2 size) {
    float2 edges = smoothstep(0, 1, (min(pixel, size - pixel) - 0.5) / (0.1 * min(size.x, size.y)));
    float faint = 0.7 * smoothstep(0.35, 1.15, length(2 * pixel / size - 1));
    return shadow * smoothstep(0, faint + 1e-4, shadow) * edges.x * edges.y;
}

#endif
