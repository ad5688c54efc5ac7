"""The two encodings. A client's frame is one map; a server's is an array of maps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from tilerace_protocol.errors import Error, ErrorCode
from tilerace_protocol.requests import AnyRequest

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_SHORT_FRAME = 96


@dataclass(frozen=True, slots=True, eq=False)
class Codec:
    """One subprotocol. `decode` gives plain lists and maps."""

    subprotocol: str
    binary: bool
    encode: Callable[[Any], bytes]
    decode: Callable[[Any], Any]
    _decode_request: Callable[[Any], AnyRequest]

    def read_request(self, frame: bytes | str, max_nesting: int = 16) -> AnyRequest | Error:
        """The request in a client's frame, or the error that answers it."""
        try:
            request = self._decode_request(frame)
            # Fields skipped as unknown can nest. A short frame cannot do so to any cost.
            if len(frame) > _SHORT_FRAME and _nests_deeper(self.decode(frame), max_nesting):
                problem = f"The message is nested more than {max_nesting} deep."
                return Error(id=request.id, code=ErrorCode.BAD_REQUEST, message=problem)
            return request
        except msgspec.ValidationError as problem:
            return self._refuse(frame, str(problem))
        except RecursionError:
            return _bad_request("The message is nested too deeply.")
        except (*_UNREADABLE, TypeError) as problem:
            wanted = "msgpack in a binary frame" if self.binary else "JSON"
            return _bad_request(f"The frame is not {wanted}: {problem}.")

    def _refuse(self, frame: bytes | str, problem: str) -> Error:
        """Reads the frame again, loosely, so that even a bad request gets its own reply."""
        try:
            fields = self.decode(frame)
        except (*_UNREADABLE, TypeError):
            fields = None
        if not isinstance(fields, dict):
            return _bad_request(f"A frame must be one map with a type: {problem[:200]}.")
        if problem.startswith("Invalid value") and problem.endswith("`$.type`"):
            error = _bad_request(f"Unknown message type {str(fields['type'])[:40]!r}.")
        else:
            error = _bad_request(f"{problem[:200]}.")
        error.id = _integer(fields.get("id"))
        error.n = _integer(fields.get("n"))
        return error


def _bad_request(message: str) -> Error:
    return Error(code=ErrorCode.BAD_REQUEST, message=message)


def _nests_deeper(value: object, most: int) -> bool:
    level = [value]
    for _ in range(most):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return False
    return True


def _integer(value: object) -> int | None:
    return value if type(value) is int else None


MSGPACK = Codec(
    "tilerace.v1.msgpack",
    True,
    msgspec.msgpack.Encoder().encode,
    msgspec.msgpack.Decoder().decode,
    msgspec.msgpack.Decoder(AnyRequest).decode,
)
JSON = Codec(
    "tilerace.v1.json",
    False,
    msgspec.json.Encoder().encode,
    msgspec.json.Decoder().decode,
    msgspec.json.Decoder(AnyRequest).decode,
)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
