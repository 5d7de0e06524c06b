# shellcheck shell=bash
# The Debian 12 packages that Flounce needs, and the steps that the scripts here share.
# shellcheck disable=SC2034  # The scripts that source this file use the lists.

build_packages=(
  g++ cmake ninja-build ccache
  libassimp-dev libbullet-dev libcli11-dev libdraco-dev libeigen3-dev libfast-float-dev libfmt-dev
  libglm-dev libhwy-dev libmeshoptimizer-dev libnanoflann-dev liboscpack-dev libpugixml-dev
  libspdlog-dev libstb-dev libtbb-dev libutfcpp-dev libwhereami-dev libxxhash-dev nlohmann-json3-dev
  rapidjson-dev zlib1g-dev
  libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev
)
editor_packages=(
  pkgconf qt6-base-dev libqt6opengl6-dev libepoxy-dev libwebp-dev
  libgl1-mesa-dri fonts-dejavu-core fonts-droid-fallback
)
no_display_packages=(xvfb xauth)
test_packages=(assimp-testmodels ffmpeg locales python3 python3-jsonschema python3-numpy)
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)
lint_packages=(
  clang-22 clang-format-19 clang-tidy-22 flake8 git libc++-19-dev mingw-w64-x86-64-dev mypy
  python3-numpy shellcheck
)

# Installs those of the named packages that are missing.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. Flounce needs the likes of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then
    return
  fi
  if ((EUID == 0)); then
    echo "Installing ${missing[*]}" >&2
  elif command -v sudo >/dev/null; then
    echo "Installing with sudo, which may ask for your password: ${missing[*]}" >&2
    as_root=(sudo)
  else
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build_preset NAME builds into build/NAME; further arguments go to `cmake --build`.
build_preset() {
  cmake --preset "$1" --log-level=WARNING
  cmake --build --preset "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:2}"
}

# Runs a command on a display of its own, which no one sees.
without_display() {
  QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --auth-file build/Xauthority "$@"
}
