"""Flat structs of numbers, which Python and kernels share. Importing them needs no Numba."""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any, NewType, TypeVar, get_args, get_origin

# A fixed array in a struct; write its length as `Annotated[Ints, length]`.
Ints = list[int]
Shorts = list[Annotated[int, ctypes.c_int16]]  # Of a length that four divides.
Floats = list[float]  # Single precision, and of even length.
# As the length of a kernel's parameter: any contiguous buffer, whose caller vouches for its size.
ANY_LENGTH = 1 << 32

# The arrays whose items are smaller than a word.
_PACKED_ITEMS = {bytearray: ctypes.c_int8, Shorts: ctypes.c_int16, Floats: ctypes.c_float}


class Struct(ctypes.Structure):
    """Numbers in a flat layout, which Python and kernels read by the same names.

    Kernels get it as one pointer, so passing it on costs no reference count.
    """


StructType = TypeVar("StructType", bound=type[Struct])


def layout(cls: StructType) -> StructType:
    """Lay out a `Struct` from its annotations."""
    fields = [(name, c_type(hint)) for name, hint in cls.__annotations__.items()]
    for name, kind in fields:
        if ctypes.sizeof(kind) % ctypes.sizeof(ctypes.c_int64):  # Kernels count offsets in words.
            raise TypeError(f"{cls.__name__}.{name} does not fill a whole number of words")
    cls._fields_ = fields
    return cls


def c_type(hint: Any) -> Any:
    """The `ctypes` type that an annotation stands for. A `NewType` is its base type."""
    if isinstance(hint, NewType):
        return c_type(hint.__supertype__)
    if get_origin(hint) is Annotated:
        array, length = get_args(hint)
        return (_PACKED_ITEMS.get(array) or c_type(*get_args(array))) * length
    return {int: ctypes.c_int64, float: ctypes.c_double}.get(hint, hint)


def offset_of(struct: Any, path: str) -> int:
    """In bytes, of a field such as `deal.table.turn`."""
    name, _, rest = path.partition(".")
    offset: int = getattr(struct, name).offset
    return offset + offset_of(dict(struct._fields_)[name], rest) if rest else offset


def parameter_types(function: Callable[..., Any]) -> list[Any]:
    code = function.__code__
    return [c_type(function.__annotations__[name]) for name in code.co_varnames[: code.co_argcount]]


def copy_struct(target: Struct, source: Struct) -> None:
    """Overwrite a struct with another of its type."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(source))
