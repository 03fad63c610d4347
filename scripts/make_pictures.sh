#!/bin/bash
# Renders the manual's pictures into docs/pictures, which takes about a minute on a GPU. Build first, or name a program
# in BURNISH. screenshot_viewer.sh makes the one of the viewer.
set -euo pipefail
cd "$(dirname "$0")/.."

picture() {
    local name=$1
    shift
    "${BURNISH:-build/bin/burnish}" render "$@" -o "docs/pictures/$name.jpg"
}

picture demo demo --size 1260x765
picture room room --size 640x400
picture room-realtime room --size 640x400 --quality realtime
picture room-direct room --size 640x400 --quality realtime --indirect off
picture terrain terrain --size 640x400
picture terrain-wires terrain --size 640x400 --show wireframe --tessellation-edge 10
picture shaders examples/shaders/shore.json --size 1120x490 --quality realtime --samples 16
for channel in beauty depth normal id; do
    picture "channel-$channel" demo --size 320x180 --show "$channel"
done
