"""What all wire objects have in common."""

from typing import Annotated

from msgspec import Meta, Struct

# Browsers hold integers exactly only below 2^53.
Count = Annotated[int, Meta(ge=0, lt=2**53)]


class Shape(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A map on the wire. A field is left out while it has its default; others are always sent."""
