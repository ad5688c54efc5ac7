"""Real Redis processes on loopback, alone, replicated, under Sentinel or as a cluster."""

import random
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import psutil
import redis

from tests.harness.waiting import until


def free_port():
    """Below the range that the kernel hands out, so that no outgoing connection takes it."""
    while True:
        port = random.SystemRandom().randrange(12000, 32000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


# A server accepts it with no flag, and no test waits for the disk.
QUICK_AND_SAFE = ("--save", "", "--appendonly", "yes", "--appendfsync", "no")
# A replica's first copy starts at once, and stands in for an append-only file.
REPLICATING = ("--repl-diskless-sync-delay", "0", "--appendonly", "no")


class SingleRedis:
    def __init__(self, directory, *options, config_file=None):
        directory.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, protocol=2)
        self._command = [
            shutil.which("redis-server") or "valkey-server",
            *([str(config_file)] if config_file else []),
            *("--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(directory)),
            *("--logfile", "redis.log", *(() if config_file else QUICK_AND_SAFE), *options),
        ]
        self.start()

    def start(self, *options):
        self.process = subprocess.Popen([*self._command, *options])
        until(self._answers, "Redis to start")

    def _answers(self):
        assert self.process.poll() is None, "Redis stopped as it started"
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _replication(self):
        # Sentinel closes the connections of a Redis whose role it changes.
        with suppress(redis.ConnectionError):
            return self.client.info("replication")
        return self.client.info("replication")

    @property
    def is_primary(self):
        return self._replication()["role"] == "master"

    def follows(self, primary):
        info = self._replication()
        return (info.get("master_port"), info.get("master_link_status")) == (primary.port, "up")

    def fall_behind(self, primary):
        """Freezes a replica until `thaw`, and cuts its link, which would buffer what it misses."""
        self.freeze()
        for link in psutil.Process(self.process.pid).net_connections():
            if link.raddr and link.raddr.port == primary.port:
                primary.client.client_kill_filter(addr=f"127.0.0.1:{link.laddr.port}")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    close = kill


def until_replicating(primary, replicas):
    """Until each has a copy, and has confirmed a write."""
    until(lambda: all(replica.follows(primary) for replica in replicas), "the replicas to link")
    offset = primary.client.info("replication")["master_repl_offset"]

    def confirmed():
        info = primary.client.info("replication")
        links = [info[f"slave{number}"] for number in range(info["connected_slaves"])]
        return sum(link["state"] == "online" and link["offset"] >= offset for link in links)

    until(lambda: confirmed() == len(replicas), "the replicas to catch up")


class Replicated:
    """A primary, which is the first of `members`, and its replicas."""

    def __init__(self, directory, replicas=1):
        primary = SingleRedis(directory / "0", *REPLICATING)
        self.members = [primary]
        for number in range(1, replicas + 1):
            self.members.append(SingleRedis(directory / str(number), *REPLICATING))
            self.members[-1].client.replicaof("127.0.0.1", primary.port)
        until_replicating(primary, self.members[1:])
        self.url, self.port, self.client = primary.url, primary.port, primary.client

    def owner_of(self, key):
        return next(member for member in self.members if member.is_primary)

    def replicas_of(self, primary):
        return [member for member in self.members if member is not primary]

    def close(self):
        for member in self.members:
            member.kill()


class Sentinels(Replicated):
    """A primary and its replicas, under Sentinels that ask for a password."""

    NAME, PASSWORD = "tilerace", "sentinel-secret"

    def __init__(self, directory, replicas=2, sentinels=3, down_after_ms=2000):
        super().__init__(directory, replicas)
        self.sentinels = []
        for number in range(sentinels):
            config = directory / f"sentinel{number}.conf"
            config.write_text(
                f"requirepass {self.PASSWORD}\n"
                f"sentinel monitor {self.NAME} 127.0.0.1 {self.port} {sentinels // 2 + 1}\n"
                f"sentinel down-after-milliseconds {self.NAME} {down_after_ms}\n"
                f"sentinel failover-timeout {self.NAME} 5000\n"
            )
            sentinel = SingleRedis(config.with_suffix(""), "--sentinel", config_file=config)
            sentinel.client = redis.Redis.from_url(sentinel.url, password=self.PASSWORD, protocol=2)
            self.sentinels.append(sentinel)
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{hosts}/{self.NAME}?sentinel_password={self.PASSWORD}"
        self.until_settled(self.members[0])

    def until_settled(self, primary):
        """Until every Sentinel knows this primary, its healthy replicas and the other Sentinels."""

        def is_settled(sentinel):
            state = sentinel.client.sentinel_master(self.NAME)
            replicas = sentinel.client.sentinel_slaves(self.NAME)
            return (
                (state["port"], state["flags"]) == (primary.port, "master")
                and state["num-other-sentinels"] == len(self.sentinels) - 1
                and [r["flags"] for r in replicas] == ["slave"] * (len(self.members) - 1)
            )

        until(lambda: all(map(is_settled, self.sentinels)), "the Sentinels to agree", patience=60)

    def rejoin(self, killed, primary):
        killed.start("--replicaof", "127.0.0.1", str(primary.port))
        until_replicating(primary, self.replicas_of(primary))
        self.until_settled(primary)

    def reconnect_through(self, primary):
        self.client = primary.client

    def close(self):
        for sentinel in self.sentinels:
            sentinel.kill()
        super().close()


class Cluster:
    """Three shards, each with this many replicas. `members` has the first primaries first."""

    def __init__(self, directory, *options, replicas=0):
        self.members = [
            SingleRedis(
                directory / str(number),
                *("--cluster-enabled", "yes", "--cluster-port", str(free_port())),
                *("--cluster-node-timeout", "3000" if replicas else "15000"),
                *(*(REPLICATING if replicas else ()), *options),
            )
            for number in range(3 + 3 * replicas)
        ]
        primaries = self.members[:3]
        for index, member in enumerate(primaries):
            first, last = 16384 * index // 3, 16384 * (index + 1) // 3 - 1
            member.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
            member.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for member in self.members:
            for other in self.members:
                bus = other.client.config_get("cluster-port")["cluster-port"]
                member.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        until(self._is_whole, "the cluster to form")
        for primary in primaries:
            id = primary.client.execute_command("CLUSTER", "MYID")
            for replica in self.replicas_of(primary):
                replica.client.execute_command("CLUSTER", "REPLICATE", id)
        for primary in primaries:
            until_replicating(primary, self.replicas_of(primary))
        # A primary ignores `CLUSTER FAILOVER` from a replica that it has not heard is one.
        until(lambda: all(map(self._knows_every_replica, self.members)), "the roles to spread")
        self.url = primaries[0].url
        self.client = redis.RedisCluster.from_url(self.url, protocol=2)

    def replicas_of(self, primary):
        shard = self.members[self.members.index(primary) % 3 :: 3]
        return [member for member in shard if member is not primary]

    def rejoin(self, killed, primary):
        killed.start()
        until_replicating(primary, self.replicas_of(primary))
        until(self._is_whole, "the cluster to be whole")

    def reconnect_through(self, member):
        """After a failover, when the client's map may name a frozen member."""
        self.client.close()
        self.url = member.url
        self.client = redis.RedisCluster.from_url(member.url, protocol=2)

    def owner_of(self, key):
        return self._owner_of_slot(self.client.keyslot(key))

    def _owner_of_slot(self, slot):
        ranges = self.members[0].client.execute_command("CLUSTER", "SLOTS")
        port = next(owner[1] for first, last, owner, *_ in ranges if first <= slot <= last)
        return next(member for member in self.members if member.port == port)

    def migrate(self, slot, pause=0):
        """Moves a slot to the next primary as `redis-cli` would, with a pause after each key."""
        primaries = self.members[:3]
        source = self._owner_of_slot(slot)
        target = primaries[(primaries.index(source) + 1) % 3]

        def cluster(member, *arguments):
            return member.client.execute_command("CLUSTER", *arguments)

        cluster(target, "SETSLOT", slot, "IMPORTING", cluster(source, "MYID"))
        cluster(source, "SETSLOT", slot, "MIGRATING", cluster(target, "MYID"))
        while keys := cluster(source, "GETKEYSINSLOT", slot, 1):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 30_000)
            time.sleep(pause)
        for member in dict.fromkeys([target, source, *primaries]):
            cluster(member, "SETSLOT", slot, "NODE", cluster(target, "MYID"))

    def _knows_every_replica(self, member):
        known = member.client.execute_command("CLUSTER NODES").values()
        return sum("slave" in node["flags"] for node in known) == len(self.members) - 3

    def _is_whole(self):
        infos = [member.client.execute_command("CLUSTER INFO") for member in self.members]
        return all(
            info["cluster_state"] == "ok" and int(info["cluster_known_nodes"]) == len(infos)
            for info in infos
        )

    def close(self):
        self.client.close()
        for member in self.members:
            member.kill()
