#!/usr/bin/env python3
"""Usage: scripts/layout.py [ROOT]

Checks that every include follows the layout, and that every folder of code is a CMake target.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TOP_FOLDERS = ["apps", "bindings", "components", "framework", "adapters", "libraries"]

# A folder may include those on later lines, and none on its own line.
LAYERS = [
    ["apps/cli", "apps/bench", "bindings/dpi", "bindings/python"],
    ["apps/cli/projects", "apps/bench/peers"],
    ["components"],
    [
        f"components/{family}"
        for family in ("accuracy", "basic", "floats", "heron", "images", "tables", "vectors", "vision")
    ],
    ["components/floats/report", "components/vision/opencv"],
    ["components/floats/file", "components/vision/ffmpeg"],
    ["components/vision/frames", "components/campaigns"],
    ["framework/pipeline", "framework/monitor", "framework/tune", "framework/verify"],
    ["framework/check", "framework/run"],
    ["framework/flow"],
    ["framework/plan", "framework/function"],
    ["framework/loops", "framework/kernel_file"],
    ["framework/component"],
    ["framework/kernel"],
    ["framework/graph", "framework/api"],
    ["framework/system"],
    ["adapters/layer/strict"],
    ["adapters", "adapters/layer"],
    ["libraries/constraints/meaning"],
    ["libraries/constraints/joint_kernel"],
    ["libraries/constraints/elaboration", "libraries/constraints/joint"],
    ["libraries/constraints/diagrams"],
    ["libraries/constraints/reader", "libraries/constraints/terms"],
    ["libraries/constraints/kernel"],
    ["libraries/constraints/solver"],
    ["libraries/constraints/lowering"],
    ["libraries/constraints/ir", "libraries/constraints/tree"],
    ["libraries/constraints/syntax", "libraries/formats/tables"],
    ["libraries/formats/calibration", "libraries/formats/npy"],
    ["libraries/numbers", "libraries/log", "libraries/opencl_c"],
    ["libraries/support"],
]
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]')
TARGET = re.compile(r"^\s*(sluice_part|add_library|add_executable|nanobind_add_module)\(", re.MULTILINE)


def is_public(file: Path) -> bool:
    return file.parts[1] == "include"


def find_header(root: Path, file: Path, name: str) -> Path | None:
    """The project's file that an include names; None for a system's header or a generated one."""
    for folder in [root / file.parent, root, *(root / top / "include" for top in TOP_FOLDERS)]:
        if (folder / name).is_file():
            return (folder / name).resolve().relative_to(root)
    return None


def objection(file: Path, header: Path) -> str | None:
    """Why `file` may not include `header`."""
    top, header_top = file.parts[0], header.parts[0]
    if header_top not in TOP_FOLDERS or TOP_FOLDERS.index(header_top) < TOP_FOLDERS.index(top):
        return f"{header_top}/ is not below {top}/"
    if is_public(header) or header.parent == file.parent:
        return None
    if is_public(file):
        return "a public header includes only public headers"
    if top == "apps" and header_top != "apps":
        return "an app uses only public headers"
    if top == "bindings":
        return "a binding uses only public headers"
    if top == "components" and header_top not in ("components", "libraries"):
        return "a component uses only public headers and libraries/"
    is_in_a_family = top == header_top == "components" and len(file.parts) > 2
    if is_in_a_family and header.parts[1] not in (file.parts[1], "campaigns"):
        return "components do not use each other's insides"
    if DEPTH.get(str(header.parent), -1) <= DEPTH.get(str(file.parent), -1):
        return f"{header.parent}/ is not below {file.parent}/"
    return None


def check_includes(root: Path, file: Path) -> Iterator[str]:
    for number, line in enumerate((root / file).read_text(encoding="utf-8").splitlines(), 1):
        found = INCLUDE.match(line)
        if not found:
            continue
        name = found[1]
        if file.parts[0] == "libraries" and name.startswith("CL/"):
            yield f"{file}:{number}: includes {name}, but a library calls no driver"
        elif (header := find_header(root, file, name)) and (reason := objection(file, header)):
            yield f"{file}:{number}: includes {name}, but {reason}"


def check_folder(root: Path, folder: Path) -> Iterator[str]:
    if str(folder) not in DEPTH:
        yield f"{folder}/ has no place in LAYERS, in scripts/layout.py"
    lists = root / folder / "CMakeLists.txt"
    if not lists.is_file() or not TARGET.search(lists.read_text(encoding="utf-8")):
        yield f"{folder}/ has no CMake target of its own"


def main() -> int:
    root = (Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    files = sorted(
        path.relative_to(root)
        for top in TOP_FOLDERS
        for path in (root / top).rglob("*")
        if path.suffix in (".c", ".h", ".cpp", ".hpp")
    )
    faults = [fault for file in files for fault in check_includes(root, file)]
    for folder in sorted({file.parent for file in files if not is_public(file)}):
        faults += check_folder(root, folder)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
