"""Each function beside the command of its name."""

import dataclasses
import json
import tomllib
from pathlib import Path

import numpy as np
import pytest
import sluice
from support import BUILD, EXAMPLES, SOURCE, command, modes, process


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_version_is_the_commands_and_the_packages():
    declared = tomllib.loads((SOURCE / "pyproject.toml").read_text())["project"]["version"]
    assert command("--version").split()[-1] == sluice.__version__ == declared


def test_devices_are_the_commands():
    def steady(keys):
        return keys | {"memory_bytes": keys["memory_bytes"] > 0}

    listed = json.loads(command("devices", "--json"))
    assert [steady(dataclasses.asdict(device)) for device in sluice.devices()] == list(map(steady, listed))


@pytest.mark.parametrize("file", ["heat.toml", "edges.toml"])
def test_a_plan_is_the_commands(file):
    printed = json.loads(command("plan", EXAMPLES / file, "--memory", "das", "--json"))
    assert dataclasses.asdict(sluice.plan(EXAMPLES / file, memory="das")) == printed


@pytest.mark.parametrize(
    "file, flags, keys",
    [
        ("apps/vision/synthetic.toml", ["--frames", 2], {"frames": 2}),
        (
            "examples/heron.toml",
            ["--set", "triangles.count=5000", "--shard", "1/2"],
            {"set": {"triangles.count": 5000}, "shard": (1, 2)},
        ),
    ],
)
def test_a_run_writes_the_commands_bytes_and_has_its_summary(file, flags, keys):
    printed = json.loads(command("run", SOURCE / file, "--out", "out", "--json", *flags))
    Path("out").rename("expected")
    summary = dataclasses.asdict(sluice.run(SOURCE / file, out="out", **keys))
    assert files_in("out") == files_in("expected") != {}
    assert summary.keys() == printed.keys() and summary["components"][0].keys() == printed["components"][0].keys()
    for key in ("device", "memory", "frames", "rows", "findings", "interrupted"):
        assert summary[key] == printed[key]


def test_a_refusal_has_the_commands_message():
    Path("bad.toml").write_text("[components.a]\ntype = 'blurr'\n")
    with pytest.raises(sluice.InputError) as caught:
        sluice.run("bad.toml")
    assert isinstance(caught.value, sluice.Error)
    assert process(BUILD / "bin/sluice", "run", "bad.toml").stderr == f"sluice: {caught.value}\n"


def test_a_failed_check_is_raised_after_the_report_is_written():
    with pytest.raises(sluice.CheckFailure) as caught:
        sluice.run(EXAMPLES / "heron.toml", set={"triangles.count": 5000, "report.strict": True})
    assert caught.value.summary.rows == 5000 and Path("heron.json").exists()


def test_samples_are_the_commands():
    text = "rand f32 a; rand bit [16:0] w; rand byte x[]; rand int one[1]; x.size() inside {[1 : 3]};"
    Path("c.sv").write_text(text)
    command("sample", "c.sv", "-n", 300, "--seed", 2**64 - 1, "--first", 9, "-o", "expected.npy")
    expected = np.load("expected.npy")
    rows = sluice.sample(source=text, n=3e2, seed=2**64 - 1, first=9)
    assert tuple(rows) == expected.dtype.names
    for name in ("a", "w", "x", "x_size"):
        assert rows[name].dtype == expected[name].dtype and rows[name].tobytes() == expected[name].tobytes()
    assert (rows["x"].shape, rows["one"].shape) == ((300, 3), (300, 1))
    assert list(sluice.sample("c.sv", 1, columns="x")) == ["x_size", "x"]
    sluice.sample("c.sv", 300, seed=2**64 - 1, first=9, output="mine.npy")
    assert Path("mine.npy").read_bytes() == Path("expected.npy").read_bytes()


def test_a_class_its_macros_and_more_constraints_are_chosen():
    source = "class one; rand int a; endclass class two; rand int b; constraint c { b inside {[1 : `MOST]}; } endclass"
    rows = sluice.sample(source=source, n=200, class_name="two", defines={"MOST": 5}, where=["b != 2", "b != 4"])
    assert {name: set(column.tolist()) for name, column in rows.items()} == {"b": {1, 3, 5}}


def test_verify_finds_a_result_that_depends_on_the_work_size():
    def system_with(expression):
        system = sluice.System().add_python("zeros", lambda: np.zeros(1024, np.uint8), outputs="gray8")
        source = f"kernel void f(global const uchar* in, global uchar* out) {{ out[get_global_id(0)] = {expression}; }}"
        return system.add_kernel("f", source=source, inputs="zeros").add("end", "discard", inputs="f")

    steady = system_with("in[get_global_id(0)] + 1")
    sound = sluice.verify(steady, frames=2, device=sluice.plan(steady).device)
    assert sound and {variant.memory for variant in sound.variants} == set(modes())
    faulty = sluice.verify(system_with("in[get_global_id(0)] + get_local_size(0)"), frames=1, memory="das")
    assert not faulty and any(variant.detail.startswith("f.out, frame 0") for variant in faulty.variants)
