"""What holds for the package as a whole."""

import ast
import dataclasses
import gc
import inspect
import sys
import typing
from pathlib import Path

import pytest
from scenes import noise

import bifovea as bf
from bifovea import _core, _pool


def test_a_generated_function_is_typed_and_explains_each_parameter():
    for operation in _core.describe_operations():
        function = getattr(bf, operation.name)
        hints = typing.get_type_hints(function)
        assert hints.keys() == {*inspect.signature(function).parameters, "return"}
        assert function.__doc__.startswith(operation.summary)
        for parameter in operation.parameters:
            assert f"{parameter.name}: {parameter.help[:20]}" in function.__doc__


def test_defaults_keep_their_digits():
    assert dataclasses.astuple(bf.GmmParameters()) == (3, 0.002, 0.2, 10, 4)
    assert bf.MotionParameters().model == bf.AdaptiveParameters()


def shape_of(function):
    """How many arguments it takes by position alone, and the names of the others."""
    return len(function.args.posonlyargs), [argument.arg for argument in function.args.args]


def assert_declares(body, owner):
    declared = {node.name: node for node in body if hasattr(node, "name")}
    bound = {name for name, value in vars(owner).items() if hasattr(value, "__nb_signature__")}
    classes = {name for name, value in vars(owner).items() if inspect.isclass(value)}
    assert declared.keys() == bound | classes
    for name in classes:
        assert_declares(declared[name].body, getattr(owner, name))
    for name in bound:
        ((signature, *_),) = getattr(owner, name).__nb_signature__
        assert shape_of(declared[name]) == shape_of(ast.parse(f"{signature}: ...").body[0]), name


def test_the_stub_matches_the_compiled_module():
    folder = Path(bf.__file__).parent
    assert (folder / "py.typed").exists()
    assert_declares(ast.parse((folder / "_core.pyi").read_text()).body, _core)


def test_everything_public_is_listed_and_has_a_docstring():
    assert {name for name in vars(bf) if not name.startswith("_")} == set(bf.__all__)
    for name in bf.__all__:
        value = getattr(bf, name)
        assert not callable(value) or value.__doc__, name
        for part, member in inspect.getmembers(value) if inspect.isclass(value) else ():
            if not part.startswith("_") and (
                inspect.isfunction(member) or type(member) is property
            ):
                assert member.__doc__, f"{name}.{part}"


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: bf.BlockMatcher(block=8), bf.ParameterError, "block.* odd"),
        (lambda: bf.BlockMatcher(blocks=9), TypeError, "no 'blocks'; it has disparities, "),
        (lambda: bf.BlockMatcher(block=9.0), TypeError, "block must be an integer, not 9.0"),
        (lambda: bf.BlockMatcher(block=2**40), bf.ParameterError, "block must be from"),
        (lambda: bf.BlockMatcher(prefilter="x"), ValueError, "'x_sobel' or 'normalized', not 'x'"),
        (lambda: bf.BlockMatcher(64), TypeError, "must be a BlockMatchParameters, not 64"),
        (lambda: bf.BlockMatcher(bgr="no"), TypeError, "bgr must be True or False"),
        (lambda: bf.BlockMatcher(device=0), TypeError, 'such as "cuda:0"'),
        (lambda: bf.MotionDetector(history=9), TypeError, "AdaptiveParameters has no 'history'"),
        (lambda: bf.BackgroundModel("knn"), ValueError, "'adaptive' or 'mog2' or 'gmm'"),
        (lambda: bf.FaceParameters(min_size=(1, 2, 3)), TypeError, "a sequence of 2 values"),
        (lambda: bf.FaceDetector("face.xml"), TypeError, "a Cascade from read_cascade"),
        (lambda: bf.CleanUp([("blur", 3)]), ValueError, "'erode', 'dilate' or 'median'"),
        (lambda: bf.erode(noise(), device="abacus"), bf.DeviceError, 'no device "abacus"'),
    ],
)
def test_a_bad_argument_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_devices_can_be_chosen_by_what_the_list_says(monkeypatch):
    listed = bf.devices()
    assert {device.backend for device in listed} | set(bf.missing_backends()) == {"cuda", "opencl"}
    for device in listed:
        assert bf.find_device(device.id) == device == bf.GreyConverter(device=device).device
    bf.erode(noise())
    monkeypatch.setenv("BIFOVEA_DEVICE", "abacus")
    with pytest.raises(bf.DeviceError, match="BIFOVEA_DEVICE is set"):
        bf.erode(noise())


def collect_all():
    sys._clear_type_cache()  # It keeps attribute names, more or fewer by chance.
    gc.collect()


def test_a_repeated_call_builds_nothing_and_leaks_nothing(monkeypatch):
    image, element = noise(), bf.structuring_element("cross", 3)
    for _ in range(300):
        bf.erode(image, element)
    monkeypatch.setattr(bf._operation.Operation, "_build", None)
    collect_all()
    before = bf.allocated_bytes(), sys.getrefcount(image), sys.getallocatedblocks()
    for _ in range(500):
        bf.erode(image, element)
    collect_all()
    assert (bf.allocated_bytes(), sys.getrefcount(image)) == before[:2]
    assert sys.getallocatedblocks() < before[2] + 100


def test_the_functions_keep_a_bounded_amount():
    bf.clear_cache()
    gc.collect()
    before = bf.allocated_bytes()
    for height in range(1, 40):
        bf.to_grey(noise(3)[:height])
    assert len(_pool._idle) == 16
    assert bf.allocated_bytes() > before
    bf.clear_cache()
    assert bf.allocated_bytes() == before
