"""A running chain as bytes, for a checkpoint or another process: JSON, then the raw arrays.

Whatever a chain holds is packed, so a new field needs no code here, if it is made of numbers,
strings, arrays, generators, lists, tuples, dicts and this package's own classes. Two references to
one object stay one object, but a view comes back as an array of its own. Unlike loading a pickle,
unpacking calls nothing that the bytes name.
"""

import functools
import hashlib
import importlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Sequence[NDArray[Any]]

_OURS = "motifmir."


@functools.cache
def program_digest() -> str:
    """Of the samplers' source. Only the code that packed a chain can be trusted to continue it."""
    package = Path(__file__).parents[1]
    paths = (p for name in ("mcmc", "motifs", "groupmir") for p in (package / name).glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()


def _class_name(value: object) -> str:
    kind = type(value)
    if not kind.__module__.startswith(_OURS):
        raise TypeError(f"A chain cannot be packed while it holds a {kind.__name__}.")
    return f"{kind.__module__}:{kind.__name__}"


def _named_class(name: str) -> Any:
    module, _, kind = name.partition(":")
    if not module.startswith(_OURS):
        raise ValueError(f"{name} is not a class of this package.")
    return getattr(importlib.import_module(module), kind)


class _Packer:
    def __init__(self, shared: Arrays) -> None:
        self.arrays: list[NDArray[Any]] = []
        self._numbers = {id(array): number for number, array in enumerate(shared)}

    def describe(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return ["scalar", value.dtype.str, value.item()]
        if value is None or isinstance(value, int | float | str):
            return value
        if isinstance(value, tuple):
            name = None if type(value) is tuple else _class_name(value)
            return ["tuple", name, list(map(self.describe, value))]
        if id(value) in self._numbers:
            return ["again", self._numbers[id(value)]]
        description = self._describe_mutable(value)
        self._numbers[id(value)] = len(self._numbers)
        return description

    def _describe_mutable(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            self.arrays.append(value)
            # The order decides how BLAS rounds, and both it and the flag which kernel is compiled.
            order = "F" if np.isfortran(value) else "C"
            return ["array", value.shape, value.dtype.str, order, value.flags.writeable]
        if isinstance(value, np.random.Generator):
            return ["generator", value.bit_generator.state]
        if isinstance(value, list):
            return ["list", list(map(self.describe, value))]
        if isinstance(value, dict):
            return ["dict", list(map(self.describe, value.items()))]
        return ["object", _class_name(value), list(map(self.describe, vars(value).items()))]


class _Unpacker:
    def __init__(self, raw: memoryview, shared: Arrays) -> None:
        self._raw = raw
        self._built: list[Any] = list(shared)

    def build(self, description: Any) -> Any:
        match description:
            case ["scalar", dtype, number]:
                return np.dtype(dtype).type(number)
            case ["tuple", name, items]:
                return tuple.__new__(_named_class(name) if name else tuple, map(self.build, items))
            case ["again", number]:
                return self._built[number]
            case ["array", shape, dtype, order, writeable]:
                flat = np.frombuffer(self._raw, dtype, int(np.prod(shape)))
                self._raw = self._raw[flat.nbytes :]
                value: Any = flat.reshape(shape, order=order).copy(order)
                value.flags.writeable = writeable
            case ["generator", state]:
                value = np.random.default_rng(0)
                value.bit_generator.state = state
            case ["list", items]:
                value = list(map(self.build, items))
            case ["dict", items]:
                value = dict(map(self.build, items))
            case ["object", name, items]:
                value = object.__new__(_named_class(name))
                vars(value).update(map(self.build, items))
            case _:
                return description
        self._built.append(value)
        return value


def arrays_in(value: object) -> Arrays:
    """Every array that `value` holds, once each, in a fixed order."""
    packer = _Packer(())
    packer.describe(value)
    return packer.arrays


def pack(value: object, shared: Arrays = ()) -> bytes:
    """The `shared` arrays, which nothing changes, are left out: `unpack` must be given them."""
    packer = _Packer(shared)
    description = json.dumps(packer.describe(value)).encode()
    return b"".join([description, b"\n", *(array.tobytes("A") for array in packer.arrays)])


def unpack(packed: bytes, shared: Arrays = ()) -> Any:
    end = packed.index(b"\n")
    return _Unpacker(memoryview(packed)[end + 1 :], shared).build(json.loads(packed[:end]))
