"""Drives the adder with samples under cocotb, and logs what the design saw. `python testbench.py` runs it in Icarus."""

import sys

import cocotb
import sluice
from cocotb.triggers import Timer
from cocotb_tools.runner import get_results, get_runner


@cocotb.test()
async def adds_or_saturates(adder):
    rows = sluice.sample("operands.sv", n=1000, seed=7)
    with open("cocotb.hex", "w") as log:
        for a, b in zip(rows["a"].tolist(), rows["b"].tolist()):
            adder.a.value, adder.b.value = a, b
            await Timer(1)
            assert adder.sum.value == min(a + b, 4095)
            print(f"{int(adder.a.value):03x} {int(adder.b.value):03x}", file=log)


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(sources=["saturating_adder.sv"], hdl_toplevel="saturating_adder")
    tests, failures = get_results(runner.test(test_module="testbench", hdl_toplevel="saturating_adder", test_dir="."))
    sys.exit(tests == 0 or failures != 0)
