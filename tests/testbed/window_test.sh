#!/usr/bin/env bash
# Drives the real window on a virtual screen of its own. Usage: window_test.sh PATH_TO_KNACK
set -euo pipefail
knack=$1

if [[ ${2-} != --on-screen ]]; then
  for program in xvfb-run xdotool; do
    command -v "$program" >/dev/null || { echo "Skipped: $program is not installed." && exit 77; }
  done
  exec env -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 xvfb-run -a -s "-screen 0 1000x600x24" "$0" "$knack" --on-screen
fi

state=$(mktemp)
pid=
trap 'rm -f "$state"; [[ -z $pid ]] || kill "$pid" 2>/dev/null' EXIT
fail() { echo "FAILED: $*" && exit 1; }

# Opens the platforms scene, and pauses it at its start.
open_window() {
  "$knack" play platforms --size 960x560 --json >"$state" &
  pid=$!
  xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name '^Knack: platforms$')"
  xdotool key p r
}

# Closes it, which makes it print its state.
close_window() {
  xdotool key Escape
  wait "$pid"
  pid=
}

steps() { sed -n 's/.*"steps": \([0-9]*\).*/\1/p' "$state"; }
player_x() { sed -n 's/.*"name": "player", "position": \[\([^,]*\),.*/\1/p' "$state"; }
holds() { awk "BEGIN { exit !($1) }"; }

open_window
xdotool key --repeat 30 period
close_window
[[ $(steps) == 30 ]] || fail "30 single steps took $(steps)"
idle_x=$(player_x)

open_window
xdotool keydown d key --repeat 40 period keyup d key --repeat 10 comma
close_window
[[ $(steps) == 30 ]] || fail "40 steps on and 10 back ended at $(steps)"
holds "$(player_x) > $idle_x + 2" || fail "holding D moved the player from $idle_x only to $(player_x)"

open_window
xdotool key bracketright
timeout 60 xdotool search --sync --name '^Knack: conveyors$' >/dev/null || fail "the title didn't follow the scene"
close_window
grep -q '"upper belt"' "$state" || fail "] didn't open the next scene"
