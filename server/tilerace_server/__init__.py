"""The Tilerace server. Its public interface is the `tilerace-server` command; no name here is.

A move goes from `edge.socket` to `tables.table`, is judged in `rooms.room`, committed by
`tables.lanes` through `store/lua/commit.lua`, and sent by `rooms.audience`.
"""
