# shellcheck shell=bash
# The Debian packages that each job needs, and how to install the missing ones.
# shellcheck disable=SC2034

build_packages=(
  g++ cmake ninja-build pkg-config ocl-icd-opencl-dev opencl-headers pocl-opencl-icd libfmt-dev libspdlog-dev
  libtomlplusplus-dev libcli11-dev nlohmann-json3-dev librandom123-dev libyaml-cpp-dev libpugixml-dev
  libopencv-core-dev libopencv-imgproc-dev libopencv-imgcodecs-dev libopencv-videoio-dev libjpeg-dev libtiff-dev
  libavformat-dev libavcodec-dev libswscale-dev
)
test_packages=(
  git dpkg-dev file libgtest-dev libmpfr-dev libgmp-dev librapidcheck-dev python3-numpy iverilog openmpi-bin
  libclblast-dev libopencv-calib3d-dev libopencv-features2d-dev ffmpeg
)
# The tests of the HTML pages skip without a browser, which other distributions may not have as a package.
if grep -qsx ID=debian /etc/os-release; then test_packages+=(chromium); fi
# Earlier versions of clang-tidy check every system header too, and take three times as long.
lint_packages=(clang-format clang-tidy-22 jq python3-venv shellcheck)

install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  # Stages of CI run side by side, and apt does not wait for its own lock.
  "${as_root[@]}" flock /var/lib/apt apt-get update -qq
  "${as_root[@]}" flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}
