"""The protocol's reference documents, generated from the declarations."""

from tilerace_protocol.reference.routes import openapi
from tilerace_protocol.reference.socket import asyncapi

__all__ = ["asyncapi", "openapi"]
