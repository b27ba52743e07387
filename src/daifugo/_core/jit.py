"""Marks for compiled functions and their records, usable without importing Numba."""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args, get_origin

Function = TypeVar("Function", bound=Callable[..., Any])

# A fixed array in a record; write its length as `Annotated[Ints, length]`.
Ints = list[int]

unregistered: list[Callable[..., Any]] = []


def compiled(function: Function) -> Function:
    """Let kernels call `function`. It stays an ordinary function for Python callers."""
    unregistered.append(function)
    return function


class Struct(ctypes.Structure):
    """A flat record of 64-bit integers, which Python and kernels read by the same names.

    Kernels get it as one pointer, so passing it on costs no reference count.
    """


StructType = TypeVar("StructType", bound=type[Struct])


def layout(cls: StructType) -> StructType:
    """Lay out a `Struct` from its annotations."""
    cls._fields_ = [(name, _c_type(hint)) for name, hint in cls.__annotations__.items()]
    return cls


def _c_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return ctypes.c_int64 * get_args(hint)[1]
    return ctypes.c_int64 if hint is int else hint
