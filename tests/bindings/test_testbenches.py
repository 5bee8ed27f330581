"""The DPI-C library, in a testbench that Verilator builds."""

import csv
from pathlib import Path

import pytest
from support import BUILD, SOURCE, command, process, succeed

TYPES = """rand f128 wide; rand bf16 half; rand bit signed [4:0] narrow; rand longint big; rand shortint x[];
    x.size() inside {[1 : 2]};"""

CLASSES = """class one; rand int a; endclass
    class two; rand int b; constraint c { b inside {[`LEAST : `MOST]}; } endclass"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verilated")
    sources = [SOURCE / "bindings/dpi/sluice_pkg.sv", SOURCE / "tests/bindings/every_type.sv"]
    flags = [
        "--binary",
        "--top",
        "every_type",
        "--Mdir",
        folder,
        "-LDFLAGS",
        f"-L{BUILD}/lib -Wl,-rpath,{BUILD}/lib -lsluice_dpi",
    ]
    succeed("verilator", *flags, *sources, MAKEFLAGS="OPT_FAST=-O0 OPT_GLOBAL=-O0")
    return folder / "Vevery_type"


@pytest.fixture
def testbench(built):
    Path("types.sv").write_text(TYPES)
    Path("classes.sv").write_text(CLASSES)
    return built


def test_every_type_has_the_bits_of_the_hex_file_and_the_values_of_the_csv(testbench):
    for ending in ("hex", "csv"):
        command("sample", "types.sv", "-n", 9000, "--seed", 2**64 - 1, "--first", 5, "-o", f"expected.{ending}")
    done = process(testbench)
    assert (done.returncode, done.stderr) == (0, "")
    bits, integers = zip(*(line.split(";") for line in done.stdout.splitlines() if ";" in line))

    def numbers(lines):
        return [[int(word, 16) for word in line.split()] for line in lines]

    assert numbers(bits) == numbers(Path("expected.hex").read_text().splitlines())
    rows = csv.DictReader(Path("expected.csv").read_text().splitlines())
    assert [line.split() for line in integers] == [[row["narrow"], row["big"]] for row in rows]


@pytest.mark.parametrize(
    "mistake, message",
    [
        (1, "nowhere.sv"),
        (2, "call next() first"),
        (3, "no more samples"),
        (4, "did you mean 'wide'"),
        (5, "give an index"),
        (6, "no element 2"),
        (7, "no element -1"),
        (8, "read its bits"),
        (9, "read it with get_wide()"),
        (10, "the stream is closed"),
    ],
)
def test_a_mistake_is_fatal_and_says_why(testbench, mistake, message):
    done = process("bash", "-c", 'ulimit -c 0; exec "$@"', "-", testbench, f"+mistake={mistake}")
    assert done.returncode != 0 and message in done.stdout
