# Sourced by ./dev: draws docs/images/ with the testbed.

# The step of its scripted track at which each scene is shown. Any other scene is shown at the end of its track.
declare -A picture_steps=([playground]=105 [platforms]=330 [conveyors]=280 [arrows]=346 [trajectories]=330 [blasts]=112
  [hitscan]=204 [course]=760 [harbour]=275 [artillery]=215)

# draw_pictures KNACK FOLDER
draw_pictures() {
  local knack=$1 folder=$2 scene
  mkdir -p "$folder"
  for scene in $("$knack" list | cut -d ' ' -f 1); do
    "$knack" run "$scene" ${picture_steps[$scene]:+--steps "${picture_steps[$scene]}"} --out "$folder/$scene.png"
  done
  "$knack" run playground --size 880x510 --out "$folder/playground.gif"
  "$knack" run course --size 880x370 --out "$folder/course.gif"
  # A virtual screen gives the same picture on any desktop.
  SDL_VIDEODRIVER=x11 xvfb-run -a -s "-screen 0 1400x900x24" \
    "$knack" play blasts --steps 112 --screenshot "$folder/window.png"
}
