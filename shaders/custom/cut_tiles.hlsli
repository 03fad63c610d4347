// Draws the triangles of one bin whose shader cuts them out. The compute rasteriser has queued them all as tiles, and
// left them alone. Depth and identity take the same code, so that they cannot disagree about a sample.
#include "raster/raster_samples.hlsli"

[numthreads(8, 8, TILES_IN_GROUP)]
void run(uint3 group : SV_GroupID, uint3 lane : SV_GroupThreadID) {
    Tile tile = load_tile(flat_group(group) * TILES_IN_GROUP + lane.z, !cut.identity);
    if (any(tile.first > tile.last) || load_visible(visible_of(tile.drawing.identity)).instance.bin != cut.bin) return;
    walk_box(tile.drawing, asint(tile.first + lane.xy), asint(tile.last), 8, true, cut.identity);
}
