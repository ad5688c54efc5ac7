"""Tilerace's rules, with no I/O, clock or randomness of their own.

`slide`, `weave` and `errors` are public. `games` and `race` serve the server, and may change.
"""
