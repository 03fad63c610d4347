// Gives items their places in a list, in which each takes any number of entries, in the same order on every run.
// One dispatch has a thread for each item and calls count_entries; the next has one group and calls sum_entries.
#ifndef BURNISH_LIST_PLACES_HLSLI
#define BURNISH_LIST_PLACES_HLSLI

#include "core/prefix_sum.hlsli"

RWBuffer<uint> item_place_output;
Buffer<uint> item_places;  // Counted from the first of the item's group.
RWBuffer<uint> group_sum_output;
Buffer<uint> group_sums;
RWBuffer<uint> group_place_output;
Buffer<uint> group_places;

// Every thread must call it. Those past the last item count nothing.
void count_entries(uint item, uint items, uint entries) {
    uint total;
    uint before = sum_before(entries, item % SCAN_GROUP, total);
    if (item / SCAN_GROUP < scan_groups(items)) {
        item_place_output[item] = before;
        if (item % SCAN_GROUP == 0) group_sum_output[item / SCAN_GROUP] = total;
    }
}

groupshared uint lane_places[SCAN_GROUP];

// Returns the length of the list.
uint sum_entries(uint lane, uint items) {
    uint2 own = run_of_lane(lane, scan_groups(items));
    uint sum = 0;
    [loop] for (uint counted = own.x; counted < own.y; counted++) sum += group_sums[counted];
    uint total;
    uint place = sum_before(sum, lane, total);
    lane_places[lane] = place;
    [loop] for (uint group = own.x; group < own.y; group++) {
        group_place_output[group] = place;
        place += group_sums[group];
    }
    GroupMemoryBarrierWithGroupSync();
    return total;
}

// As place_of, in the dispatch of sum_entries. Items past the last are at the list's end.
uint early_place_of(uint item, uint items, uint total) {
    uint place = total;
    [branch] if (item < items) {
        uint run = run_of_lane(0, scan_groups(items)).y;
        uint lane = item / SCAN_GROUP / run;
        place = lane_places[lane] + item_places[item];
        [loop] for (uint group = lane * run; group < item / SCAN_GROUP; group++) place += group_sums[group];
    }
    return place;
}

uint place_of(uint item) { return group_places[item / SCAN_GROUP] + item_places[item]; }

// The item that has an entry, which is the last that starts at or before it; and which of its entries that is.
uint2 owner_of(uint entry, uint items) {
    uint group = 0;
    [loop] for (uint count = scan_groups(items); count > 1; count -= count / 2) {
        if (group_places[group + count / 2] <= entry) group += count / 2;
    }
    uint within = entry - group_places[group];
    uint item = group * SCAN_GROUP;
    [unroll] for (uint reach = SCAN_GROUP / 2; reach > 0; reach /= 2) {
        if (item_places[item + reach] <= within) item += reach;
    }
    return uint2(item, within - item_places[item]);
}

#endif
