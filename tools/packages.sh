# Sourced by ./dev: the Debian 12 packages that each part needs, and `need`, which installs the missing ones.

core_packages=(g++ cmake ninja-build libbox2d-dev)
levels_packages=(nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev libpolyclipping-dev pkgconf)
command_line_packages=(libcli11-dev libfmt-dev)
testbed_packages=("${command_line_packages[@]}" libsdl2-dev libimgui-dev libstb-dev libcairo2-dev libcgif-dev libgl-dev
  libfontconfig-dev libgl1-mesa-dri fonts-dejavu-core)
test_packages=(libgtest-dev libgmock-dev git xvfb xauth xdotool)
bench_packages=("${command_line_packages[@]}" libbenchmark-dev)
lint_packages=(clang-format-19 clang-tidy-19)
clang_packages=(clang-19 libclang-rt-19-dev)
# Emscripten and Node.js are not installed for you: put them on the PATH.
declare -A cross_packages=([windows]="g++-mingw-w64-x86-64-posix wine wine64" [arm64]="g++-aarch64-linux-gnu qemu-user"
  [wasm]="" [libcxx]="clang-19 libc++-19-dev libc++abi-19-dev" [shared]="luajit")

on_debian_12() {
  [[ -r /etc/os-release ]] && (. /etc/os-release && [[ ${ID-} == debian && ${VERSION_ID-} == 12 ]])
}

need() {
  if ! on_debian_12; then
    say "This is not Debian 12, so nothing is installed for you. You need the equivalents of: $*"
    return
  fi

  local package missing=() as_root=()
  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}
