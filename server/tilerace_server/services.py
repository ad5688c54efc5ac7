"""What every part of a node shares."""

from tilerace_server.background import Background
from tilerace_server.lease import Lease
from tilerace_server.lexicon import Lexicon
from tilerace_server.settings import Settings
from tilerace_server.store.database import Database
from tilerace_server.store.meta import Meta
from tilerace_server.thinker import Thinker


class Services:
    def __init__(self, settings: Settings, database: Database, meta: Meta) -> None:
        self.settings = settings
        self.database = database
        self.meta = meta
        self.background = Background()
        self.lease = Lease(database, meta)
        # Separate processes, so that no deal waits for a bot's plan and no bot for a search.
        self.dealer = Thinker(niceness=0)
        self.planner = Thinker(niceness=5)
        self.searcher = Thinker(niceness=10)
        self.lexicon = Lexicon(database, self.dealer)
