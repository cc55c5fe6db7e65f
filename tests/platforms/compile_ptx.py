"""compile_ptx.py NVRTC SOURCES OUT: compiles what bifovea_kernel_variants wrote, with that NVRTC.

It needs only Python, so that it runs under Wine too.
"""

import ctypes
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

library, sources, out = map(Path, sys.argv[1:])
for builtins in library.parent.glob("*nvrtc-builtins[.6]*"):
    ctypes.CDLL(str(builtins))  # NVRTC would not look for it beside itself.
nvrtc = ctypes.CDLL(str(library))


def result_of(program, kind):
    size = ctypes.c_size_t()
    getattr(nvrtc, f"nvrtcGet{kind}Size")(program, ctypes.byref(size))
    result = ctypes.create_string_buffer(size.value)
    getattr(nvrtc, f"nvrtcGet{kind}")(program, result)
    return result.raw


def compile_one(source):
    words = source.with_suffix(".options").read_bytes().split()
    program = ctypes.c_void_p()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.read_bytes(), b"source", 0, None, None)
    options = (ctypes.c_char_p * len(words))(*words)
    if nvrtc.nvrtcCompileProgram(program, len(words), options) != 0:
        return f"{source.name}: {result_of(program, 'ProgramLog').decode()}"
    (out / f"{source.stem}.ptx").write_bytes(result_of(program, "PTX"))
    return None


out.mkdir(exist_ok=True)
with ThreadPoolExecutor(os.cpu_count()) as threads:
    failures = list(filter(None, threads.map(compile_one, sources.glob("*.source"))))
sys.exit("\n".join(failures) or 0)
