# shellcheck shell=bash
# Installs what a build for another platform needs. Source it after packages.sh.

# Shared by every checkout. Deleting it loses nothing.
downloads=${FLOUNCE_DOWNLOADS:-${XDG_CACHE_HOME:-$HOME/.cache}/flounce}
export FLOUNCE_DOWNLOADS=$downloads

# install_conda NAME PACKAGES... puts packages of conda-forge in $downloads/NAME.
install_conda() {
  local prefix=$downloads/$1
  shift
  if [[ -f $prefix/installed && $(<"$prefix/installed") == "$*" ]]; then
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "This needs $* from conda-forge. Put micromamba on the PATH, and run this again." >&2
    return 1
  fi
  echo "Installing $* in $prefix" >&2
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/installed"
}

# private_apt SOURCE ARGUMENTS... runs apt-get in $downloads/apt, on Debian's archives as a line of
# sources.list that begins with SOURCE names them. The machine's own apt is left as it was.
private_apt() (
  local apt=$downloads/apt
  rm -rf "$apt"
  mkdir -p "$apt"/{lists/partial,cache,parts}
  cd "$apt" || exit
  apt-get indextargets --format "$1 \$(REPO_URI) \$(RELEASE) main" 'Origin: Debian' | sort -u >list
  local options=(-qq -o "Dir::Etc::sourcelist=$apt/list" -o "Dir::Etc::sourceparts=$apt/parts"
    -o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)"
    -o APT::Architectures::=arm64)
  apt-get "${options[@]}" update
  apt-get "${options[@]}" "${@:2}" >/dev/null
)

# Unpacks the Debian sources that cmake/source_libraries.cmake builds.
fetch_sources() {
  local package missing=()
  for package in assimp bullet draco fmtlib highway meshoptimizer onetbb oscpack pugixml zlib; do
    [[ -d $downloads/sources/$package ]] || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then
    return
  fi
  install_missing dpkg-dev
  echo "Fetching the sources of ${missing[*]}" >&2
  private_apt deb-src source --only-source "${missing[@]}"
  mkdir -p "$downloads/sources"
  for package in "${missing[@]}"; do
    mv "$downloads/apt/$package"-*/ "$downloads/sources/$package"
  done
}

# Debian 12's Node.js is too old for the package and for Vite.
use_node() {
  if ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null; then
    install_conda node nodejs=22
    PATH=$downloads/node/bin:$PATH
  fi
}

install_web_packages() {
  use_node
  (cd bindings/web && npm install --silent --ignore-scripts --no-audit --no-fund)
}

use_emscripten() {
  install_conda emscripten emscripten=4.0.9
  install_conda binaryen binaryen=121 # The one that comes with it is too old to optimise.
  local prefix=$downloads/emscripten
  export EMSCRIPTEN=$prefix/lib/emscripten-4.0.9
  export EMSDK_PYTHON=$prefix/bin/python3 EM_CONFIG=$prefix/flounce.config
  cat >"$EM_CONFIG" <<END
LLVM_ROOT = "$prefix/bin"
BINARYEN_ROOT = "$downloads/binaryen"
NODE_JS = "$prefix/bin/node"
CACHE = "$prefix/cache"
END
}

use_dotnet() {
  install_conda dotnet dotnet-sdk=8
  export DOTNET_ROOT=$downloads/dotnet/lib/dotnet DOTNET_CLI_HOME=$downloads/dotnet/home
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  PATH=$DOTNET_ROOT:$PATH
}

use_wine() {
  install_missing wine wine64
  export WINEPREFIX=$downloads/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  export LC_ALL=C.UTF-8 # Wine reads the names of files by the locale.
  [[ -d $WINEPREFIX ]] || wineboot --init 2>/dev/null
}

# The cross compiler's C library lacks iconv's tables, which MMD's files need.
use_qemu() {
  install_missing qemu-user
  if [[ ! -d $downloads/libc-arm64 ]]; then
    private_apt 'deb [arch=arm64]' download libc6:arm64
    dpkg-deb --extract "$downloads"/apt/libc6_*.deb "$downloads/libc-arm64"
  fi
  export QEMU_SET_ENV=GCONV_PATH=$downloads/libc-arm64/usr/lib/aarch64-linux-gnu/gconv
}

# use_toolchain PRESET prepares for one of web, windows, arm64 and linux.
use_toolchain() {
  # shellcheck disable=SC2154  # From packages.sh.
  install_missing "${build_packages[@]}"
  fetch_sources
  case $1 in
    web) use_node && use_emscripten ;;
    libcxx) install_missing clang-19 libc++-19-dev libc++abi-19-dev ;;
    windows) install_missing clang-19 lld-19 llvm-19 g++-mingw-w64-x86-64-posix ;;
    arm64) install_missing clang-19 lld-19 llvm-19 g++-aarch64-linux-gnu ;;
  esac
}

# Builds the npm package in bindings/web/dist.
build_web() {
  use_toolchain web
  build_preset web --target simulation everything
  install_web_packages
  (
    cd bindings/web || exit
    rm -rf dist
    npx tsc
    # Side by side, since they find the worker and the modules from their own place.
    npx esbuild index=src/index.ts three=src/three/index.ts worker=src/worker.ts --outdir=dist \
      --bundle --splitting --format=esm --target=es2022 --minify --sourcemap --log-level=warning \
      --external:three '--external:./wasm/simulation.js' '--external:./wasm/everything.js'
    cp ../../build/web/bin/{simulation,everything}.{js,wasm} dist/wasm
    cp ../../LICENSE ../../build/web/NOTICES.txt dist
  )
}

# Builds the web page in build/page, from that package.
build_page() {
  (cd bindings/web && npx vite build page --logLevel warn)
  cp LICENSE build/web/NOTICES.txt build/page
}

# pack_preset PRESET PLATFORM ENDING TARGETS... writes build/packages/flounce-VERSION-PLATFORM.ENDING.
pack_preset() {
  use_toolchain "$1"
  build_preset "$1" --target "${@:4}"
  local name tree=build/$1/tree
  name=flounce-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "build/$1/CMakeCache.txt")-$2
  rm -rf "$tree"
  cmake --install "build/$1" --strip --prefix "$tree/$name" >/dev/null
  local archive=$PWD/build/packages/$name.$3
  local options=(czf "$archive")
  [[ $3 != zip ]] || options=(cf "$archive" --format=zip)
  (cd "$tree" && cmake -E tar "${options[@]}" "$name")
  echo "$archive"
}
