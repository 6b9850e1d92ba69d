"""Your GLSL: operators, predicates and mappings. A preamble may declare functions, constants and uniforms."""

from . import _c
from ._arguments import instance, text
from ._c import DataType, ReduceOperator
from ._errors import wrong_type
from ._lifetime import owned


class Operator:
    """Associative GLSL in `a` and `b`, where `a` comes earlier in the input."""

    def __init__(self, expression: str, identity: str, preamble: str = "") -> None:
        self._struct = _c.glu_operator(
            expression=text("expression", expression),
            identity=text("identity", identity),
            preamble=text("preamble", preamble),
        )


class Predicate:
    """A GLSL bool in an element `x` and its index `i`."""

    def __init__(self, expression: str, preamble: str = "") -> None:
        self._texts = text("expression", expression), text("preamble", preamble)
        self._handle = owned(_c.glu_predicate_create(*self._texts), _c.glu_predicate_destroy)


class Mapping:
    """GLSL in an element `x` of type `from_` and its index `i`, which gives an element of type `to`."""

    def __init__(self, from_: DataType, to: DataType, expression: str, preamble: str = "") -> None:
        types = instance("from_", from_, DataType), instance("to", to, DataType)
        address = _c.glu_mapping_create(*types, text("expression", expression), text("preamble", preamble))
        self._handle = owned(address, _c.glu_mapping_destroy)


def c_operator(op: Operator | ReduceOperator) -> _c.glu_operator:
    if isinstance(op, Operator):
        return op._struct
    if isinstance(op, ReduceOperator):
        return _c.glu_operator(built_in=op)
    raise wrong_type("op", "a glu_compute.Operator or ReduceOperator", op)


def c_predicate(predicate: Predicate) -> tuple[bytes, bytes]:
    return instance("predicate", predicate, Predicate)._texts
