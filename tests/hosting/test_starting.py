import os
import re
import socket
import subprocess
from contextlib import closing
from functools import partial

import psutil
import pytest

from tests.harness.play import SCRAMBLE, SOLUTION, gather, score_daily, start
from tests.harness.site import SERVER_COMMAND, Node, Site, run_command
from tests.harness.stores import SingleRedis, free_port
from tests.harness.waiting import until
from tilerace_server.store.redis_store import RedisStore


def one_line(result):
    assert result.returncode != 0 and not result.stdout
    (line,) = [line for line in result.stderr.splitlines() if '"level": "warning"' not in line]
    return line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"port": "eighty"}, "--port"),
        ({"time_zone": "Mars/Olympus"}, "Mars/Olympus"),
        ({"trusted_proxies": "nginx"}, "nginx"),
        ({"access_code": ""}, "it is empty"),
        ({"port": 0, "wait_replicas": 1}, "--redis-url"),
        ({"port": 0, "redis_url": "localhost:6379"}, "--database-url"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(settings, cause):
    assert cause in one_line(run_command("serve", **settings))


def test_a_taken_port_or_an_unreachable_redis_is_named_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in one_line(run_command("serve", port=port, data_dir=tmp_path))
    place = f"127.0.0.1:{free_port()}"
    serve = partial(run_command, "serve", port=0, database_url=f"sqlite:///{tmp_path}/site.db")
    assert "redis://" in one_line(serve(redis_url=place))
    line = one_line(serve(redis_url=f"redis://:hunter2@{place}"))
    assert place in line and "hunter2" not in line


@pytest.mark.parametrize("name", ["TILERACE_ACCESS_CODE", "TILERACE_REQUIRE_SIGN_IN"])
def test_an_empty_variable_opens_no_public_site(tmp_path, name):
    command = [SERVER_COMMAND, "serve", "--port=0", f"--data-dir={tmp_path}"]
    environment = os.environ | {name: ""}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert f"{name}: it is empty" in one_line(result)


@pytest.mark.parametrize(
    ("options", "setting"),
    [
        ("--appendonly no", "`appendonly yes`"),
        ("--maxmemory 100mb --maxmemory-policy volatile-lru", "`maxmemory-policy noeviction`"),
    ],
)
def test_a_redis_that_may_lose_data_is_refused_unless_allowed(tmp_path, options, setting):
    without_config = "--rename-command", "CONFIG", ""
    with (
        closing(SingleRedis(tmp_path, *options.split(), *without_config)) as redis,
        closing(Site(redis, tmp_path)) as site,
    ):
        line = one_line(site.command("serve", "--port=0"))
        assert setting in line and "--allow-unsafe-redis" in line and not site.keys()
        assert setting in site.start_node(allow_unsafe_redis=True).log()[0]["cause"]


def test_a_second_server_on_one_directory_is_refused(tmp_path):
    # Longer than a Unix socket's path may be.
    directory = tmp_path / ("long" * 30)
    with closing(Node(tmp_path / "log", data_dir=directory).start()):
        assert "Another Tilerace" in one_line(run_command("serve", port=0, data_dir=directory))


@pytest.mark.parametrize(
    ("field", "cause"), [("format", "format 99"), ("restoring", "restore was cut short")]
)
def test_a_newer_or_half_restored_store_is_refused_untouched(own_site, field, cause):
    key = f"{own_site.prefix}:{{meta}}:meta"
    own_site.redis.hset(key, field, 99)
    assert cause in one_line(own_site.command("serve", "--port=0", "--time-zone=Asia/Tokyo"))
    assert (own_site.keys(), own_site.redis.hgetall(key)) == ([key], {field.encode(): b"99"})


async def test_redis_may_need_tls_and_a_password(tmp_path, certificate, peers):
    port = free_port()
    tls = [f"--tls-{part}-file {certificate}" for part in ("cert", "key", "ca-cert")]
    options = " ".join([*tls, f"--tls-port {port} --tls-auth-clients no --requirepass p@ss"])
    url = f"rediss://:{{}}@127.0.0.1:{port}?ssl_ca_certs={certificate}"
    with closing(SingleRedis(tmp_path, *options.split())):
        database = f"sqlite:///{tmp_path}/site.db"
        refused = run_command("serve", port=0, redis_url=url.format("wrong"), database_url=database)
        assert "password" in one_line(refused)
        environment = {
            "TILERACE_REDIS_URL": url.format("p%40ss"),
            "TILERACE_DATABASE_URL": database,
        }
        with closing(Node(tmp_path / "log", environment).start()) as node:
            ada, viewer = await peers.hello(node), await peers.hello(node)
            await viewer.ok("leaderboard", watch=True)
            await score_daily(ada, 3)
            while not (await viewer.next("leaderboard"))["leaderboard"]["entries"]:
                pass
            assert not re.search("p@ss|p%40ss", node.log_path.read_text())


async def test_sentinel_and_its_primary_may_need_tls_and_different_passwords(tmp_path, certificate):
    primary_port, sentinel_port = free_port(), free_port()
    tls = [f"tls-{part}-file {certificate}" for part in ("cert", "key", "ca-cert")]
    tls += ["tls-auth-clients no", "tls-replication yes"]
    settings = {
        "primary": [f"tls-port {primary_port}", "requirepass p/1"],
        "sentinel": [
            f"tls-port {sentinel_port}",
            "requirepass s2",
            f"sentinel monitor games 127.0.0.1 {primary_port} 1",
            "sentinel auth-pass games p/1",
        ],
    }
    for name, lines in settings.items():
        (tmp_path / name).write_text("\n".join(tls + lines))
    url = f"rediss+sentinel://:p%2F1@127.0.0.1:{sentinel_port}/games/3"
    url += f"?sentinel_password=s2&ssl_ca_certs={certificate}"
    with (
        closing(SingleRedis(tmp_path, config_file=tmp_path / "primary")),
        closing(SingleRedis(tmp_path, "--sentinel", config_file=tmp_path / "sentinel")),
    ):
        async with RedisStore.opened(url, "test") as redis_store:
            connection = await redis_store.dial(await redis_store.shard_of("test:channel"))
            assert (connection.port, connection.db) == (primary_port, 3)
            await connection.disconnect()


async def test_workers_share_a_port_and_their_metrics_and_are_replaced(own_site, peers, tmp_path):
    node = own_site.start_node(workers=2, data_dir=tmp_path / "data")
    assert list(tmp_path.glob("data/metrics-*/*.db"))
    first, second = [psutil.Process(line["pid"]) for line in node.log() if "node" in line]
    racers = []
    # Each takes a socket while the other cannot.
    for other in (first, second):
        await suspend_between_writes(own_site, other)
        racers.append(await peers.hello(node, name='"}\n{"forged'))
        other.resume()
    await gather(*racers, scramble=SCRAMBLE)
    await start(*racers)
    for racer in racers:
        for move in SOLUTION:
            await racer.move(slide=move)
    assert await racers[0].refused("teleport") == "bad_request"
    for racer in racers:
        await racer.next("archived")
    assert racers[0].events[-12:] == racers[1].events[-12:]

    # Gauges and the loop's lag are sampled once a second.
    until(lambda: node.metric("sockets") == 2, "a sample of both sockets")
    until(lambda: node.metric("rooms") == 2, "a sample of the room on both workers")
    until(lambda: node.metric("loop_lag_seconds_count") > 0, "a sample of the loop's lag")
    until(lambda: node.metric("moves_total") == 8, "every move to be counted")
    assert node.metric("commit_seconds_count") > 0
    assert node.metric('refusals_total{code="bad_request"}') == 1
    assert not any(racer.token in node.log_path.read_text() for racer in racers)

    first.kill()
    until(lambda: len(node.ids) == 3, "a new worker")
    family = psutil.Process(node.process.pid).children(recursive=True)
    node.kill()
    until(lambda: not any(map(is_alive, family)), "the workers to end with their parent")


async def suspend_between_writes(site, process):
    """One that stopped during a write would keep the database from the others."""
    async with site.stores() as stores:
        with stores.sql.transaction():
            process.suspend()
            until(lambda: process.status() == psutil.STATUS_STOPPED, "the worker to stop")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
