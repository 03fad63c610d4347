// A post pass that draws lines around things and along their creases.
float3 ink = float3(0.05, 0.05, 0.08);
int width = 1;      // In pixels.
float crease = 50;  // Degrees.

float4 after_tone_map(Pixel pixel) {
    int2 here = pixel.position;
    float edge = 0;
    for (int axis = 0; axis < 2; axis++) {
        int2 there = here + (axis == 0 ? int2(width, 0) : int2(0, width));
        bool bends = read_depth(here) > 0 && dot(read_normal(here), read_normal(there)) < cos(radians(crease));
        if (read_id(there) != read_id(here) || bends) edge = 1;
    }
    return lerp(pixel.color, float4(ink, 1), edge);
}
