"""Arrays in and out: strides, types, refusals and lent memory."""

import gc

import ml_dtypes
import numpy as np
import pytest
import sluice
from support import brightener, echo, modes, script

PICTURE = np.random.default_rng(1).integers(0, 2**16, (12, 10, 3), np.uint16)
VIEWS = {
    "whole": PICTURE,
    "region": PICTURE[2:7, 3:8],
    "every other row": PICTURE[::2],
    "every other column": PICTURE[:, ::2],
    "upside down": PICTURE[::-1],
    "channels reversed": PICTURE[..., ::-1],
    "transposed": PICTURE.transpose(1, 0, 2),
    "fortran": np.asfortranarray(PICTURE),
    "one row repeated": np.broadcast_to(PICTURE[0], (5, 10, 3)),
    "one row, reversed": PICTURE[:1][::-1],
    "one column": PICTURE[:, :1],
    "batch": PICTURE[3],
    "strided batch": PICTURE[:, 3],
    "empty batch": PICTURE[0, :0],
}


@pytest.mark.parametrize("view", VIEWS)
def test_any_strides_arrive_as_numpy_reads_them(view):
    with sluice.Pipeline(echo("rgb16")) as pipeline:
        assert pipeline.push("in", VIEWS[view], tag=2**64 - 1, timestamp_ns=-5)
        result = pipeline.pull("out")
    np.testing.assert_array_equal(result["frame"], VIEWS[view], strict=True)
    assert (result.index, result.tag, result.timestamp_ns) == (0, 2**64 - 1, -5)


@pytest.mark.parametrize(
    "format, dtype",
    [("i8", "i1"), ("u17", "u4"), ("i64", "i8"), ("f16", "f2"), ("f64", "f8"), ("tf32", "u4"), ("f128", "V16")]
    + [("bf16", ml_dtypes.bfloat16), ("e4m3fn", ml_dtypes.float8_e4m3fn), ("e5m2fnuz", ml_dtypes.float8_e5m2fnuz)]
    + [("e8m0", ml_dtypes.float8_e8m0fnu)],
)
def test_each_type_has_its_dtype(format, dtype):
    values = np.zeros(3, dtype)
    values.view(np.uint8)[:: values.itemsize] = 1, 2, 3
    with sluice.Pipeline(echo(format)) as pipeline:
        pipeline.push("in", values)
        pipeline.push("in", values[::-1])
        frames = [pipeline.pull("out")["frame"] for _ in range(2)]
    assert frames[0].dtype == sluice.dtype(format) == np.dtype(dtype)
    assert [frame.tobytes() for frame in frames] == [values.tobytes(), values[::-1].tobytes()]


def test_ml_dtypes_reads_the_values_that_the_constraints_ask_for():
    formats = ["bf16", "e5m2", "e4m3fn", "e4m3fnuz", "e5m2fnuz", "e3m2fn", "e2m3fn", "e2m1fn"]
    declarations = "".join(f"rand {format} x_{format};" for format in formats)
    rows = sluice.sample(source=declarations + "".join(f"x_{format} == -1.5;" for format in formats), n=1)
    assert [float(column[0]) for column in rows.values()] == [-1.5] * len(formats)


def test_without_ml_dtypes_such_floats_are_their_bits():
    done = script("sys.modules['ml_dtypes'] = None; print(sluice.dtype('bf16'), sluice.dtype('e4m3fn'))")
    assert done.stdout == "uint16 uint8\n", done.stderr


@pytest.mark.parametrize(
    "format, frame, message",
    [
        ("f32", np.zeros(4, np.int32), "f32 takes an array of float32, not of int32"),
        ("u16", np.zeros(4, ">u2"), "not of >u2"),
        ("gray8", [1, 2], "not of int64"),
        ("gray8", None, "not of object"),
        ("gray8", np.uint8(1), r"\(height, width\) or \(count,\), not \(\)"),
        ("gray8", np.zeros((4, 4, 3), np.uint8), r"not \(4, 4, 3\)"),
        ("rgb8", np.zeros((4, 6), np.uint8), r"\(height, width, 3\) or \(count, 3\), not \(4, 6\)"),
        ("rgb8", np.zeros(3, np.uint8), r"not \(3,\)"),
        ("rgb8", np.zeros((2, 4, 4, 3), np.uint8), r"not \(2, 4, 4, 3\)"),
        ("gray8", np.zeros((1, 16385), np.uint8), "over the limit"),
        ("gray8", np.ma.zeros(3, np.uint8), "no mask"),
        ("u4", np.array([16], np.uint8), "16 does not fit u4"),
        ("i4", np.array([-9], np.int8), "-9 does not fit i4"),
    ],
)
def test_a_wrong_array_is_refused_and_the_run_goes_on(format, frame, message):
    with sluice.Pipeline(echo(format)) as pipeline:
        with pytest.raises(sluice.InputError, match=f"^in: .*{message}"):
            pipeline.push("in", frame)
        pipeline.push("in", np.ones((2, 3), sluice.dtype(format)), tag=1)
        assert pipeline.pull("out").tag == 1


def test_a_pulled_array_is_its_own_and_outlives_the_pipeline():
    pipeline = sluice.Pipeline(brightener())
    kept = []
    for value in range(20):
        pipeline.push("in", np.full((64, 64), value, np.uint8))
        kept.append(pipeline.pull("out")["out"])
    del pipeline
    gc.collect()
    assert [int(array.mean()) for array in kept] == list(range(40, 60))
    assert kept[0].flags.writeable


def test_fill_and_read_work_in_the_pipelines_own_memory():
    for memory in modes():
        seen = []
        with sluice.Pipeline(brightener(), memory=memory) as pipeline:
            for value in range(5):
                pipeline.fill("in", (4, 6), lambda frame: frame.fill(value), tag=value)
                pipeline.read("out", lambda r: seen.append((r.tag, int(r["out"].sum()), r["out"].flags.writeable)))
            pipeline.close()
            assert not pipeline.read("out", seen.append)
        assert seen == [(value, 24 * (value + 40), False) for value in range(5)]


@pytest.mark.parametrize("keys", [{}, {"when_full": "drop"}])
def test_keeping_a_filled_frame_cancels_the_run_and_leaves_the_array_whole(keys):
    for memory in modes():
        kept = []
        with pytest.raises(sluice.InputError, match="only lent"):
            with sluice.Pipeline(brightener(**keys), memory=memory) as pipeline:
                pipeline.fill("in", (6000, 6000), lambda frame: (frame.fill(7), kept.append(frame[1:])))
        del pipeline
        gc.collect()
        assert kept[0].min() == kept[0].max() == 7


@pytest.mark.parametrize("is_queued", [False, True])
def test_keeping_a_read_result_does_the_same(is_queued):
    for memory in modes():
        kept = []
        with pytest.raises(sluice.InputError, match="only lent"):
            with sluice.Pipeline(brightener(), memory=memory) as pipeline:
                pipeline.push("in", np.full((6000, 6000), 7, np.uint8))
                if is_queued:
                    pipeline.close()
                    pipeline.wait()
                pipeline.read("out", kept.append)
        del pipeline
        gc.collect()
        assert kept[0]["out"].min() == kept[0]["out"].max() == 47


def test_an_exception_in_fill_is_the_callers_and_no_half_filled_frame_comes_out():
    with sluice.Pipeline(echo()) as pipeline:
        with pytest.raises(ZeroDivisionError):
            pipeline.fill("in", (2, 2), lambda frame: 1 / 0)
        with pytest.raises(sluice.Error, match="cancelled"):
            pipeline.pull("out")
