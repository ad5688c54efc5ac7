"""Real Redis processes on loopback, alone or as a cluster."""

import random
import shutil
import signal
import socket
import subprocess
import time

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


class SingleRedis:
    def __init__(self, directory, *options):
        directory.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, protocol=2)
        self._command = [
            shutil.which("redis-server") or "valkey-server",
            *("--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(directory)),
            *("--save", "", "--logfile", "redis.log", *options),
        ]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command)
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

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    close = kill


class Cluster:
    """Three shards. `members` has the primaries first, then their replicas."""

    def __init__(self, directory, *options, replicas=False):
        self.members = [
            SingleRedis(
                directory / str(number),
                *("--cluster-enabled", "yes", "--cluster-port", str(free_port())),
                *("--cluster-node-timeout", "3000" if replicas else "15000"),
                *("--repl-diskless-sync-delay", "0", *options),
            )
            for number in range(6 if replicas else 3)
        ]
        primaries, standbys = self.members[:3], self.members[3:]
        for index, member in enumerate(primaries):
            first, last = 16384 * index // 3, 16384 * (index + 1) // 3 - 1
            member.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
            member.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        for member in self.members:
            for other in self.members:
                bus = other.client.config_get("cluster-port")["cluster-port"]
                member.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        until(self._is_whole, "the cluster to form")
        for standby, primary in zip(standbys, primaries, strict=False):
            id = primary.client.execute_command("CLUSTER", "MYID")
            standby.client.execute_command("CLUSTER", "REPLICATE", id)
        until(
            lambda: all(s.client.info().get("master_link_status") == "up" for s in standbys),
            "the replicas to catch up",
        )
        self.url = primaries[0].url
        self.client = redis.RedisCluster.from_url(self.url, protocol=2)

    def reconnect_through(self, member):
        """After a failover, when the client's map may name a frozen member."""
        self.client.close()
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
