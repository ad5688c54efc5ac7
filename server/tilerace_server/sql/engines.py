"""Turns a URL into an engine, and hides how SQLite and PostgreSQL differ.

No error quotes the URL, since any part of a malformed one may be a part of its password.
"""

import sqlite3
import time
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Date,
    Engine,
    Table,
    create_engine,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from tilerace_server.errors import CannotStart

WAIT_S = 5
_SQLITE_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    # A deleted player must not stay in the file.
    "secure_delete = ON",
    "journal_size_limit = 16000000",
)
_POSTGRESQL_OPTIONS = {
    "connect_timeout": str(WAIT_S),
    "tcp_user_timeout": str(2000 * WAIT_S),
    "keepalives_idle": "10",
    "client_encoding": "utf8",
    "application_name": "tilerace",
}
_WRITER_LOCK = int.from_bytes(b"tilerace")
_INVALID_URL = (
    "The database URL is not valid. Write it as sqlite:///PATH or "
    "postgresql://USER:PASSWORD@HOST:PORT/NAME. In a password, write @ as %40 and / as %2F."
)


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise CannotStart(_INVALID_URL) from None
    if url.drivername in ("postgresql", "postgres") and "@" not in (url.host or ""):
        query = _POSTGRESQL_OPTIONS | dict(url.query)
        return url.set(drivername="postgresql+psycopg", query=query)
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        path = Path(text.removeprefix("sqlite:///")).expanduser().resolve()
        return URL.create("sqlite", database=str(path))
    raise CannotStart(_INVALID_URL)


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def place_of(url: URL) -> str:
    """Names the database in a message."""
    return str(file_of(url) or f"{url.host or 'localhost'}/{url.database or ''}")


def make_engine(url: URL, connections: int) -> Engine:
    """Its connections begin no transaction by themselves: see `begin_reading`."""
    file = file_of(url)
    if file is not None:
        if not file.parent.is_dir():
            raise CannotStart(
                f"There is no folder {file.parent} for the database. "
                "An absolute path follows four slashes: sqlite:////var/lib/tilerace/tilerace.db."
            )
        # Closing any handle of an open database drops this process's locks on it.
        if not file.exists():
            file.touch(0o600)
    engine = create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        pool_size=connections,
        pool_use_lifo=True,
        pool_pre_ping=file is None,
        # A failed statement is logged, and its parameters may be secret.
        hide_parameters=True,
        connect_args={"timeout": WAIT_S} if file else {},
    )
    if file is not None:
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    _use_write_ahead_log(connection)
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Nodes that start together all change a new file's mode, and SQLite makes none wait."""
    deadline = time.monotonic() + WAIT_S
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as problem:
            if problem.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def is_sqlite(db: Connection) -> bool:
    return db.dialect.name == "sqlite"


def begin_reading(db: Connection) -> None:
    """Every query until the commit sees one moment."""
    db.exec_driver_sql(
        "BEGIN" if is_sqlite(db) else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    )


def begin_writing(db: Connection, *, may_pause: bool = False) -> None:
    """Waits to be the site's only writer, so that what it reads stays true until it commits.

    PostgreSQL takes the turn away from a node that hangs, unless it `may_pause`.
    """
    if is_sqlite(db):
        db.exec_driver_sql("BEGIN IMMEDIATE")
        return
    db.exec_driver_sql(
        "BEGIN ISOLATION LEVEL READ COMMITTED;"
        f"SET LOCAL idle_in_transaction_session_timeout = {0 if may_pause else 1000 * WAIT_S};"
        f"SET LOCAL lock_timeout = {1000 * WAIT_S};"
        f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
    )


def upsert(db: Connection, table: Table) -> sqlite.Insert:
    """An INSERT with `on_conflict_do_nothing` and `on_conflict_do_update`, alike in both."""
    insert: sqlite.Insert = import_module(f"sqlalchemy.dialects.{db.dialect.name}").insert(table)
    return insert


def is_disk_full(problem: DBAPIError) -> bool:
    cause = problem.orig
    return (
        getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == "53100"
    )


def insert_many(db: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Each row has every column, in order, and each value is of its column's type."""
    columns = list(map(list, zip(*rows, strict=True)))
    if is_sqlite(db):
        # SQLAlchemy would take twice as long over each row as SQLite does.
        for column, values in zip(table.columns, columns, strict=True):
            if isinstance(column.type, Date):
                values[:] = [day and day.isoformat() for day in values]
        statement = f'INSERT INTO "{table.name}" VALUES ({", ".join("?" * len(columns))})'
        db.exec_driver_sql(statement, list(zip(*columns, strict=True)))
        return
    # One statement for all the rows is several times as quick.
    types = (column.type.compile(db.dialect).partition(" COLLATE")[0] for column in table.columns)
    arrays = ", ".join(f"%b::{type}[]" for type in types)
    db.exec_driver_sql(f'INSERT INTO "{table.name}" SELECT * FROM unnest({arrays})', tuple(columns))


def continue_serial(db: Connection, table: Table) -> None:
    """After rows that brought their own keys. SQLite does this by itself."""
    if (key := table.autoincrement_column) is not None and not is_sqlite(db):
        sequence = func.pg_get_serial_sequence(table.name, key.name)
        db.execute(select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1, False)))


def empty(db: Connection, tables: Sequence[Table]) -> None:
    """Each of `tables` comes after those that it refers to."""
    if is_sqlite(db):
        for table in reversed(tables):
            db.execute(table.delete())
    # It makes every file anew, which takes seconds even where there is nothing to delete.
    elif any(db.scalar(select(table.select().exists())) for table in tables):
        db.exec_driver_sql("TRUNCATE " + ", ".join(f'"{table.name}"' for table in tables))


def size_in_bytes(db: Connection) -> int:
    """What the data takes. SQLite's file may be larger, by space that it will use again."""
    query = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        if is_sqlite(db)
        else "SELECT pg_database_size(current_database())"
    )
    return int(db.exec_driver_sql(query).scalar_one())


def find_damage(db: Connection) -> list[str]:
    """PostgreSQL has no such check without an extension."""
    if not is_sqlite(db):
        return []
    found = [line for (line,) in db.exec_driver_sql("PRAGMA integrity_check") if line != "ok"]
    orphans = {(row[0], row[2]) for row in db.exec_driver_sql("PRAGMA foreign_key_check")}
    return found + [f"{table} refers to rows that {target} lacks" for table, target in orphans]
