"""Tilerace's messages, errors and close codes, declared once.

The public names are those in the `__all__` of `requests`, `replies`, `events`, `rooms`, `scores`,
`replays` and `errors`. Later releases add fields, so build messages with keywords.
"""
