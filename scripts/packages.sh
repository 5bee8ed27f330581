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
  libclblast-dev libopencv-calib3d-dev libopencv-features2d-dev ffmpeg verilator make
)
python_packages=(python3-dev python3-venv)
# The tests of the HTML pages skip without a browser, which other distributions may not have as a package.
if grep -qsx ID=debian /etc/os-release; then test_packages+=(chromium); fi
# Earlier versions of clang-tidy check every system header too, and take three times as long.
lint_packages=(clang-format clang-tidy-22 jq shellcheck)

# From PyPI, into virtual environments under build/.
python_test_tools=(nanobind==3.1.0 numpy==2.4.6 ml_dtypes==0.7.0 pytest==9.2.0 cocotb==2.1.0)
python_lint_tools=(ruff==0.6.9 mypy==1.11.2 numpy==2.1.3)
python_wheel_tools=(auditwheel==6.8.2 patchelf==0.19.3.0)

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
