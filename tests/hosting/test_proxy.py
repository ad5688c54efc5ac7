"""The shipped proxy configuration in a real nginx, and the Compose file that goes with it."""

import asyncio
import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.harness.peer import Peers
from tests.harness.play import SCRAMBLE, gather, start
from tests.harness.stores import free_port
from tests.harness.waiting import until

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "server/deploy"


@pytest.fixture(scope="module")
def services():
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    command = [*compose, "config", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)[
        "services"
    ]


def test_the_compose_file_is_valid_and_its_parts_name_each_other(services):
    def address(name):
        return services[name]["networks"]["default"]["ipv4_address"]

    proxy = services["proxy"]
    for number in (1, 2):
        node = services[f"node{number}"]
        assert proxy["environment"][f"NODE_{number}"] == f"{address(f'node{number}')}:8080"
        assert node["environment"]["TILERACE_TRUSTED_PROXIES"] == address("proxy")
        assert (ROOT / node["build"]["dockerfile"]).exists()
    assert all(Path(volume["source"]).is_file() for volume in proxy["volumes"])
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    blanks = re.findall(r"\$\{(\w+)\}", (DEPLOY / "site.conf.template").read_text())
    assert set(blanks) == set(proxy["environment"])


@contextmanager
def nginx(directory, nodes, base_path, certificate=None, read_timeout_s=60):
    port = free_port()
    listen = f"127.0.0.1:{port}"
    if certificate:
        listen += f" ssl; ssl_certificate {certificate}; ssl_certificate_key {certificate}"
    values = {f"NODE_{n}": f"127.0.0.1:{node.port}" for n, node in enumerate(nodes, 1)}
    values |= {"LISTEN": listen, "BASE_PATH": base_path}
    template = (DEPLOY / "site.conf.template").read_text()
    site = re.sub(r"\$\{(\w+)\}", lambda blank: values[blank[1]], template)
    # So that it needs no root.
    for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"):
        site += f"{kind}_temp_path {directory / kind};\n"
    (directory / "conf.d").mkdir()
    (directory / "conf.d/site.conf").write_text(site.replace(" 60s;", f" {read_timeout_s}s;"))
    configuration = shutil.copy(DEPLOY / "nginx.conf", directory)
    settings = f"daemon off; master_process off; pid {directory / 'nginx.pid'};"
    process = subprocess.Popen(["nginx", "-e", "stderr", "-c", configuration, "-g", settings])

    def listens():
        assert process.poll() is None, "nginx refused its configuration"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listens, "nginx to start")
        origin = f"http{'s' * bool(certificate)}://127.0.0.1:{port}"
        url = origin + base_path
        yield SimpleNamespace(origin=origin, url=url, ws_url=f"ws{url.removeprefix('http')}/ws")
    finally:
        process.kill()
        process.wait()


async def test_a_race_over_https_under_a_prefix_outlives_a_node(own_site, tmp_path, certificate):
    nodes = [own_site.start_node(trusted_proxies="127.0.0.1") for _ in range(2)]
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=certificate))
    with nginx(tmp_path, nodes, "/games", certificate) as proxy:
        async with aiohttp.ClientSession(connector=connector) as http:
            peers = Peers(http)
            racers = [await peers.hello(proxy) for _ in range(2)]
            code = await gather(*racers, scramble=SCRAMBLE)
            await start(*racers)
            for racer in racers:
                await racer.ok("move", n=1, slide="R2")

            page = await peers.get(proxy, "")
            assert str(page.url) == f"{proxy.url}/"
            for link in re.findall(r'(?:src|href)="([^"#]+)"', await page.text()):
                assert (await peers.get(proxy, f"/{link}")).status == 200, link
            assert (await peers.get(proxy, "/api/v1/leaderboard/today")).status == 200
            assert (await peers.get(proxy, "/metrics")).status == 404
            await (await peers.connect(proxy, origin=proxy.origin)).ok("browse")

            nodes[0].kill()
            lost = await first_to_close(racers)
            back = await peers.again(proxy, lost)
            seat = (await back.ok("join", code=code, hold=lost.hold))["room"]["you"]
            await back.ok("move", n=2, slide="D2")
            await racers[1 - seat].next("moved", seat=seat, n=2)
            await peers.close()


async def test_pings_keep_an_idle_socket_open_past_the_proxys_timeout(own_site, tmp_path, peers):
    # The node that never pings shows when the proxy's patience has run out.
    nodes = [own_site.start_node(idle_timeout=seconds) for seconds in (6, 600)]
    with nginx(tmp_path, nodes, "", read_timeout_s=7) as proxy:
        sockets = [await peers.hello(proxy) for _ in range(4)]
        await first_to_close(sockets[2:])
        (survivor,) = {*sockets[:2]} - {await first_to_close(sockets[:2])}
        await survivor.ok("ping")


async def first_to_close(sockets):
    closings = {asyncio.create_task(peer.closed()): peer for peer in sockets}
    done, waiting = await asyncio.wait(closings, return_when=asyncio.FIRST_COMPLETED)
    for task in waiting:
        task.cancel()
    (task,) = done
    task.result()
    return closings[task]
