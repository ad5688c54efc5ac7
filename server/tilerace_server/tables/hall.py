"""The tables that this node follows, and the lanes that commit for them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from tilerace_server.services import Services
from tilerace_server.store.keys import TAGS, TableKeys
from tilerace_server.store.tables import read_updates
from tilerace_server.tables.lanes import Beat, Lane
from tilerace_server.tables.table import Table

SomeTable = TypeVar("SomeTable", bound=Table[Any])


class Hall:
    """A single Redis has one lane. On a cluster a script keeps to one tag, so each has one."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables: dict[bytes, Table[Any]] = {}
        database, node, beat = services.database, services.lease.node, Beat()
        tags = range(TAGS if database.is_cluster else 1)
        self.lanes = [Lane(database, node, tag, beat) for tag in tags]
        self.inboxes = [database.keys.inbox(tag, node) for tag in tags]

    def lane_for(self, keys: TableKeys) -> Lane:
        return self.lanes[keys.tag % len(self.lanes)]

    def table(self, keys: TableKeys, make: Callable[[], SomeTable]) -> SomeTable:
        """Make a request of it before the next `await`: a table that nobody wants is closed."""
        if keys.state not in self.tables:
            self.tables[keys.state] = make()
        return cast(SomeTable, self.tables[keys.state])

    def hear(self, message: bytes) -> None:
        for update in read_updates(message):
            if table := self.tables.get(update.key):
                table.hear(update)

    def check_logs(self, tags: range) -> None:
        """Finds missed events. A table with no log has one writer, whose next move checks it."""
        for table in self.tables.values():
            if table.keeps_log and table.keys.tag in tags:
                table.check()

    def read_afresh(self) -> None:
        for table in self.tables.values():
            table.check(afresh=True)

    def review(self) -> None:
        for table in list(self.tables.values()):
            table.review()
