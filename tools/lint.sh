# Sourced by ./dev: clang-format and clang-tidy. Most of clang-tidy's time goes on system headers, so it reads each
# folder as one unit.

source_folders=(include src levels support testbed examples tests)

# The analyzer's default budget of paths would take a minute for each folder of the core.
tidy_arguments=(-Wno-unknown-warning-option -fno-caret-diagnostics
  -Xclang -analyzer-config -Xclang mode=shallow,max-nodes=4000)

check_format() {
  (cd "$root" && find "$@" \( -name '*.[ch]pp' -o -name '*.[ch]' \) -print0 2>/dev/null || true) |
    (cd "$root" && xargs -0 -r clang-format-19 --dry-run --Werror)
}

# Prints the project's files in a unit, which is either one of them or a generated file that includes several.
files_in() {
  if [[ $1 == "$root"/build/* ]]; then sed -n 's/^#include "\(\/.*\.cpp\)"$/\1/p' "$1"; else echo "$1"; fi |
    sed -e 's|/\./|/|g' | while read -r file; do
    [[ $file == "$root"/build/* ]] || echo "${file#"$root"/}"
  done
}

# Whether any of the given files is compiled only or differently on Box2D 3.
differs_by_engine() {
  [[ $* == *box2d3* ]] || (cd "$root" && grep -q 'KNACK_BOX2D' "$@")
}

# Whether any of them has code for one release of Box2D 3 alone.
differs_within_box2d3() {
  (cd "$root" && grep -qE 'KNACK_BOX2D [=>]= 3' "$@")
}

# Prints "SIZE BUILD CHECKS UNIT", tab-separated, for each unit in $build that has a file matching the pattern and
# whose files pass the filter.
list_units() {
  local pattern=$1 filter=$2 unit files checks
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/compile_commands.json" | sort -u | while read -r unit; do
    mapfile -t files < <(files_in "$unit")
    grep -qE "$pattern" < <(printf '%s\n' "${files[@]}") && "$filter" "${files[@]}" || continue
    checks=-bugprone-suspicious-include
    # The analyzer takes too long for anything but the core.
    [[ ${files[0]} == src/* ]] || checks+=',-clang-analyzer-*'
    printf '%s\t%s\t%s\t%s\n' "$(cd "$root" && cat "${files[@]}" | wc -c)" "-p=$build" "--checks=$checks" "$unit"
  done
}

lint_units() {
  local pattern=$1 filter=differs_by_engine prefix series
  configure lint ""
  list_units "$pattern" true
  for series in 3.1 3.2; do
    while read -r prefix; do
      if [[ $(series_in "$prefix") == "$series" ]]; then
        configure lint "$prefix"
        list_units "$pattern" "$filter"
        filter=differs_within_box2d3
        break
      fi
    done < <(other_engines)
  done
}

lint() {
  local paths=("${@%/}") units status=0
  (($#)) || paths=("${source_folders[@]}")
  for path in "$@"; do
    [[ -e $root/$path ]] || die "There is no $path in $root."
  done
  check_format "${paths[@]}" || status=1

  units=$(lint_units "^($(IFS='|' && echo "${paths[*]}"))(/|$)")
  # The largest go first, so that no core is left with a long one at the end.
  sort -rn <<<"$units" | cut -f 2- | grep . | tr '\t\n' '\0\0' |
    xargs -0 -r -n 3 -P "$jobs" clang-tidy-19 --quiet --config-file="$root/.clang-tidy" \
      "${tidy_arguments[@]/#/--extra-arg=}" || [[ -z $units ]] || status=1
  ((status == 0)) || die "Lint failed. To mend the layout, run clang-format-19 -i on the files named."
  say "Lint passed: $(grep -c . <<<"$units") units."
}
