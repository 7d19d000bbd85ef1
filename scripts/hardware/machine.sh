#!/usr/bin/env bash
# Finds out what this machine has, and sets the variables that checks.sh uses.
# shellcheck disable=SC2034,SC2154  # check-hardware and the files beside this share variables.

bin=$build/bin
two_ranks=("$bin/yoke" run -n 2 --)
# DDP makes PyTorch name a cache folder after the user, who in a container may have no name.
python_env=(env -u YOKE_DEVICES PYTHONUNBUFFERED=1 "USER=${USER:-$UID}" "TMPDIR=$work")
# The checks share their compiled kernels, even if the home folder can't be written.
python_env+=("YOKE_CACHE_DIR=${YOKE_CACHE_DIR:-$work/cache}")
# By plugin: the number of devices, and the first one's optional hooks between commas.
declare -A devices=() hooks=()
# By group: the reason why its checks can't run.
declare -A obstacles=()

# A plugin that has no kernels for a device warns of it, and then gives the right results anyway.
[[ ${YOKE_LOG:-} =~ ^(trace|debug|info)$ ]] || export YOKE_LOG=warning
# hwloc's plugins would load GPU drivers, and may belong to another version than a packed hwloc.
export HWLOC_PLUGINS_PATH=$work/no-plugins

describe_machine() {
  local name
  {
    echo "Yoke hardware report, $(date -u '+%F %T') UTC"
    echo "$(uname -srm), $(nproc) cores, $(getconf GNU_LIBC_VERSION 2>/dev/null)"
    [ ! -e "$build/packed_from" ] || echo "Packed from $(<"$build/packed_from")"
    for name in "${!YOKE_@}" "${!CUDA_@}" "${!HIP_@}" "${!ROCR_@}" "${!ZE_@}" "${!OCL_@}" \
      "${!STAND_IN_@}" "${!LD_LIBRARY_@}"; do
      echo "$name=${!name}"
    done
  } >>"$report"
}

describe_gpus() {
  if command -v nvidia-smi >/dev/null; then
    # Without persistence mode, the driver starts a GPU afresh for each process that finds it unused,
    # which takes seconds. Conformance starts over a hundred processes, so this one keeps it open.
    timeout "$seconds" nvidia-smi --query-gpu=name --format=csv --loop=60 </dev/null >/dev/null 2>&1 &
    background=$!
    run 15 nvidia-smi --query-gpu=name,driver_version,compute_cap,compute_mode,memory.total --format=csv
  fi
  if command -v rocm-smi >/dev/null; then run 15 rocm-smi --showproductname --showdriverversion; fi
}

# Sets python, and says at once if it can't run torch_yoke.
find_python() {
  local found problem="" has_package='import importlib.util as u; exit(not u.find_spec("torch_yoke"))'
  if [ -z "$python" ] && [ -x "${checkout:-$work}/build/venv/bin/python" ] &&
    ! run 10 python3 -c "$has_package"; then
    python=$checkout/build/venv/bin/python
  fi
  python=${python:-python3}
  if overlap torch "$skip"; then return; fi
  if ! run 20 "$python" "$programs/check_python.py" describe; then
    problem="$python doesn't run. Name a Python with --python"
  elif [ -d "$build/python" ]; then
    found=${output##*$'\n'}
    python_env+=("PYTHONPATH=$build/python${PYTHONPATH:+:$PYTHONPATH}")
    [ "$found" = "$(<"$build/python/packed_for")" ] ||
      problem="this pack is for $(<"$build/python/packed_for"), but $python is $found. Name another with --python, or pack again"
  elif ! run 10 "$python" -c "$has_package"; then
    problem="$python has no torch_yoke. Install it, name another Python with --python, or pack with --python-version and --torch-version"
  fi
  [ -n "$problem" ] || return 0
  say "The checks of PyTorch will fail, unless --skip torch leaves them out: $problem."
  obstacles[torch]="there is no torch_yoke for this Python and PyTorch"
}

# Sets nvidia_path to the folders in which NVIDIA's libraries are sought before the system's.
find_nvidia_libraries() {
  local folder library
  nvidia_path=${LD_LIBRARY_PATH:-}
  if run 10 "$python" "$programs/check_python.py" libraries; then
    while IFS= read -r folder; do
      [ ! -d "$folder" ] || nvidia_path+=${nvidia_path:+:}$folder
    done <<<"$output"
  fi
  nvidia_path+=${nvidia_path:+:}${CUDA_HOME:-${CUDA_PATH:-/usr/local/cuda}}/lib64
  export YOKE_CUDA_LIBRARY_PATH=${YOKE_CUDA_LIBRARY_PATH:-$nvidia_path}
  for library in curand nccl; do
    [ -x "$bin/yoke_versus_$library" ] ||
      obstacles[$library]="Yoke was built on a machine without $library's header and library"
  done
}

# Sets small_rules to the families of conformance rules, but for the one that fills 4 GiB.
find_rules() {
  local rule
  small_rules=""
  while read -r _ rule _; do
    [[ $rule =~ ^.([a-z_]+)\. && ${BASH_REMATCH[1]} != large ]] || continue
    [[ $small_rules, = *",${BASH_REMATCH[1]},"* ]] || small_rules+=,${BASH_REMATCH[1]}
  done < <(timeout 20 "$bin/yoke" conform --list 2>&1)
  small_rules=${small_rules#,}
}

# Sets devices and hooks, and leaves in plugins those that will be checked.
find_devices() {
  local device uuid pci its_hooks model name found=() named=("${plugins[@]}")
  local -A is_nvidia=()
  run 30 "$bin/yoke" devices
  if ! run 30 "$bin/yoke_check_device" list; then
    conclude FAIL "listing the devices"
    show "$output"
  fi
  printf '%s\n' "$output" >"$work/devices"
  while read -r device _ uuid pci its_hooks model; do
    [[ $device =~ ^([A-Za-z0-9_-]+):[0-9]+$ ]] || continue
    name=${BASH_REMATCH[1]}
    if [ -z "${devices[$name]:-}" ]; then found+=("$name") && hooks[$name]=$its_hooks; fi
    devices[$name]=$((${devices[$name]:-0} + 1))
    if [ "$name" != cuda ] && is_nvidia_gpu "$uuid" "$pci" "$model"; then is_nvidia[$name]=$device; fi
  done <"$work/devices"

  plugins=()
  for name in "${named[@]}"; do
    if [ -z "${devices[$name]:-}" ]; then
      conclude FAIL "$name has no device; the report says why"
    elif [[ " ${plugins[*]} " != *" $name "* ]]; then
      plugins+=("$name")
    fi
  done
  [ ${#named[@]} -eq 0 ] || return 0
  for name in "${found[@]}"; do
    # NVIDIA's OpenCL may use managed memory, which can hang a virtual machine's GPU. The whole
    # plugin is left out, since some conformance rules use all of its devices.
    if [ -n "${is_nvidia[$name]:-}" ]; then
      conclude "left out" "$name: ${is_nvidia[$name]} is a GPU for cuda; name $name to check it"
    elif [ "$name" != cpu ] && [ "$name" != sim ]; then
      plugins+=("$name")
    fi
  done
  if [ ${#plugins[@]} -eq 0 ]; then conclude FAIL "no accelerator was found; the report says why"; fi
}

# Usage: is_nvidia_gpu UUID PCI_ADDRESS MODEL
is_nvidia_gpu() {
  local device uuid pci
  [[ $3 != *NVIDIA* ]] || return 0
  while read -r device _ uuid pci _; do
    if [[ $device = cuda:* && (($1 != - && $1 = "$uuid") || ($2 != - && $2 = "$pci")) ]]; then return 0; fi
  done <"$work/devices"
  return 1
}
