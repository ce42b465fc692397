"""Kernels are kept on disk, are never stale, and run where nothing can be written."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import os, sys
from pathlib import Path
from motifmir import jit

if os.environ.get("READ_ONLY"):  # permissions would not stop a test that runs as root
    def refuse(path, *_, **__):
        raise PermissionError(13, "Read-only", str(path))
    Path.write_bytes = Path.mkdir = refuse
jit.on_first_compile.append(lambda: print("compiling", end=" "))

@jit.kernel
def answer():
    return {}

print(answer())
"""


@pytest.fixture
def start(tmp_path):
    def start(value, **environment):
        script = tmp_path / f"script{value}.py"
        script.exists() or script.write_text(SCRIPT.format(value))
        variables = os.environ | {"MOTIFMIR_CACHE": str(tmp_path / "cache"), **environment}
        return subprocess.Popen(
            [sys.executable, script], env=variables, stdout=subprocess.PIPE, text=True
        )

    return start


def said(process):
    return process.communicate()[0].strip()


def test_the_cache_is_reused_but_not_for_other_source_or_another_cpu(start):
    together = [start(1), start(1)]
    assert all(said(process).endswith("1") for process in together)
    assert said(start(1, READ_ONLY="1")) == "1"
    assert said(start(2)) == "compiling 2"
    assert said(start(1, NUMBA_CPU_NAME="generic")) == "compiling 1"


def test_kernels_run_with_nowhere_to_save_them_or_a_damaged_cache(start, tmp_path):
    assert said(start(1, READ_ONLY="1", MOTIFMIR_CACHE="", HOME=str(tmp_path))) == "compiling 1"
    assert said(start(1)) == "compiling 1"
    (saved,) = (tmp_path / "cache").iterdir()
    whole = saved.read_bytes()
    for damaged in (whole[:100], whole[:500] + bytes([whole[500] ^ 1]) + whole[501:]):
        saved.write_bytes(damaged)
        assert said(start(1)) == "compiling 1"


def test_a_saved_kernel_is_linked_into_a_caller_that_is_compiled_later(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, numpy\nfrom motifmir import jit\n"
        "jit.on_first_compile.append(lambda: print('compiling', end=' '))\n"
        "@jit.kernel\ndef inner(count): return numpy.ones(count)\n"
        "@jit.kernel\ndef outer(count): return inner(count)[1:]\n"
        "print(len(globals()[sys.argv[1]](3)))"
    )
    variables = os.environ | {"MOTIFMIR_CACHE": str(tmp_path / "cache")}
    printed = [
        subprocess.check_output([sys.executable, script, name], env=variables, text=True).strip()
        for name in ("inner", "outer", "outer")
    ]
    assert printed == ["compiling 3", "compiling 2", "2"]
