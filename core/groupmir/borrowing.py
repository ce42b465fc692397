"""Passing a named tuple of arrays between kernels as one pointer.

numba passes a tuple field by field. With forty arrays that is hundreds of arguments for each call,
which triples the time to compile. A kernel called from Python therefore borrows its tuples, and
those it calls read the same fields through the pointer.
"""

from typing import Any

from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model


class Borrowed(types.Type):
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"Borrowed({target})")


@register_model(Borrowed)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, borrowed: Borrowed) -> None:
        pointer = manager.lookup(borrowed.target).get_value_type().as_pointer()
        super().__init__(manager, borrowed, pointer)


@infer_getattr
class _FieldType(AttributeTemplate):
    key = Borrowed

    def generic_resolve(self, borrowed: Borrowed, name: str) -> Any:
        return dict(zip(borrowed.target.fields, borrowed.target.types, strict=True)).get(name)


@lower_getattr_generic(Borrowed)
def _load_field(_context: Any, builder: Any, borrowed: Borrowed, pointer: Any, name: str) -> Any:
    place = borrowed.target.fields.index(name)
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, place))


@intrinsic
def borrow(_typing: Any, fields: Any) -> Any:
    """For in-place kernels only, which count no references; valid until the caller returns."""

    def point(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return Borrowed(fields)(fields), point
