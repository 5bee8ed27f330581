"""Systems in code, and the life of a pipeline."""

import gc
import os
import signal
import threading
import warnings
from pathlib import Path

import numpy as np
import pytest
import sluice
from support import EXAMPLES, brightener, echo, modes

ONE = np.ones((2, 2), np.uint8)


def table_of_pushes():
    return sluice.System().add("in", "app_source", format="u8").add("table", "table_writer", inputs="in", path="t.csv")


def unequal_cameras():
    system = sluice.System()
    for name, count in (("short", 1), ("long", 2)):
        system.add(name, "synthetic_camera", count=count, width=16, height=16)
    return system.add("out", "app_sink", inputs={"a": "short.frame", "b": "long.frame"})


def test_a_function_from_a_string_follows_its_changed_parameter_in_every_mode():
    frame = np.arange(256, dtype=np.uint8).reshape(16, 16)
    for memory in modes():
        with sluice.Pipeline(brightener(), memory=memory, set={"brighten.amount": np.int16(3)}) as pipeline:
            assert pipeline.plan.memory == memory
            pipeline.push("in", frame)
            pipeline.change({"brighten.amount": -100})
            pipeline.push("in", frame)
            pipeline.close()
            for result, amount in zip(pipeline.results("out"), (3, -100), strict=True):
                np.testing.assert_array_equal(result["out"], np.clip(frame.astype(int) + amount, 0, 255))


def test_a_kernel_from_a_string_runs_with_no_cache_folder(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null")
    source = "kernel void twice(global const int* x, global int* y) { y[get_global_id(0)] = 2 * x[get_global_id(0)]; }"
    system = sluice.System().add("in", "app_source", format="i32").add_kernel("a/b c", source=source, inputs="in")
    with sluice.Pipeline(system.add("out", "app_sink", inputs="a/b c")) as pipeline:
        pipeline.push("in", np.array([1, -2, 3], np.int32))
        assert pipeline.pull("out")["y"].tolist() == [2, -4, 6]


def test_the_edges_example_marks_a_step_unless_its_level_is_set_too_high():
    frame = np.zeros((16, 32, 2), np.uint8)
    frame[:, 16:, 0] = 60
    marked = {}
    for level in (10, 254):
        with sluice.Pipeline(EXAMPLES / "edges.toml", set={"cut.level": level}) as pipeline:
            pipeline.push("camera", frame)
            marked[level] = np.flatnonzero(pipeline.pull("out")["mask"][8]).tolist()
    assert {15, 16} <= set(marked[10]) <= set(range(11, 21)) and marked[254] == []


def test_a_keyword_of_pythons_takes_an_underscore():
    system = (
        echo("u8x2").add("grey", "convert", inputs="in", from_="yuyv", to="gray8").add("end", "discard", inputs="grey")
    )
    assert "grey" in [component["name"] for component in sluice.plan(system).components]


@pytest.mark.parametrize("path", ['a "b" \\ = [1].csv', "2024", "line\nbreak.csv", "é.csv", os.fsdecode(b"\xff.csv")])
def test_text_stays_text(path):
    with sluice.Pipeline(table_of_pushes(), set={"table.path": path}) as pipeline:
        pipeline.push("in", ONE[0])
    assert os.listdir() == [path]


@pytest.mark.parametrize(
    "act, message",
    [
        (lambda: sluice.Pipeline("nowhere.toml"), "nowhere.toml"),
        (lambda: sluice.Pipeline(sluice.System()), "the system has no components"),
        (lambda: sluice.Pipeline(echo(), memory="plenty"), "unknown memory mode"),
        (lambda: sluice.Pipeline(echo(), frames=-1), "frames takes a whole number"),
        (lambda: sluice.Pipeline(echo(), set={"in.formt": 1}), "did you mean 'format'"),
        (lambda: echo(every=None), "in.every: a system takes numbers"),
        (lambda: sluice.Pipeline(echo()).push("inn", ONE), "did you mean 'in'"),
        (lambda: sluice.Pipeline(echo()).push("in", ONE, tag=-1), "tag takes a whole number"),
        (lambda: sluice.Pipeline(echo()).pull("in"), "no app_sink 'in'"),
        (lambda: sluice.Pipeline(echo()).change({"in.format": "f32"}), "cannot change"),
        (lambda: sluice.run(echo()), "needs a program that pushes"),
        (lambda: echo().add_kernel("k", "kernel void k() {\n}"), "give code as source="),
        (lambda: sluice.plan(echo().add_function("f", source="int f(gray8 a) {\nreturn b; }", inputs="in")), "f.cl:2"),
    ],
)
def test_a_refusal_says_why(act, message):
    with pytest.raises(sluice.InputError, match=message):
        act()


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="memroy"):
        sluice.Pipeline(echo(), memroy="das")


def test_leaving_the_block_loses_no_pushed_frame_and_closes_the_pipeline():
    system = table_of_pushes().add("camera", "synthetic_camera", count=1000).add("end", "discard", inputs="camera")
    with warnings.catch_warnings(action="ignore"), sluice.Pipeline(system) as pipeline:
        for value in range(10):
            pipeline.push("in", np.array([value], np.uint8))
    assert Path("t.csv").read_text().split() == ["frame", *map(str, range(10))]
    with pytest.raises(sluice.InputError, match="closed"):
        pipeline.push("in", ONE)
    assert pipeline.wait().frames == pipeline.frames_done == 10


def test_a_push_after_the_last_frame_says_so():
    with sluice.Pipeline(echo(), frames=1) as pipeline:
        assert [pipeline.push("in", ONE) for _ in range(2)] == [True, False]


def test_an_exception_in_the_block_leaves_the_earlier_file():
    Path("t.csv").write_text("earlier")
    with pytest.raises(ZeroDivisionError), sluice.Pipeline(table_of_pushes()) as pipeline:
        pipeline.push("in", ONE)
        1 / 0
    assert Path("t.csv").read_text() == "earlier"


def test_a_failure_that_no_call_has_raised_comes_at_the_end_of_the_block_or_as_a_warning():
    os.symlink("/dev/full", "t.csv")
    with pytest.raises(sluice.Error, match="No space left"), sluice.Pipeline(table_of_pushes()) as pipeline:
        pipeline.push("in", ONE)
    with pytest.warns(sluice.SluiceWarning, match="nothing waited for it(?s:.*)No space left"):
        sluice.Pipeline(table_of_pushes()).push("in", ONE)


def test_a_run_that_the_end_of_the_block_cuts_short_warns_unless_it_was_pulled_from():
    system = sluice.System().add("camera", "synthetic_camera", count=10**12, width=16, height=16)
    with pytest.warns(sluice.SluiceWarning, match="nothing waited"):
        with sluice.Pipeline(system.copy().add("end", "discard", inputs="camera")) as pipeline:
            pipeline.start()
    with warnings.catch_warnings(action="error"):
        with sluice.Pipeline(system.add("out", "app_sink", inputs="camera")) as pipeline:
            assert next(pipeline.results("out"))["frame"].shape == (16, 16, 3)


def test_a_warning_names_the_callers_line_and_can_be_made_an_error():
    with pytest.warns(sluice.SluiceWarning, match="long had more") as caught:
        summary = sluice.run(unequal_cameras())
    assert [(warning.filename, str(warning.message)) for warning in caught] == [(__file__, *summary.warnings)]
    with warnings.catch_warnings(action="error"), pytest.raises(sluice.SluiceWarning):
        sluice.run(unequal_cameras())


def test_other_threads_run_while_one_waits():
    with sluice.Pipeline(brightener()) as pipeline:

        def produce():
            for tag in range(300):
                pipeline.push("in", ONE, tag=tag)
            pipeline.close()

        producer = threading.Timer(0.1, produce)
        producer.start()
        assert [result.tag for result in pipeline.results("out")] == list(range(300))
        producer.join()


@pytest.mark.parametrize("call", ["pull", "read", "wait", "push"])
def test_ctrl_c_ends_a_wait_and_the_run_goes_on(call):
    gate = threading.Event()
    system = echo().add_python("slow", lambda frame: gate.wait() and None, inputs="in")
    with sluice.Pipeline(system, set={"platform.in_flight": 1}) as pipeline:
        pipeline.push("in", ONE, tag=1)
        assert pipeline.pull("out").tag == 1
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        arguments = {"pull": ["out"], "read": ["out", print], "wait": [], "push": ["in", ONE]}[call]
        with pytest.raises(KeyboardInterrupt):
            getattr(pipeline, call)(*arguments)
        gate.set()
        pipeline.push("in", ONE, tag=2)
        assert pipeline.pull("out").tag == 2


def test_a_pipeline_that_is_collected_on_its_own_thread_still_ends():
    dropped, collected = threading.Event(), threading.Event()

    def collect(frame):
        dropped.wait()
        gc.collect()
        collected.set()

    gc.disable()
    try:
        cycle = [sluice.Pipeline(table_of_pushes().add_python("collect", collect, inputs="in"))]
        cycle[0].push("in", ONE[0])
        cycle.append(cycle)
        del cycle
        dropped.set()
        assert collected.wait(60)
    finally:
        gc.enable()
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    assert Path("t.csv").read_text() == "frame\n1\n1\n"
