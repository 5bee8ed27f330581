"""Launches of the kernels in Debian's ufo-filters-data and darktable."""

from functools import partial

from arguments import Case, Memory, Sampler, Size, floats, local, number, scratch, structs

W, H = 60, 36
GREY, COLOUR = (H, W), (H, W, 4)
f32, i32, u32 = (partial(number, dtype) for dtype in ("float32", "int32", "uint32"))


def source(shape=GREY, dtype="float32"):
    return Memory(shape, dtype, is_input=True)


def result(array_shape=GREY, dtype="float32", **keys):
    return Memory(array_shape, dtype, keys=keys)


def updated(shape=GREY):
    return Memory(shape, is_input=True, keys={})


def image(shape=COLOUR, dtype="float32"):
    return Memory(shape, dtype, is_image=True, is_input=True)


def drawn(array_shape=COLOUR, dtype="float32", **keys):
    return Memory(array_shape, dtype, is_image=True, keys=keys)


def sides(port):
    return [Size(W, f"{port}.width"), Size(H, f"{port}.height")]


def size_of(port):
    return {"width": i32(sides(port)[0]), "height": i32(sides(port)[1])}


def rounded(port):
    return [Size(64, f"round_up({port}.width, 16)"), Size(48, f"round_up({port}.height, 16)")]


def ufo(file, *arguments, **keys):
    return Case(f"ufo/{file}.cl", *arguments, **keys)


def darktable(file, *arguments, **keys):
    return Case(f"darktable/kernels/{file}.cl", *arguments, **keys)


plain = {"input": source(), "output": result()}
weights = floats(0.1, 0.2, 0.4, 0.2, 0.1)
half = ["input.width / 2", "input.height / 2"]
ball = [(name, "f4") for name in ("x", "y", "vx", "vy", "size")]
region = [("x", "i4"), ("y", "i4"), ("width", "i4"), ("height", "i4"), ("scale", "f4")]

UFO = [
    ufo("arithmetics", "subtract", {"a": source(), "b": source(), "y": result()}, sides("a")),
    ufo("binarize", "binarize", {**plain, "threshold": f32(0.5)}, sides("input"), options="-cl-std=CL3.0"),
    ufo("flip", "flip_horizontal", plain, sides("input")),
    ufo("gradient", "both_abs", plain, sides("input"), options="-cl-mad-enable"),
    ufo("bin", "binning_2d",
        {"input": source(), "output": result((H // 2, W // 2), shape=half), "size": u32(2), "in_width": u32(W), "in_height": u32(H)},
        [Size(W // 2, "output.width"), Size(H // 2, "output.height")]),
    ufo("bin", "binning_3d",
        {"input": source(), "output": result((270,), shape=["input.count / 8"]), "size": u32(2), "in_width": u32(W), "in_height": u32(6)},
        [30, 3, 3]),
    ufo("fft", "fft_spread",
        {"out": result((48, 128), shape=[128, 48]), "in": source(), "width": i32(W), "height": i32(12)}, [64, 16, 3], [8, 4, 1]),
    ufo("median", "filter_inner", plain, [Size(W - 4, "input.width - MEDIAN_BOX_SIZE + 1"), H - 4], defines={"MEDIAN_BOX_SIZE": 5}),
    ufo("rm-outliers", "filter", {**plain, "o_threshold": f32(0.1), "o_sign": i32(1)}, sides("input"), options="-D BOX_SIZE=5"),
    ufo("gaussian", "h_gaussian", {**plain, "weights": weights, "half_num_weights": i32(2)}, sides("input"), repeat=4, swap=["input", "output"]),
    ufo("gaussian", "v_gaussian", {**plain, "weights": weights, "half_num_weights": i32(2)}, sides("input"), repeat=3, swap=["input", "output"]),
    ufo("opencl-reduce", "sum", plain, sides("input"), repeat=3),
    ufo("opencl-reduce", "maximum", {"input": source(), "output": updated()}, sides("input")),
    ufo("opencl-reduce", "divide", {"output": updated(), "count": u32(3)}, sides("output")),
    ufo("transpose", "transpose_shared",
        {"input": source(), "output": result((W, H), shape=["input.height", "input.width"]), "cache": local(Size(1088, "16 * 17 * 4")), **size_of("input")},
        [64, 12], [16, 4]),
    ufo("reductor", "reduce_M_SUM",
        {"input": source(), "output": result((5,), shape=5), "param": scratch(4), "cache": local(256),
         "real_size": number("uint64", Size(W * H, "input.count")), "pixels_per_thread": i32(7)}, [320], [64]),
    ufo("metaballs", "draw_metaballs",
        {"output": result(shape=[W, H]), "balls": structs(ball, (10.5, 9.5, 0, 0, 4), (40.5, 20.5, 0, 0, 7)), "num_balls": u32(2)}, sides("output")),
    ufo("swap-quadrants", "swap_quadrants_kernel_complex", {"input": source((H, H, 2)), "output": result((H, H, 2), type="f32x2")}, [H, H // 2]),
    ufo("pad", "pad",
        {"in_image": image(GREY), "sampler": Sampler("mirrored_repeat", "nearest", True), "result": result((50, 80), shape=[80, 50]),
         "input_shape": i32(*sides("in_image")), "offset": i32(10, 7)}, [80, 50]),
    ufo("pad", "pad_with_image",
        {**plain, "input_offset": i32(0), "output_offset": i32(-3), "input_width": i32(W), "output_width": i32(W), "weight": f32(2)},
        [20, 10], offset=[5, 7]),
    ufo("rescale", "rescale",
        {"input": image(GREY, "uint8"), "output": result((54, 90), shape=[90, 54]), "sampler": Sampler("clamp_to_edge", "linear", False),
         "x_factor": f32(1.5), "y_factor": f32(1.5)}, [90, 54]),
    ufo("rotate", "rotate_image",
        {"input": image(GREY), "output": result(), "sampler": Sampler("clamp", "linear", True), "sincos": f32(0.6, 0.8),
         "center": f32(30, 18), "padded_center": f32(30, 18), "input_shape": i32(*sides("input"))}, sides("input")),
    ufo("nlm", "nlm_noise_reduction",
        {"input": image(GREY), "output": result(), "sampler": Sampler("mirrored_repeat", "nearest", True), "search_radius": i32(2),
         "patch_radius": i32(1), "h_2": f32(4), "variance": f32(0.01), "window_coeffs": floats(*[0.11] * 9)}, sides("input")),
    ufo("z_kernel", "backproject_burst_1",
        {"projection_0": image(GREY), "volume": result((64, 16), shape=[16, 64]), "sampler": Sampler("clamp", "linear", False),
         "real_size": i32(16, 16, 4), "x_center": f32(30, 0), "y_center": f32(18), "x_region": f32(-8, 1), "y_region": f32(-8, 1),
         "z_region": f32(-2, 1), "lamino_region": f32(0, 0), "roll_region": f32(0, 0), "sin_lamino": f32(0.8), "cos_lamino": f32(0.6),
         "sines": f32(0.6), "cosines": f32(0.8), "norm_factor": f32(1), "sin_roll": f32(0), "cos_roll": f32(1), "cumulate": i32(1)},
        [16, 16, 4], [8, 4, 2]),
]

blur = {"rad": i32(2), **size_of("in"), "blocksize": i32(16)}
grey_result = drawn(GREY, type="f32")

DARKTABLE = [
    darktable("bloom", "bloom_threshold", {"in": image(), "out": grey_result, **size_of("in"), "scale": f32(2), "threshold": f32(0.7)}, rounded("in")),
    darktable("bloom", "bloom_hblur", {"in": image(GREY), "out": drawn(GREY), **blur, "buffer": local(80)}, [64, H], [16, 1], repeat=2, swap=["in", "out"]),
    darktable("bloom", "bloom_mix", {"in_a": image(), "in_b": image(GREY), "out": drawn(), **size_of("in_a")}, rounded("in_a")),
    darktable("sharpen", "sharpen_vblur", {"in": image(), "out": drawn(), "m": weights, **blur, "buffer": local(80)}, [W, 48], [1, 16]),
    darktable("soften", "soften_hblur", {"in": image(), "out": drawn(), "m": weights, **blur, "buffer": local(320)}, [64, H], [16, 1]),
    darktable("soften", "soften_overexposed",
              {"in": image(dtype="uint8"), "out": drawn(dtype="uint8"), **size_of("in"), "saturation": f32(0.8), "brightness": f32(1.1)}, rounded("in")),
    darktable("gaussian", "gaussian_transpose_4c",
              {"in": source(COLOUR), "out": result((W, H, 4), shape=["in.height", "in.width"]), **size_of("in"), "blocksize": u32(8), "buffer": local(8 * 9 * 16)},
              [64, 40], [8, 8]),
    darktable("dwt", "dwt_add_img_to_layer", {"img": source(COLOUR), "layer": updated(COLOUR), **size_of("img")}, rounded("img")),
    darktable("dwt", "dwt_hat_transform_row", {"lpass": result(COLOUR), "hpass": source(COLOUR), **size_of("hpass"), "sc": i32(2)}, sides("hpass")),
    darktable("guided_filter", "guided_filter_split_rgb_image",
              {**size_of("in"), "in": image(), "out_r": grey_result, "out_g": grey_result, "out_b": grey_result, "guide_weight": f32(3)}, rounded("in")),
    darktable("nlmeans", "nlmeans_dist",
              {"in": image(), "U4": result(), **size_of("in"), "q": i32(2, -1), "nL2": f32(1), "nC2": f32(0.5)}, rounded("in")),
    darktable("retouch", "retouch_copy_buffer_to_buffer",
              {"in": source(COLOUR), "roi_in": structs(region, (0, 0, W, H, 1)), "out": result((10, 20, 4), shape=[20, 10]),
               "roi_out": structs(region, (0, 0, 20, 10, 1)), "xoffs": i32(3), "yoffs": i32(4)}, [32, 16]),
    darktable("locallaplacian", "gauss_reduce",
              {"input": image(GREY), "coarse": drawn((H // 2, W // 2), shape=half), "wd": i32(Size(W // 2, "coarse.width")), "ht": i32(H // 2)}, [32, 32]),
]

CASES = UFO + DARKTABLE
