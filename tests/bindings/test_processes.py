"""What takes a process of its own: exits, forks, Ctrl-C and memory."""

from pathlib import Path

import pytest
from support import script

ENDLESS = """
    import os, signal, threading, time
    one = np.ones((2, 2), np.uint8)
    system = sluice.System().add_python("ones", lambda: one, outputs="gray8")
    system.add("cut", "threshold", inputs="ones", level=0).add("table", "table_writer", inputs="cut", path="t.csv")
    def ctrl_c_soon():
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
"""


@pytest.mark.parametrize(
    "ending",
    [
        "pipeline.pull('out')",
        "pipeline.pull('out'); sys.exit()",
        "threading.Thread(target=lambda: all(pipeline.results('out')), daemon=True).start(); time.sleep(0.5)",
        "pipeline.pull('out'); threading.Thread(target=lambda: any(iter(pipeline.wait, 0) and iter(pipeline.stop, 0)),"
        " daemon=True).start(); time.sleep(0.1)",
    ],
)
def test_exit_with_a_live_pipeline_is_silent_and_closes_its_files(ending):
    done = script(
        f"{ENDLESS}\n    pipeline = sluice.Pipeline(system.add('out', 'app_sink', inputs='cut'))\n    {ending}"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert Path("t.csv").read_text().startswith("frame\n255\n")


def test_exit_while_a_daemon_thread_verifies_is_silent():
    done = script(
        f"{ENDLESS}\n    threading.Thread(target=sluice.verify, args=[system], daemon=True).start(); time.sleep(2)"
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_script_that_dies_leaves_the_earlier_file():
    Path("t.csv").write_text("earlier")
    done = script(f"{ENDLESS}\n    pipeline = sluice.Pipeline(system); pipeline.start(); 1 / 0")
    assert done.returncode == 1 and done.stderr.endswith("ZeroDivisionError: division by zero\n")
    assert Path("t.csv").read_text() == "earlier"


def test_a_forked_child_is_refused_and_leaves_the_pipeline_alone():
    done = script("""
        import os
        with sluice.Pipeline(echo()) as pipeline:
            pipeline.push("in", np.ones(1, np.uint8))
            if os.fork() == 0:
                try:
                    pipeline.pull("out")
                except sluice.Error as error:
                    print(error)
                sys.exit()
            print(os.wait()[1], pipeline.pull("out")["frame"])""")
    assert (
        done.stdout == "a pipeline cannot be used in a forked process; start workers with 'spawn'\n0 [1]\n"
    ), done.stderr


@pytest.mark.parametrize(
    "call, writes",
    [
        ("sluice.run(system)", True),
        ("sluice.verify(system)", False),
        ("sluice.sample(source='rand int a;', n=10**15, output='/dev/null')", False),
    ],
)
def test_ctrl_c_ends_a_long_call(call, writes):
    done = script(f"{ENDLESS}\n    sluice.plan(system); ctrl_c_soon(); {call}")
    assert done.stderr.endswith("KeyboardInterrupt\n") and done.returncode == -2
    assert Path("t.csv").exists() == writes


def test_memory_is_flat_over_100000_frames():
    done = script("""
        system = brightener().add_python("same", lambda frame, gain=1: frame, inputs="brighten", outputs="gray8")
        system.add("last", "app_sink", inputs="same")
        frame = np.ones((16, 16), np.uint8)
        with sluice.Pipeline(system) as pipeline:
            for index in range(110_000):
                pipeline.push("in", frame if index % 2 else frame.T, tag=index)
                if index >= 3:
                    assert pipeline.pull("last").tag == index - 3
                    pipeline.read("out", len)
                if index in (9_999, 109_999):
                    print(int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE"))""")
    assert done.returncode == 0, done.stderr
    before, after = map(int, done.stdout.split())
    # The least that can be lost in a frame is 16 bytes.
    assert after - before < 8 * 100_000
