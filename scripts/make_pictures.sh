#!/bin/bash
# Renders the manual's pictures into docs/pictures, which takes about a minute on a GPU. Build first, or name a program
# in BURNISH. The comparisons need ffmpeg. screenshot_viewer.sh makes the picture of the viewer.
set -euo pipefail
cd "$(dirname "$0")/.."

picture() {
    local name=$1
    shift
    "${BURNISH:-build/bin/burnish}" render "$@" -o "docs/pictures/$name.jpg"
}

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Renders the next panel of a comparison.
panels=()
panel() {
    panels+=("$scratch/${#panels[@]}.png")
    "${BURNISH:-build/bin/burnish}" render "$@" --size 320x180 -o "${panels[-1]}"
}

# Joins the panels so far, from left to right.
comparison() {
    local inputs=()
    for file in "${panels[@]}"; do inputs+=(-i "$file"); done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex "hstack=${#panels[@]}" -pix_fmt yuvj444p -q:v 2 \
        "docs/pictures/$1.jpg"
    panels=()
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

panel demo --samples 32
panel demo --samples 32 --aperture 0.1
comparison aperture

cat > "$scratch/cube.obj" << END
$(printf 'v %s\n' {-1,1}\ {-1,1}\ {-1,1})
$(printf 'f %s\n' "1 2 4 3" "5 7 8 6" "1 5 6 2" "3 4 8 7" "1 3 7 5" "2 6 8 4")
END
cube=("$scratch/cube.obj" --orbit "30,65,8" --fov 28 --quality plain --samples 8
    --show wireframe --background "#505050")
panel "${cube[@]}" --subdivision off
for levels in 1 3; do panel "${cube[@]}" --subdivision on --subdivision-levels "$levels"; done
comparison subdivision

for side in 0.1 1 3; do
    cat > "$scratch/lamp.json" << END
{"burnish": 1,
 "models": [{"shape": "sphere", "material": "ball"},
            {"shape": "plane", "material": "floor", "scale": 30, "translation": [0, -1, 0]}],
 "materials": {"ball": {"base_color": "#2f5f9f", "roughness": 0.12}, "floor": {"base_color": "#e0e0e0"}},
 "lights": {"key": {"type": "rectangle", "size": [$side, $side], "intensity": 130,
                    "position": [-4, 4, 2], "target": [0, 0, 0]}},
 "camera": {"position": [0.8, 2.5, 7], "target": [0.8, -0.3, 0], "fov": 26}}
END
    panel "$scratch/lamp.json" --env 0.1,0.1,0.1 --samples 64
done
comparison area-lights

cat > "$scratch/balls.json" << END
{"burnish": 1,
 "models": [{"shape": "sphere", "material": "orange", "translation": [-2.1, 0, 0]},
            {"shape": "sphere", "material": "grey"},
            {"shape": "sphere", "material": "blue", "translation": [2.1, 0, 0]}],
 "materials": {"orange": {"base_color": "#e07020"}, "grey": {"base_color": "#a0a0a0"},
               "blue": {"base_color": "#2060e0"}},
 "lights": {"sun": {"type": "directional", "direction": [1, -1, -1], "intensity": 12}},
 "camera": {"position": [0, 0, 12], "fov": 18}}
END
for curve in none neutral agx; do
    panel "$scratch/balls.json" --env 0.1,0.1,0.1 --quality plain --samples 8 --exposure 0 --tonemap "$curve"
done
comparison tonemap
