"""What all wire objects have in common."""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct

# Browsers hold integers exactly only below 2^53.
Count = Annotated[int, Meta(ge=0, lt=2**53)]


class Shape(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A map on the wire. A field is left out while it has its default; others are always sent."""


SomeShape = TypeVar("SomeShape", bound=Shape)


def recast(source: Shape, kind: type[SomeShape], **more: object) -> SomeShape:
    """Carries over the fields that both have, so that code need not know a game's own by name."""
    shared = set(source.__struct_fields__) & set(kind.__struct_fields__)
    return kind(**{name: getattr(source, name) for name in shared} | more)
