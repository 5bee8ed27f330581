# shellcheck shell=bash
# How the scripts build Sluice.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# configure FOLDER [CMAKE_FLAG...]: a folder that is configured already keeps its generator and its options.
configure() {
  local folder=$1 first_time=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || first_time=(-G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  cmake -S "$root" -B "$folder" --log-level=WARNING "${first_time[@]}" "$@" >/dev/null
}

# python_tools NAME PIP_ARGUMENT...: a virtual environment in build/NAME, which is made anew if those change.
python_tools() {
  local folder=$root/build/$1
  shift
  [[ ! -f $folder/installed || $(<"$folder/installed") != "$*" ]] || return 0
  install_packages "${python_packages[@]}"
  /usr/bin/python3 -m venv --clear "$folder"
  "$folder/bin/pip" install -q --no-compile "$@" >&2
  echo "$*" >"$folder/installed"
}

# configure_with_python FOLDER [CMAKE_FLAG...]
configure_with_python() {
  python_tools python-env "${python_test_tools[@]}"
  configure "$@" -DSLUICE_PYTHON=ON -DPython_EXECUTABLE="$root/build/python-env/bin/python"
}

# build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}"
}
