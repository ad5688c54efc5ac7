"""What an address has used this minute, on all nodes together."""

from tilerace_server.store.database import Database, Script

WINDOW_MS = 60_000
_SPEND = Script("spend_quota")


async def spend(database: Database, kind: str, address: str) -> int:
    return int(await database.run(_SPEND, [database.keys.quota(kind, address)], WINDOW_MS))
