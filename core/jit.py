"""The only place that sets numba's options and decides where compiled kernels are kept.

numba's own cache will not do: it fails at import when no folder is writable, will not read a
read-only one, misses changes to a kernel that is called from another file, and shares an index
between processes. Here each compiled kernel is one file, named after everything it depends on.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import re
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from llvmlite import binding as llvm
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

#: Called once in a process, before its first compilation.
on_first_compile: list[Callable[[], None]] = []


def cache_folders() -> list[Path]:
    """Where kernels are looked for. They are saved in the first of these that is writable."""
    if chosen := os.environ.get("MOTIFMIR_CACHE"):
        return [Path(chosen)]
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return [Path(__file__).parent / "__pycache__" / "kernels", Path(user_cache) / "motifmir"]


@functools.cache
def _source_digest(module: str) -> str:
    """A digest of a module's source and of all that it imports from this package."""
    source = Path(str(sys.modules[module].__file__)).read_bytes()
    imported = re.findall(rb"^from (motifmir\.[\w.]+) import", source, re.MULTILINE)
    digests = "".join(_source_digest(name.decode()) for name in imported)
    return hashlib.sha256(source + digests.encode()).hexdigest()


def _checksum(payload: bytes) -> bytes:
    """Damaged machine code would crash, or worse, run."""
    return zlib.crc32(payload, 1).to_bytes(4)


def _restore(context: Any, library: Any, descriptor: Any, *rest: Any) -> Any:
    """Load a kernel's machine code alone, which takes a third of the time.

    numba reads the bitcode only to learn what is defined, so it gets a module with just the entry's
    name. The real one is parsed if a kernel that calls this one has to be compiled.
    """
    name, kind, (machine_code, bitcode) = library
    names = llvm.parse_assembly(f'@"{descriptor.llvm_cpython_wrapper_name}" = global i8 0')
    bare = name, kind, (machine_code, names.as_bitcode())
    result = compiler.CompileResult._rebuild(context, bare, descriptor, *rest)
    result.library._get_module_for_linking = functools.cache(lambda: llvm.parse_bitcode(bitcode))
    return result


class _KernelCache(caching.NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def _file_name(self, signature: Any, codegen: Any) -> str:
        module = self.function.__module__
        versions = sys.implementation.cache_tag, numba.__version__, np.__version__
        # magic_tuple holds the CPU and its features, so mixed machines can share a folder.
        key = repr((_source_digest(module), versions, codegen.magic_tuple(), signature))
        return f"{module}.{self.function.__name__}.{hashlib.sha256(key.encode()).hexdigest()[:24]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        name = self._file_name(signature, context.codegen())
        for folder in cache_folders():
            try:
                saved = (folder / name).read_bytes()
            except OSError:
                continue
            if saved[:4] != _checksum(payload := saved[4:]):
                continue
            # Only the runtime: numba's full set-up, needed to compile, takes 0.3 s more.
            rtsys.initialize(context)
            return _restore(context, *pickle.loads(payload))
        while on_first_compile:
            on_first_compile.pop()()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # holds addresses valid in this process alone
            return
        name = self._file_name(signature, result.codegen)
        # The last part serves callees that use Python objects, and would import half of numba.
        payload = serialize.dumps((*result._reduce()[:-1], ()))
        for folder in cache_folders():
            partial = folder / f"{name}.{os.urandom(6).hex()}.partial"
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                try:
                    partial.write_bytes(_checksum(payload) + payload)
                    partial.replace(folder / name)
                finally:
                    partial.unlink(missing_ok=True)  # on a full disk
                return


def _compile_lazily[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    dispatcher._cache = _KernelCache(function)
    return cast(Function, dispatcher)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the machine code on disk."""
    return _compile_lazily(function, _nrt=True, fastmath=False)


def inplace_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel that neither allocates nor returns arrays.

    It keeps no reference counts. Those are atomic, and cost more than a small move does when a
    tuple of arrays is passed around or shared between threads.
    """
    return _compile_lazily(function, _nrt=False, fastmath=False)


def inline_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A helper that is pasted into its callers, so that in-place ones can get views from it."""
    return _compile_lazily(function, _nrt=True, fastmath=False, inline="always")


def summing_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """An in-place kernel whose sums may be reordered, which lets them be vectorised."""
    return _compile_lazily(function, _nrt=False, fastmath={"reassoc", "contract", "nsz"})
