"""Threads, signals, forks and the end of the process."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from scenes import BM, noise, pair, run_python, same, start_python

import bifovea as bf


def test_threads_share_an_object_and_the_functions():
    pairs = [pair(seed=seed, shape=(60 + seed % 2, 101)) for seed in range(8)]
    expected = [bf.block_match(*images, **BM) for images in pairs]
    matcher = bf.BlockMatcher(**BM)

    def check(number):
        same(matcher.run(*pairs[number % 8]), expected[number % 8])
        same(bf.block_match(*pairs[number % 8], **BM), expected[number % 8])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check, range(120)))


def test_threads_take_turns_with_a_model():
    shared, alone = bf.BackgroundModel("mog2"), bf.BackgroundModel("mog2")
    frames = [noise(3)] * 200
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(shared.run, frames))
    for frame in frames:
        alone.run(frame)
    assert shared.save() == alone.save()


def test_the_gil_is_released():
    matcher, images = bf.BlockMatcher(**BM), pair(shape=(1500, 1500))
    calls = []

    def work():
        for _ in range(20):
            matcher.run(*images)
            calls.append(None)

    for _ in range(3):
        matcher.run(*images)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The worker now loses the GIL only if it gives it up.
    try:
        worker = threading.Thread(target=work)
        worker.start()
        seen = len(calls)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen < len(calls) == 20


LONG_CALLS = {
    # One long path, along which the flow must go a tile at a time.
    "a graph cut": """
        side = 6000 if "NVIDIA" in bf.find_device().vendor else 1024
        source, sink, right, down = np.zeros((4, side, side), np.int32)
        source[0, 0] = sink[-1, 0] = right[:] = down[::2, -1] = down[1::2, 0] = 1
        solver = bf.GraphCut()
        short = lambda: solver.solve(sink * 0, sink * 0, right, down).flow == 0
        long = lambda: solver.solve(source, sink, right, down)
    """,
    "a silent video": """
        reader, writer = os.pipe()
        os.write(writer, b"YUV4MPEG2 W2 H2 F25:1 Cmono\\n")
        frames = bf.read_frames(f"/dev/fd/{reader}")
        short = lambda: True
        long = lambda: next(frames)
    """,
    "a driver's long call": """
        from bifovea._interrupts import Watched
        gate = threading.Event()
        short = lambda: gate.set() is None
        long = lambda: (gate.clear(), Watched(gate).wait())
    """,
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_ends_a_long_call(name):
    child = start_python(f"""
        import os, signal, threading, numpy as np, bifovea as bf
        signal.signal(signal.SIGINT, signal.default_int_handler)
        {LONG_CALLS[name]}
        short()
        print("ready")
        try:
            long()
        except KeyboardInterrupt:
            print("interrupted")
        print(short())
    """)
    try:
        assert child.stdout.readline() == "ready\n", child.stderr.read()
        time.sleep(1)
        child.send_signal(signal.SIGINT)
        start = time.monotonic()
        assert child.communicate(timeout=60) == ("interrupted\nTrue\n", "")
        assert time.monotonic() - start < 15
    finally:
        child.kill()


def test_a_forked_child_is_told_to_spawn_and_live_objects_end_quietly():
    said = run_python("""
        import os, warnings, numpy as np, bifovea as bf
        warnings.simplefilter("ignore")
        converter, image = bf.GreyConverter(), np.zeros((9, 9, 3), np.uint8)
        converter.run(image)
        if os.fork() == 0:
            try:
                converter.run(image)
            except bf.DeviceError as error:
                print(error)
            os._exit(0)
        os.wait()
        print(bf.to_grey(image).shape)
    """)
    assert '"spawn"' in said
    assert said.endswith("(9, 9)\n")
