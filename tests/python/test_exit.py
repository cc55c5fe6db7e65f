"""Python may end while daemon threads are inside calls."""

import pytest
from scenes import run_python


@pytest.mark.parametrize(
    "call",
    [
        "bf.erode(image)",
        "bf.erode(image[:8, :8].T)",
        "bf.label(image)",
        "shared.run(image)",
        "bf.cut_out(scenes.noise(3), box=(9, 9, 50, 50))",
        "bf.rectification_map(bf.RectifiedCamera(bf.Camera(), np.eye(3), np.eye(3, 4)), (99, 99))",
    ],
)
def test_the_process_ends_cleanly(call):
    said = run_python(f"""
        import threading, time, numpy as np, scenes, bifovea as bf
        image, shared = scenes.noise(), bf.MotionDetector("mog2")
        {call}
        def work():
            while True:
                {call}
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.2)
        print("ended")
    """)
    assert said == "ended\n"


def test_a_compilation_is_waited_for(tmp_path):
    said = run_python(f"""
        import os, threading, time, scenes
        os.environ.update(BIFOVEA_CACHE_DIR={str(tmp_path)!r}, POCL_CACHE_DIR={str(tmp_path)!r})
        import bifovea as bf
        bf.find_device()
        threading.Thread(target=bf.erode, args=[scenes.noise()], daemon=True).start()
        time.sleep(0.1)
        print("ended")
    """)
    assert said == "ended\n"


def test_a_file_that_never_answers_is_not(tmp_path):
    said = run_python(f"""
        import os, threading, time, bifovea as bf
        os.mkfifo(pipe := {str(tmp_path / "pipe")!r})
        for read in (bf.read_picture, bf.read_frames, bf.read_cascade, bf.read_calibration):
            threading.Thread(target=read, args=[pipe], daemon=True).start()
        time.sleep(0.1)
        print("ended")
    """)
    assert said == "ended\n"
