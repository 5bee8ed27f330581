"""Python functions as components."""

import traceback

import numpy as np
import pytest
import sluice
from support import brightener, echo

ONE = np.ones((2, 2), np.uint8)


def test_a_function_has_inputs_parameters_and_outputs_by_its_signature():
    def measure(a, b, frame_index, scale=1, unit=None, *, offsets):
        assert unit is None
        return {"sum": a.astype(np.int32) + b, "facts": np.array([frame_index, scale, *offsets], np.float64)}

    system = brightener().add("last", "app_sink", inputs="measure")
    outputs = {"facts": "f64", "sum": "i32"}
    system.add_python("measure", measure, inputs={"a": "in", "b": "brighten"}, outputs=outputs, offsets=[0.5, 2])
    with sluice.Pipeline(system) as pipeline:
        pipeline.push("in", ONE)
        pipeline.change({"measure.scale": 7})
        pipeline.push("in", 250 * ONE[:1])
    results = [{name: array.tolist() for name, array in result.items()} for result in pipeline.results("last")]
    assert results == [
        {"sum": [[42, 42], [42, 42]], "facts": [0, 1, 0.5, 2]},
        {"sum": [[505, 505]], "facts": [1, 7, 0.5, 2]},
    ]


def test_a_system_file_names_a_source_and_a_sink_that_keeps_its_arrays():
    system = sluice.System.parse("""[components]
        ramp = { type = "ramp" }
        cut = { type = "threshold", inputs = "ramp", level = 20 }
        keep = { type = "keep", inputs = "cut" }""")
    kept = []
    frames = (np.full((3, 5), value, np.uint8).T for value in range(40))
    system.define("ramp", lambda: next(frames, None), outputs="gray8").define("keep", lambda frame: kept.append(frame))
    assert sluice.run(system).frames == 40
    assert [frame.tolist() for frame in kept] == [[[255 * (value > 20)] * 3] * 5 for value in range(40)]


class Mine(Exception):
    pass


def fails_in_frame_2(frame, frame_index):
    if frame_index == 2:
        raise Mine("no: good\nat all")


def test_an_exception_reaches_the_caller_once_with_its_traceback():
    with sluice.Pipeline(echo().add_python("picky", fails_in_frame_2, inputs="in")) as pipeline:
        with pytest.raises(Mine) as caught:
            for _ in range(100):
                pipeline.push("in", ONE)
    assert traceback.extract_tb(caught.tb)[-1].name == "fails_in_frame_2"
    assert caught.value.__notes__ == ["in picky: frame 2"]


def test_it_does_so_from_run_verify_and_the_end_of_a_block():
    def source(frame_index):
        fails_in_frame_2(None, frame_index)
        return ONE

    system = sluice.System().add_python("source", source, outputs="gray8").add("end", "discard", inputs="source")
    for call in (sluice.run, sluice.verify):
        with pytest.raises(Mine):
            call(system)
    with pytest.raises(ZeroDivisionError):
        with sluice.Pipeline(echo().add_python("bad", lambda frame: 1 / 0, inputs="in")) as pipeline:
            pipeline.push("in", ONE)


@pytest.mark.parametrize(
    "outputs, result, message",
    [
        ("gray8", None, "returned NoneType, and its outputs are \\['out'\\]"),
        (None, ONE, "returned ndarray, and its outputs are \\[\\]"),
        ("gray8", {"other": ONE}, "returned \\['other'\\]"),
        ("gray8", ONE / 2, "not of float64"),
        ("rgb8", ONE, "not \\(2, 2\\)"),
    ],
)
def test_a_result_that_does_not_fit_the_outputs_fails_the_run(outputs, result, message):
    with pytest.raises(sluice.InputError, match=message):
        with sluice.Pipeline(echo().add_python("f", lambda frame: result, inputs="in", outputs=outputs)) as pipeline:
            pipeline.push("in", ONE)


def test_a_missing_parameter_and_an_unknown_one_are_refused():
    for keys, message in (({}, "'gain' is missing"), ({"gian": 1}, "did you mean 'gain'")):
        with pytest.raises(sluice.InputError, match=message):
            sluice.plan(echo().add_python("f", lambda frame, *, gain: None, inputs="in", **keys))
