import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from sqlalchemy import select

from tilerace_protocol.errors import ErrorCode, Refusal
from tilerace_server.errors import CannotStart, DiskFull
from tilerace_server.sql import engines, revisions, schema, site_values
from tilerace_server.sql.database import Database


def count_up(db):
    site_values.write(db, "count", str(int(site_values.read(db, "count") or 0) + 1))


async def test_writes_that_read_first_never_interleave_between_nodes(sql, each_database_url):
    with closing(Database(each_database_url)) as other:
        await asyncio.gather(*(node.write(count_up) for node in (sql, other) for _ in range(120)))
    assert await sql.read(site_values.read, "count") == "240"


async def test_a_new_file_that_another_node_is_setting_up_is_waited_for(tmp_path):
    file = tmp_path / "site.db"
    with closing(sqlite3.connect(file)) as other, closing(Database(f"sqlite:///{file}")) as sql:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other.rollback)
        assert (
            await sql.read(lambda db: db.exec_driver_sql("PRAGMA journal_mode").scalar()) == "wal"
        )


async def test_a_refused_write_changes_nothing_and_spoils_no_other_in_its_commit(sql):
    def refuse(db):
        count_up(db)
        raise Refusal(ErrorCode.FORBIDDEN, "No.")

    def collide(db):
        db.execute(schema.site_values.insert().values(name="count", value="0"))

    may_go_on = Event()
    held = asyncio.create_task(sql.write(lambda db: may_go_on.wait()))
    queued = [asyncio.create_task(sql.write(it)) for it in (count_up, refuse, collide, count_up)]
    await asyncio.sleep(0)
    may_go_on.set()
    outcomes = await asyncio.gather(held, *queued, return_exceptions=True)
    names = [type(outcome).__name__ for outcome in outcomes[1:]]
    assert names == ["NoneType", "Refusal", "IntegrityError", "NoneType"]
    assert await sql.read(site_values.read, "count") == "2"


async def test_a_snapshot_sees_one_moment(sql):
    await sql.write(count_up)
    with sql.snapshot() as db:
        assert site_values.read(db, "count") == "1"
        await sql.write(count_up)
        assert site_values.read(db, "count") == "1"


async def test_text_sorts_by_its_bytes(sql):
    names = ["B", "a", "a b", "ab", "é"]
    for name in reversed(names):
        await sql.write(site_values.write, name, "")
    query = select(schema.site_values.c.name).order_by("name")
    assert await sql.read(lambda db: list(db.scalars(query))) == names


async def test_a_full_disk_is_named(tmp_path):
    def overfill(db):
        db.exec_driver_sql("PRAGMA max_page_count = 1")
        site_values.write(db, "large", "x" * 100_000)

    with closing(Database(f"sqlite:///{tmp_path}/site.db")) as sql:
        await sql.write(revisions.bring_up_to_date)
        with pytest.raises(DiskFull):
            await sql.write(overfill)
        await sql.write(count_up)


async def test_what_is_deleted_leaves_the_file_and_only_its_owner_can_read_it(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/site.db")) as sql:
        await sql.write(revisions.bring_up_to_date)
        await sql.write(site_values.write, "name", "a private word")
        assert all(file.stat().st_mode & 0o077 == 0 for file in tmp_path.iterdir())
        await sql.write(site_values.write, "name", None)
    assert not any(b"a private word" in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.parametrize(
    "url", ["site.db", "mysql://x/y", "sqlite://site.db", "sqlite:///", "postgresql://a:p@ss@h/n"]
)
def test_a_bad_url_is_explained_and_not_quoted(url):
    with pytest.raises(CannotStart, match="sqlite:///PATH") as refusal:
        engines.read_url(url)
    assert "p@ss" not in str(refusal.value)
