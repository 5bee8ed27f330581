"""Usage: compare.py SLUICE KERNELS

Runs each case through a plain host program and through Sluice, in every memory mode, and compares the bytes.
KERNELS holds the packages' ufo/ and darktable/. The device is $SLUICE_DEVICE.
"""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy
from arguments import Memory, Sampler, Value, Values, on_host, written
from cases import CASES
from host import Host

FRAMES = 3


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(toml(item) for item in value) + "]"
    return json.dumps(value)


def memories(case):
    return {name: argument for name, argument in case.arguments.items() if isinstance(argument, Memory)}


def noise(random, memory):
    scale = 256 if memory.dtype == "uint8" else 1
    return (random.random(memory.shape) * scale).astype(memory.dtype)


def run_on_host(host, kernels, case, inputs):
    """One frame, from fresh memory. Returns each output."""
    contents = {
        name: inputs.get(name, numpy.zeros(memory.shape, memory.dtype)) for name, memory in memories(case).items()
    }
    given = {}
    for name, argument in case.arguments.items():
        if isinstance(argument, Memory):
            given[name] = host.image(contents[name]) if argument.is_image else host.buffer(contents[name])
        elif isinstance(argument, Sampler):
            given[name] = host.sampler(**asdict(argument))
        else:
            given[name] = host.buffer(argument.on_host) if isinstance(argument, Values) else argument.on_host
    options = " ".join([f"-D{name}={value}" for name, value in case.defines.items()] + [case.options])
    kernel = host.kernel(kernels / case.file, case.entry, options)
    for round in range(case.repeat):
        if round != 0 and case.swap:
            first, second = case.swap
            given[first], given[second] = given[second], given[first]
        host.launch(kernel, given.values(), [on_host(size) for size in case.global_size], case.local_size, case.offset)
    outputs = {name: memory for name, memory in memories(case).items() if memory.keys is not None}
    return {name: host.read(given[name], contents[name], memory.is_image) for name, memory in outputs.items()}


def system_for(kernels, case):
    launch = {
        "global": [written(size) for size in case.global_size],
        "local": case.local_size,
        "offset": case.offset,
        "repeat": case.repeat,
        "swap": case.swap,
    }
    subject = {
        "kernel": str(kernels / case.file),
        "entry": case.entry,
        "defines": case.defines,
        "options": case.options,
        "inputs": {},
        "outputs": {},
        "args": {},
    }
    subject["launch"] = {key: value for key, value in launch.items() if value}
    components = {"subject": subject}
    for name, argument in case.arguments.items():
        if isinstance(argument, (Value, Values)):
            subject["args"][name] = argument.written
        elif isinstance(argument, Sampler):
            subject["args"][name] = asdict(argument)
    for name, memory in memories(case).items():
        if memory.is_input:
            components[f"read_{name}"] = {"type": "raw_camera", "source": f"{name}_*.npy"}
            subject["inputs"][name] = f"read_{name}"
        if memory.keys is not None:
            subject["outputs"][name] = memory.keys
        if memory.is_image and memory.dtype == "uint8":
            subject["args"][name] = {"normalized": True}
    # One frame in flight, so that the later frames get memory that has been used.
    return "platform.in_flight = 1\n[components]\n" + "".join(
        f"{name} = {toml(keys)}\n" for name, keys in components.items()
    )


def faults_of(sluice, host, modes, kernels, case, folder):
    random = numpy.random.default_rng(1)
    expected = []
    for frame in range(FRAMES):
        inputs = {name: noise(random, memory) for name, memory in memories(case).items() if memory.is_input}
        for name, array in inputs.items():
            numpy.save(folder / f"{name}_{frame}.npy", array)
        expected.append(run_on_host(host, kernels, case, inputs))
    if not all(array.any() for array in expected[0].values()):
        yield "the host program gives only zeros, which would prove little"
    (folder / "system.toml").write_text(system_for(kernels, case))
    dumps = [f"--dump=subject.{name}" for name in expected[0]]
    for mode in modes:
        command = [sluice, "run", "system.toml", "--memory", mode, "--out", mode, "--frames", str(FRAMES), *dumps]
        # Some ICD loaders cut up the variables of the process that loads them, so Python's own copy is passed on.
        run = subprocess.run(command, cwd=folder, env=os.environ, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            yield f"{mode}: {run.stderr.strip()}"
            continue
        for frame, outputs in enumerate(expected):
            for name, array in outputs.items():
                if numpy.load(folder / mode / f"dump/subject.{name}/{frame:05}.npy").tobytes() != array.tobytes():
                    yield f"{mode}: {name} differs in frame {frame}"


def output_of(*command):
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def main():
    sluice, kernels = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.NamedTemporaryFile(suffix=".toml") as system:
        Path(system.name).write_text("[components.camera]\ntype = 'synthetic_camera'")
        name = output_of(sluice, "plan", system.name, "--json")["device"]
    modes = next(device["modes"] for device in output_of(sluice, "devices", "--json") if device["name"] == name)
    host, failed = Host(name), 0
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            faults = list(faults_of(sluice, host, modes, kernels, case, Path(folder)))
        print(f"{case.file} {case.entry}: {'; '.join(faults) or 'same'}", flush=True)
        failed += bool(faults)
    print(
        f"{len(CASES) - failed} of {len(CASES)} kernels give the host program's bytes on {name}, in {', '.join(modes)}"
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
