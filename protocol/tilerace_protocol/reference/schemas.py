"""JSON Schemas of the declared shapes, in terms that AsyncAPI and OpenAPI both read."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tilerace_protocol.errors import Error, ErrorCode, HttpError
from tilerace_protocol.events import Sequenced
from tilerace_protocol.replies import Ok

Document = dict[str, Any]

VERSION = "1"


def schema_ref(shape: type) -> Document:
    return {"$ref": f"#/components/schemas/{shape.__name__}"}


def schemas_of(shapes: Sequence[type]) -> Document:
    """The schemas of these shapes and of all that they contain, by class name."""
    _, schemas = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
    for shape in shapes:
        schema = schemas[shape.__name__]
        # These have defaults only because they are filled in after the message is built.
        if issubclass(shape, Sequenced):
            _require_integers(schema, "seq", "at")
        elif issubclass(shape, Ok):
            _require_integers(schema, "id")
        elif shape in (Error, HttpError):
            schema["properties"]["code"] |= {
                "description": ErrorCode.__doc__,
                "examples": [code.value for code in ErrorCode],
            }
    return {name: _portable(schema) for name, schema in sorted(schemas.items())}


def _require_integers(schema: Document, *fields: str) -> None:
    schema["properties"] |= {field: {"type": "integer"} for field in fields}
    schema["required"] += fields


def _portable(node: Any) -> Any:
    """Rewrites pairs as arrays of two, since AsyncAPI's dialect has no `prefixItems`."""
    if isinstance(node, list):
        return [_portable(item) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {key: _portable(value) for key, value in node.items()}
    if items := schema.pop("prefixItems", None):
        assert all(item == items[0] for item in items), "a tuple's items must be alike"
        schema["items"] = items[0]
    return schema
