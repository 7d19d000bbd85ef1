#!/usr/bin/env bash
# Writes the file that runs check-hardware on a machine that can install nothing.
# shellcheck disable=SC2154  # check-hardware sets the variables.

most_mib=50

give_up() {
  echo "check-hardware: $1" >&2
  exit 1
}

# Whether $1 is the wanted Python, and can both make an environment and compile an extension.
is_wanted_python() {
  "$1" -c 'import ensurepip, os, sys, sysconfig
headers = os.path.exists(sysconfig.get_path("include") + "/Python.h")
sys.exit(not headers or sysconfig.get_python_version() + sys.abiflags != sys.argv[1])' \
    "$python_version" 2>/dev/null
}

# Sets interpreter to the one on the PATH, or else to conda-forge's.
get_python() {
  local prefix=$checkout/build/pack/python-$python_version installer
  for interpreter in "python$python_version" "$prefix/bin/python$python_version"; do
    if is_wanted_python "$interpreter"; then return; fi
  done
  installer=$(type -P micromamba mamba conda | head -n 1) || true
  [ -n "$installer" ] || give_up "the PATH has no python$python_version with its headers and venv, \
and no micromamba, mamba or conda to get one with. Install one of them"
  echo "Installing Python $python_version in $prefix"
  rm -rf "$prefix"
  "$installer" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "python=$python_version" || give_up "${installer##*/} can't install Python $python_version"
}

# Makes the environment $1, with the wanted Python and PyTorch.
get_torch() {
  [ ! -e "$1/has-torch" ] || return 0
  get_python
  echo "Installing PyTorch $torch_version in $1"
  "$interpreter" -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --no-compile "torch==$torch_version" ||
    give_up "pip can't install PyTorch $torch_version for Python $python_version"
  touch "$1/has-torch"
}

# Builds only torch_yoke's own code. It uses the library and the plugins that the other checks do.
pack_torch_yoke() {
  local folder=$checkout/build/pack/python-$python_version-torch-$torch_version
  local package=$root/python/torch_yoke
  mkdir -p "$folder"
  # Another pack may be using the same folders.
  exec 9>"$checkout/build/pack/lock"
  flock 9
  get_torch "$folder/venv"
  if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$checkout
  fi
  echo "Building torch_yoke in $folder"
  cmake -S "$here/hardware" -B "$folder/build" -G Ninja -Dyoke_DIR="$build/lib/cmake/yoke" \
    -DPython_EXECUTABLE="$folder/venv/bin/python" >/dev/null
  cmake --build "$folder/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  cmake --install "$folder/build" --prefix "$package" >/dev/null
  rm "$root/python/_yoke_command.py"
  tar -c -C "$checkout/sdk/torch/torch_yoke" --exclude=__pycache__ . | tar -x -C "$package"
  "$folder/venv/bin/python" "$programs/check_python.py" describe >"$root/python/packed_for"
  strip --strip-unneeded "$package"/*.so "$package"/lib/*.so
  search_in "$package"/*.so lib ../../lib
  search_in "$package"/lib/*.so ../../../lib ../../../lib/bundled
}

# Usage: search_in FILE FOLDER...
# The file then finds its libraries in those folders, relative to its own. Unlike LD_LIBRARY_PATH,
# that gives no packed library to the machine's own programs.
search_in() {
  local file=$1 path="" folder
  for folder in "${@:2}"; do path+=${path:+:}\$ORIGIN/$folder; done
  patchelf --set-rpath "$path" "$file"
}

pack_programs() {
  local name file
  mkdir -p "$root"/{bin,hardware,timers,lib/yoke,lib/bundled}
  cp "$here/check-hardware" "$root"
  cp "$here"/hardware/{checks,machine,run}.sh "$programs"/*.py "$root/hardware"
  cp "$programs/../timers/gpt_step.py" "$root/timers"
  cp "$build"/bin/yoke{,_check_device} "$root/bin"
  cp -L "$build"/lib/libyoke.so.0 "$root/lib"
  if [ ${#plugins[@]} -eq 0 ]; then cp "$build"/lib/yoke/*.so "$root/lib/yoke"; fi
  # Deterministic training is compared with sim's.
  for name in cpu sim "${plugins[@]}"; do
    file=$build/lib/yoke/libyoke_$name.so
    [ -e "$file" ] || refuse "$build has no plugin $name; its configuration says why"
    cp "$file" "$root/lib/yoke"
  done
  [ -e "$root/lib/yoke/libyoke_cuda.so" ] || return 0
  for name in curand nccl; do
    cp "$build/bin/yoke_versus_$name" "$root/bin" 2>/dev/null ||
      echo "This build found no $name, so the pack will need --skip $name."
  done
}

# The C and C++ libraries stay behind, since the other machine's driver needs that machine's own.
# So do cuRAND and NCCL, which are large.
pack_libraries() {
  local name arrow path file
  env -u LD_LIBRARY_PATH ldd "$root"/bin/* "$root"/lib/yoke/* | sort -u -k1,1 >"$work/needed"
  while read -r name arrow path; do
    case "$name" in
      libyoke.* | lib[cm].so* | libdl.* | librt.* | libpthread.* | libstdc++.* | libgcc_s.*) ;;
      libcurand.* | libnccl.*) ;;
      *)
        [ "$arrow" = "=>" ] || continue
        [ "$path" != "not found" ] || give_up "the build needs $name, which can't be found"
        cp -L "${path% (0x*}" "$root/lib/bundled/$name"
        ;;
    esac
  done <"$work/needed"
  chmod -R u+w "$root"
  for file in "$root"/bin/*; do search_in "$file" ../lib ../lib/bundled; done
  for file in "$root"/lib/yoke/*; do search_in "$file" ../bundled; done
  search_in "$root/lib/libyoke.so.0" bundled
  # A vendor's runtime is left as it is, unless it needs another packed library.
  for file in "$root"/lib/bundled/*; do
    for name in $(patchelf --print-needed "$file"); do
      if [ -e "$root/lib/bundled/$name" ]; then search_in "$file" . && break; fi
    done
  done
}

pack() {
  set -e
  local root=$work/yoke-check bytes command=yoke-check/check-hardware
  [[ -w $(dirname "$archive") && ! -d $archive ]] || refuse "can't write $archive"
  command -v patchelf >/dev/null || "$here/setup" pack
  pack_programs
  pack_libraries
  if [ -n "$torch_version" ]; then pack_torch_yoke; fi
  git -C "$checkout" describe --always --dirty >"$root/packed_from" 2>/dev/null ||
    rm "$root/packed_from"

  # tar would otherwise try to give the files this machine's owner.
  tar -czf "$work/pack" --owner=0 --group=0 --mode=a+rX -C "$work" yoke-check
  bytes=$(stat -c %s "$work/pack")
  if [ "$bytes" -gt $((most_mib << 20)) ]; then
    (cd "$root" && du -ah bin lib/yoke lib/bundled | sort -rh | head -n 6) >&2 || true
    give_up "the pack would have $((bytes >> 20)) MiB, and the most is $most_mib. Name fewer plugins"
  fi
  mv "$work/pack" "$archive"
  if [ -n "$torch_version" ]; then
    echo "Wrote $archive, $(((bytes >> 20) + 1)) MiB, for $(<"$root/python/packed_for")."
  else
    echo "Wrote $archive, $(((bytes >> 20) + 1)) MiB. It has no torch_yoke, since --python-version \
and --torch-version weren't given."
    command+=" --skip torch"
  fi
  echo "On the other machine: tar -xf ${archive##*/} && $command"
}
