"""A plain OpenCL host program, through ctypes. It shares nothing with Sluice."""

import ctypes
from ctypes import byref, c_int, c_size_t, c_uint, c_ulong, c_void_p

import numpy

cl = ctypes.CDLL("libOpenCL.so.1")
DEVICE_NAME, ALL_DEVICES, IMAGE_2D = 0x102B, 0xFFFFFFFF, 0x10F1
READ_WRITE_AND_COPY = c_ulong(1 | 1 << 5)
CHANNEL_ORDERS = {1: 0x10B0, 2: 0x10B2, 4: 0x10B5}
FLOAT, UNSIGNED_16, NORMALIZED_8 = 0x10DE, 0x10DB, 0x10D2
ADDRESSING = {"clamp_to_edge": 0x1131, "clamp": 0x1132, "repeat": 0x1133, "mirrored_repeat": 0x1134}
FILTERS = {"nearest": 0x1140, "linear": 0x1141}


def call(name, *arguments):
    code = getattr(cl, name)(*arguments)
    if code != 0:
        raise RuntimeError(f"{name} failed with {code}")


def create(name, *arguments):
    function, code = getattr(cl, name), c_int()
    function.restype = c_void_p
    handle = c_void_p(function(*arguments, byref(code)))
    if code.value != 0:
        raise RuntimeError(f"{name} failed with {code.value}")
    return handle


def sizes(values):
    return (c_size_t * len(values))(*values) if values else None


def address(array):
    return c_void_p(array.ctypes.data)


def find_device(wanted):
    platforms, count = (c_void_p * 16)(), c_uint()
    call("clGetPlatformIDs", 16, platforms, byref(count))
    for platform in platforms[: count.value]:
        device, name = c_void_p(), ctypes.create_string_buffer(1024)
        if cl.clGetDeviceIDs(c_void_p(platform), c_ulong(ALL_DEVICES), 1, byref(device), None) == 0:
            call("clGetDeviceInfo", device, DEVICE_NAME, c_size_t(1024), name, None)
            if name.value.decode() == wanted:
                return device
    raise RuntimeError(f"there is no device {wanted}")


class Host:
    def __init__(self, device_name):
        self.device = find_device(device_name)
        self.context = create("clCreateContext", None, 1, byref(self.device), None, None)
        self.queue = create("clCreateCommandQueue", self.context, self.device, c_ulong(0))
        self.programs = {}

    def kernel(self, file, entry, options):
        if (file, options) not in self.programs:
            program = create(
                "clCreateProgramWithSource", self.context, 1, byref(ctypes.c_char_p(file.read_bytes())), None
            )
            call(
                "clBuildProgram", program, 1, byref(self.device), f"-w -I {file.parent} {options}".encode(), None, None
            )
            self.programs[file, options] = program
        return create("clCreateKernel", self.programs[file, options], entry.encode())

    def buffer(self, array):
        return create("clCreateBuffer", self.context, READ_WRITE_AND_COPY, c_size_t(array.nbytes), address(array))

    def image(self, array):
        """Of floats, of integers of 16 bits, or of normalized bytes."""
        channel_type = {"float32": FLOAT, "uint16": UNSIGNED_16, "uint8": NORMALIZED_8}[array.dtype.name]
        image_format = (c_uint * 2)(CHANNEL_ORDERS[array.shape[2] if array.ndim == 3 else 1], channel_type)
        description = (c_size_t * 9)(IMAGE_2D, array.shape[1], array.shape[0])
        return create("clCreateImage", self.context, READ_WRITE_AND_COPY, image_format, description, address(array))

    def sampler(self, addressing, filter, normalized):
        return create("clCreateSampler", self.context, int(normalized), ADDRESSING[addressing], FILTERS[filter])

    def launch(self, kernel, arguments, global_size, local_size, offset):
        """An argument is a handle, a NumPy value, or a number of bytes of local memory."""
        for index, argument in enumerate(arguments):
            if isinstance(argument, c_void_p):
                call("clSetKernelArg", kernel, index, c_size_t(8), byref(argument))
            elif isinstance(argument, int):
                call("clSetKernelArg", kernel, index, c_size_t(argument), None)
            else:
                call("clSetKernelArg", kernel, index, c_size_t(argument.nbytes), address(argument))
        call(
            "clEnqueueNDRangeKernel",
            self.queue,
            kernel,
            len(global_size),
            sizes(offset),
            sizes(global_size),
            sizes(local_size),
            0,
            None,
            None,
        )

    def read(self, memory, like, is_image):
        array = numpy.empty_like(like)
        if is_image:
            region = sizes([like.shape[1], like.shape[0], 1])
            call(
                "clEnqueueReadImage",
                self.queue,
                memory,
                1,
                sizes([0, 0, 0]),
                region,
                c_size_t(0),
                c_size_t(0),
                address(array),
                0,
                None,
                None,
            )
        else:
            call(
                "clEnqueueReadBuffer",
                self.queue,
                memory,
                1,
                c_size_t(0),
                c_size_t(array.nbytes),
                address(array),
                0,
                None,
                None,
            )
        return array
