import json
import subprocess
from pathlib import Path

import openapi_spec_validator

from tilerace_protocol.reference import asyncapi, openapi


def test_the_openapi_validator_accepts_the_http_reference():
    assert list(openapi_spec_validator.OpenAPIV31SpecValidator(openapi()).iter_errors()) == []


def test_the_asyncapi_parser_accepts_the_socket_reference():
    script = Path(__file__).with_name("validate-asyncapi.mjs")
    faults = subprocess.check_output(["node", script], input=json.dumps(asyncapi()), text=True)
    assert json.loads(faults) == []


def test_fields_that_are_always_sent_are_required():
    schemas = asyncapi()["components"]["schemas"]
    assert {"type", "seq", "at"} <= set(schemas["Moved"]["required"])
    assert "id" in schemas["Welcome"]["required"]
    assert "id" not in schemas["Hello"]["required"]
