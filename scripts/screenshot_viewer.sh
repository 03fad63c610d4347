#!/bin/bash
# screenshot_viewer.sh [OPTION...]: makes docs/pictures/viewer.jpg on a display of its own. The options go to the viewer.
# Build first. Needs the packages that packages.txt marks `test`.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$work"' EXIT
mkfifo "$work/display"
Xvfb -displayfd 1 -screen 0 1200x700x24 -nolisten tcp -noreset >"$work/display" &
read -r number <"$work/display"
export DISPLAY=:$number SDL_VIDEODRIVER=x11 XDG_DATA_HOME=$work

build/bin/burnish view demo --window 1200x700 --ui-scale 1 --samples 24 "$@" &
wait_for() { timeout 900 xdotool search --sync --name "$1" >/dev/null; }
wait_for '\((refining|still)'
# Selects a thing, and shows its handles and its material.
xdotool search --name Burnish windowfocus --sync mousemove 187 330 click 1 key 2 mousemove 978 53 click 1 mousemove 700 15
wait_for '\(still'
sleep 5 # For the controls to settle.
mkdir -p docs/pictures
ffmpeg -v error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -pix_fmt yuvj444p -q:v 4 docs/pictures/viewer.jpg
