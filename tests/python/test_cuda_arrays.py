"""CUDA arrays of PyTorch and CuPy. Streams are held up, so that unordered work goes wrong."""

import gc
import weakref

import numpy as np
import pytest
from scenes import BM, CALLS, clip, disc, disparity, noise, pair, run_python, same

import bifovea as bf

pytestmark = pytest.mark.skipif("cuda" in bf.missing_backends(), reason="there is no CUDA device")

HOLD_CYCLES = 200_000_000


class TorchKit:
    def __init__(self):
        self.torch = pytest.importorskip("torch")
        self.new_stream, self.on = self.torch.cuda.Stream, self.torch.cuda.stream
        self.wait, self.clone = self.torch.cuda.synchronize, self.torch.clone

    def up(self, array):
        return self.torch.from_numpy(array.copy()).cuda()

    def down(self, tensor):
        assert tensor.is_cuda
        return tensor.cpu().numpy()

    def hold_up(self):
        self.torch.cuda._sleep(HOLD_CYCLES)

    def is_busy(self, stream):
        return not stream.query()


class CuPyKit:
    def __init__(self):
        self.cupy = pytest.importorskip("cupy")
        self.up, self.clone = self.cupy.array, self.cupy.copy
        self.wait = self.cupy.cuda.runtime.deviceSynchronize
        source = f"""extern "C" __global__ void spin() {{
          for (long long start = clock64(); clock64() - start < {HOLD_CYCLES};) {{}}
        }}"""
        self.spin = self.cupy.RawKernel(source, "spin")

    def new_stream(self):
        return self.cupy.cuda.Stream(non_blocking=True)

    def on(self, stream):
        return stream

    def down(self, array):
        return array.get()

    def hold_up(self):
        self.spin((1,), (1,), ())

    def is_busy(self, stream):
        return not stream.done


@pytest.fixture(scope="module", params=[TorchKit, CuPyKit])
def kit(request):
    return request.param()


def rehearsed(kit, scenario, *inputs):
    """Runs it on each input, and returns the last result. Loading a kernel or allocating memory
    makes the whole device wait, which would order the first run whatever bifovea did."""
    for given in inputs:
        kit.wait()
        result = scenario(given)
        kit.wait()
    return kit.down(result)


@pytest.mark.parametrize("name", CALLS)
def test_every_call_equals_that_with_numpy(kit, name):
    function, make = CALLS[name]
    expected = function(*make())
    arrays = [kit.up(array) for array in make()]
    same(kit.down(function(*arrays)), expected)
    out = kit.up(np.ones_like(expected))
    assert function(*arrays, out=out) is out
    same(kit.down(out), expected)
    inside = [kit.up(np.pad(a, [(1, 1), (3, 2), (0, 0)][: a.ndim]))[1:-1, 3:-2] for a in make()]
    same(kit.down(function(*inside)), expected)


def test_transposed_and_overlapping_arrays(kit):
    left, right = (kit.up(image.T.copy()).T for image in pair())
    out = kit.up(np.ones_like(disparity().T, order="C")).T
    same(kit.down(bf.block_match(left, right, out=out, **BM)), disparity())
    image = kit.up(noise())
    same(kit.down(bf.erode(image, out=image)), bf.erode(noise()))


def test_host_and_device_arrays_mix(kit, monkeypatch):
    monkeypatch.delenv("BIFOVEA_DEVICE", raising=False)
    left, right = pair()
    same(kit.down(bf.block_match(left, kit.up(right), **BM)), disparity())
    same(bf.block_match(kit.up(left), right, out=np.ones_like(disparity()), **BM), disparity())


def test_later_results_stay_in_the_library_of_the_frames(kit):
    on_host, on_card = bf.MotionDetector("mog2"), bf.MotionDetector("mog2")
    for frame in clip(8, 3):
        same(on_card.run(kit.up(frame)), on_host.run(frame))
    same(kit.down(on_card.mask()), on_host.mask())
    same(kit.down(on_card.background()), on_host.background())
    same(bf.fixations(kit.up(disc()[0])), bf.fixations(disc()[0]))
    same(kit.down(bf.gaussian_pyramid(kit.up(noise()), 3)[2]), bf.gaussian_pyramid(noise(), 3)[2])


def test_nothing_is_copied_and_nothing_waits(kit):
    converter, stream = bf.GreyConverter(), kit.new_stream()
    image, out = kit.up(noise(3)), kit.up(noise())
    gc.collect()
    before = bf.allocated_bytes("cuda:0")
    converter.run(image, out=out)
    with kit.on(stream):
        kit.hold_up()
        converter.run(image, out=out)
    assert kit.is_busy(stream)
    assert bf.allocated_bytes("cuda:0") == before


def test_order_work_waits_for_what_fills_its_input(kit):
    converter, stream = bf.GreyConverter(), kit.new_stream()
    image, out = kit.up(noise(3)), kit.up(noise())

    def scenario(source):
        with kit.on(stream):
            kit.hold_up()
            image[...] = source
            return converter.run(image, out=out)

    found = rehearsed(kit, scenario, kit.up(noise(3, seed=1)), kit.up(noise(3, seed=2)))
    same(found, bf.to_grey(noise(3, seed=2)))


def test_order_the_callers_next_kernel_waits_for_the_result(kit):
    matcher, stream = bf.SemiGlobalMatcher(disparities=256), kit.new_stream()
    pairs = [[kit.up(image) for image in pair(seed=i, shape=(2048, 2048))] for i in (0, 5)]
    out = matcher.run(*pairs[0])
    copy = kit.clone(out)

    def scenario(images):
        with kit.on(stream):
            copy[...] = matcher.run(*images, out=out)
        return copy

    same(rehearsed(kit, scenario, *pairs), kit.down(out))


def test_order_one_object_on_two_streams_keeps_its_calls_in_turn(kit):
    model, on_host = bf.BackgroundModel("mog2"), bf.BackgroundModel("mog2")
    first, second, out = kit.new_stream(), kit.new_stream(), kit.up(noise())
    frames = [noise(3, seed=seed) for seed in range(4)]

    def scenario(two):
        with kit.on(first):
            kit.hold_up()
            model.run(two[0], out=out)
        with kit.on(second):
            return model.run(two[1], out=out)

    on_card = [kit.up(frame) for frame in frames]
    rehearsed(kit, scenario, on_card[:2], on_card[2:])
    for frame in frames:
        on_host.run(frame)
    assert model.save() == on_host.save()


def test_order_a_dropped_input_is_not_reused_before_it_is_read(kit):
    converter, stream = bf.GreyConverter(), kit.new_stream()
    other, out = kit.up(noise(3, seed=9)), kit.up(noise())

    def scenario(source):
        image = kit.clone(source)
        kit.wait()
        with kit.on(stream):
            kit.hold_up()
            converter.run(image, out=out)
        del image
        kit.clone(other)  # It takes the image's memory, if the allocator has that back.
        return out

    sources = [kit.up(noise(3, seed=seed)) for seed in range(4)]
    same(rehearsed(kit, scenario, *sources), bf.to_grey(noise(3, seed=3)))


def test_order_arrays_of_two_libraries_wait_for_both_streams():
    torch, cupy = TorchKit(), CuPyKit()
    matcher, stream = bf.BlockMatcher(**BM), cupy.new_stream()
    left, right = torch.up(pair()[0]), cupy.up(noise())

    def scenario(source):
        with cupy.on(stream):
            cupy.hold_up()
            right[...] = source
            return matcher.run(left, right)

    same(rehearsed(torch, scenario, cupy.up(noise()), cupy.up(pair()[1])), disparity())


def test_inputs_are_let_go_and_streams_may_die(kit):
    converter, image = bf.GreyConverter(), kit.up(noise(3))
    kit.wait()
    with kit.on(kit.new_stream()):
        converter.run(image)
    gc.collect()
    alive = weakref.ref(image)
    del image
    converter.synchronize()
    assert alive() is None
    same(converter.run(noise(3)), bf.to_grey(noise(3)))


def test_an_array_on_the_wrong_side_is_refused(kit, tmp_path):
    with pytest.raises(TypeError, match="image must be on the host, not on cuda:0"):
        bf.write_png(tmp_path / "a.png", kit.up(noise()))
    if "opencl" not in bf.missing_backends():
        with pytest.raises(bf.ParameterError, match="image is on cuda:0, but the work is for open"):
            bf.to_grey(kit.up(noise(3)), device="opencl")


def test_any_other_dlpack_library_gets_its_own_arrays(monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax = pytest.importorskip("jax")
    found = bf.block_match(*map(jax.numpy.asarray, pair()), **BM)
    assert isinstance(found, jax.Array)
    same(np.asarray(found), disparity())


def test_a_map_and_its_views_know_their_search(kit):
    left, right = map(kit.up, pair())
    found = bf.semi_global_match(left, right, disparities=16, min_disparity=8)
    same(np.isinf(kit.down(bf.to_pixels(found[4:]))), kit.down(found[4:]) == 112)


def test_an_array_that_reaches_past_its_memory_is_refused():
    cupy = pytest.importorskip("cupy")
    memory = cupy.cuda.MemoryPointer(cupy.cuda.Memory(1 << 21), 0)
    assert bf.erode(cupy.ndarray((1024, 2048), np.uint8, memory)).shape == (1024, 2048)
    with pytest.raises(bf.ParameterError, match="the CUDA allocation has only 2097152"):
        bf.erode(cupy.ndarray((1025, 2048), np.uint8, memory))


@pytest.mark.parametrize("allocator", ["expandable_segments:True", "backend:cudaMallocAsync"])
def test_an_array_may_span_the_pieces_of_a_pool(allocator):
    pytest.importorskip("torch")
    said = run_python(f"""
        import os
        os.environ["PYTORCH_CUDA_ALLOC_CONF"] = {allocator!r}
        import torch, bifovea
        image = torch.full((8000, 8000), 7, dtype=torch.uint8, device="cuda")
        print(int(bifovea.erode(image)[-1, -1]))
    """)
    assert said == "7\n"


def test_expressions_batches_and_pipelines_return_the_library_that_they_get(kit):
    batch, invert = noise(3, shape=(3, 40, 50)), bf.per_pixel("255 - a")
    chain = bf.pipeline(lambda a: bf.median(invert(a=a)))
    for function in (lambda a: invert(a=a), bf.median, chain):
        same(kit.down(function(kit.up(batch))), function(batch))
        same(kit.down(function(kit.up(batch)[:, 5:, 7:])), function(batch[:, 5:, 7:]))
    same(kit.down(bf.median([kit.up(noise()), kit.up(batch[0])])[1]), bf.median(batch[0]))
    same(
        bf.block_match(bf.to_device(pair()[0], device="cuda"), kit.up(pair()[1]), **BM).numpy(),
        disparity(),
    )


def test_to_device_waits_for_the_librarys_stream(kit):
    def scenario(image):
        with kit.on(kit.new_stream()):
            kit.hold_up()
            return kit.up(bf.to_device(kit.clone(image)).numpy())

    same(rehearsed(kit, scenario, kit.up(noise(seed=1)), kit.up(noise())), noise())


def test_a_device_array_is_shared_through_dlpack(kit):
    library = getattr(kit, "torch", None) or kit.cupy
    batch = noise(3, shape=(4, 700, 901))
    expected = bf.median(batch, 9)[1:, 3:, 5:]
    with kit.on(kit.new_stream()):
        ours = bf.median(bf.to_device(batch, device="cuda"), 9)[1:, 3:, 5:]
        theirs = library.from_dlpack(ours)
        same(kit.down(theirs), expected)
        theirs[0] = 7
        kit.wait()
    assert (ours[0].least(), ours[0].greatest()) == (7, 7)
    del ours
    gc.collect()
    same(kit.down(theirs[1:]), expected[1:])
