"""Everything an operator can set. Each field is a flag of `serve`, and a `TILERACE_` variable."""

from dataclasses import dataclass, field
from functools import partial
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

from platformdirs import user_data_path


def _setting(group: str, default: object, help: str, more: str = "", **bounds: float) -> Any:
    """`--help` shows `help` under `group`. The reference adds `more`."""
    return field(default=default, metadata={"group": group, "help": help, "more": more, **bounds})


_common = partial(_setting, "What most hosts need")
_network = partial(_setting, "Network")
_store = partial(_setting, "Stores")
_sign_in = partial(_setting, "Sign-in")
_webhook = partial(_setting, "Webhooks")
_play = partial(_setting, "Play")
_limit = partial(_setting, "Limits")
_budget = partial(_setting, "Budgets")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    host: str = _common("127.0.0.1", "Address to listen on; 0.0.0.0 or :: lets other devices in.")
    port: int = _common(8080, "Port to listen on; 0 picks a free one.", min=0, max=65535)
    data_dir: Path = _common(  # noqa: RUF009 (a path does not change)
        user_data_path("tilerace"),
        "Where the server's own database and Redis live.",
        "By default the user's data folder, such as `~/.local/share/tilerace`.",
    )
    site_name: str = _common("Tilerace", "Shown on every page, and under the installed app.")
    contact: str | None = _common(
        None,
        "Whom players can ask: an e-mail address, a URL or a name.",
        "The page that says what is stored shows it.",
    )
    time_zone: str | None = _common(
        None,
        "Where the day turns, such as Europe/Paris. It is stored; UTC until first set.",
        "One node sets it for all. The day never goes back: a zone to the west makes today longer.",
    )
    language: str | None = _common(
        None, "Weave's language where none is chosen, such as es. It is stored; en until first set."
    )
    access_code: str | None = _common(
        None,
        "Makes the site private to those who know it.",
        "Only its letters and digits count, in any case, and it needs at least 4.",
    )

    workers: int = _network(1, "Processes that share the port.", max=256)
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = _network(
        (), "Addresses or networks whose X-Forwarded headers are believed."
    )
    allowed_origins: tuple[str, ...] = _network(
        (),
        "Other sites whose pages may use this one, such as https://example.org, or *.",
        "They may open sockets, read the JSON routes and frame the game. The embed needs none.",
    )
    metrics_from: tuple[IPv4Network | IPv6Network, ...] = _network(
        (), "Addresses or networks that may read /metrics, besides this machine."
    )

    database_url: str | None = _store(
        None, "A database to use instead: sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME."
    )
    redis_url: str | None = _store(
        None,
        "A Redis, or any member of a cluster, to use instead: redis://, rediss:// or unix://. "
        "For Sentinel, redis+sentinel://HOST1,HOST2/PRIMARY_NAME.",
        "It needs `--database-url` too.",
    )
    redis_memory_mb: int = _store(
        1024, "Megabytes of data past which the server's own Redis refuses writes.", min=8
    )
    wait_replicas: int | None = _store(
        None,
        "Redis replicas that must have a write before anybody sees it. Default: 1, if it has any.",
        min=0,
    )
    allow_unsafe_redis: bool = _store(
        False,
        "Start on a Redis that may evict keys, or has no append-only file and no replica.",
        "It may lose what it has acknowledged.",
    )
    key_prefix: str = _store("tilerace", "Starts every Redis key, so that sites can share a Redis.")

    sign_in_secret: str | None = _sign_in(
        None,
        "Signs the tickets by which your own site signs its members in.",
        "Use 32 characters or more.",
    )
    oidc_issuer: str | None = _sign_in(
        None, "An OpenID Connect provider to sign in with, such as https://accounts.google.com."
    )
    oidc_client_id: str | None = _sign_in(None, "This site's id at that provider.")
    oidc_client_secret: str | None = _sign_in(None, "This site's secret at that provider.")
    oidc_name: str | None = _sign_in(None, "What players call the provider. Default: its host.")
    oidc_domains: tuple[str, ...] = _sign_in((), "Only people of these domains may sign in there.")
    oidc_groups: tuple[str, ...] = _sign_in(
        (), "Only people in these groups may sign in there. Commas separate them."
    )
    require_sign_in: bool = _sign_in(
        False, "Makes the site private to those who sign in, by the provider or a ticket."
    )
    sign_in_days: int = _sign_in(30, "Days for which a required sign-in lasts.", max=3650)

    webhook_url: str | None = _webhook(None, "Where to post events: your site, Discord or Slack.")
    webhook_secret: str | None = _webhook(
        None, "Signs webhooks: whsec_ and 24 bytes or more, in base64."
    )
    webhook_events: tuple[str, ...] = _webhook((), "The types of event to post. Default: all.")
    webhook_format: str | None = _webhook(
        None, "json, discord or slack. Default: told from the address."
    )

    drop_grace: float = _play(60.0, "Seconds for which a dropped seat is held.")
    max_allowance_ms: int = _play(
        500, "The most that a racer's time is reduced for a slow link.", min=30, max=2000
    )
    room_ttl: float = _play(1800.0, "Seconds for which an abandoned room is kept.", min=1)
    replay_ttl: float = _play(7 * 86400.0, "Seconds for which a replay is kept.")
    log_entries: int = _play(
        100, "Entries of a room's log kept between rounds.", "They may take 320 bytes each."
    )
    par_seconds: float = _play(20.0, "Seconds of search for each day's par.")
    batch_window_ms: int = _play(
        23,
        "Longest usual wait of moves on a busy node. More saves CPU.",
        "Rivals then see moves later.",
        min=0,
        max=60,
    )

    max_message_bytes: int = _limit(
        4096, "Largest message from a client.", "A larger one closes the socket with 1009.", min=512
    )
    max_nesting: int = _limit(
        16,
        "Deepest nesting in a message.",
        "A deeper message of over 96 bytes is a `bad_request`.",
        min=3,
        max=200,
    )
    messages_per_second: int = _limit(
        100,
        "A socket's steady rate of messages.",
        "`qr`, `export` and a few more count as several.",
    )
    message_burst: int = _limit(
        500, "Messages that a socket may send at once.", "Twice as many close it with 1008."
    )
    guests_per_minute: int = _limit(
        2000, "New guests from one address.", "It has as many passkey prompts."
    )
    rooms_per_minute: int = _limit(1000, "New rooms from one address.")
    wrong_codes_per_minute: int = _limit(
        600,
        "Wrong room, tournament and league codes from one address.",
        "Past it, players can still return to their seats.",
    )
    sign_ins_per_minute: int = _limit(
        120, "Failed sign-ins from one address.", "Wrong owner's links count too."
    )
    wrong_access_codes_per_minute: int = _limit(
        100, "Wrong access codes from one address.", "Browsers that gave the code are not affected."
    )
    suggestions_per_minute: int = _limit(200, "Words suggested from one address.")
    reports_per_hour: int = _limit(20, "Reports from one player; an address has ten times that.")
    http_per_minute: int = _limit(
        6000, "API requests from one address to one node.", "A replay counts as 10, a CSV as 100."
    )
    max_sockets: int = _limit(
        15_000,
        "Sockets on one node. One address gets two thirds at most.",
        "An address may hold two for each that is still free, and then gets 503. Plain HTTP "
        "connections are shared out likewise from 15,000 more, and past that are closed.",
    )
    hello_timeout: float = _limit(
        10.0, "Seconds in which a new socket must say hello.", "It is then closed with 4002."
    )
    idle_timeout: float = _limit(
        40.0,
        "Seconds of silence, pings unanswered, that end a socket.",
        "The server pings after half of it.",
    )
    max_watchers: int = _limit(2000, "Watchers of one room on one node.", "More get `room_full`.")
    max_page: int = _limit(
        200, "Entries in a page of a leaderboard.", "A longer page is cut.", min=50, max=1000
    )
    max_queued_bytes: int = _limit(
        1 << 20,
        "Bytes queued for a slow reader before it is cut off.",
        "All readers together may have 128 times that.",
    )
    max_league_members: int = _limit(
        200, "Members of one league.", "More get `limit_reached`.", max=1000
    )
    max_leagues: int = _limit(20, "Leagues that one player may be in.", "More get `limit_reached`.")
    player_practice_mb: int = _limit(
        10, "Megabytes of practice log kept for one player.", "Later solves stay on the device."
    )

    player_writes_kb: int = _budget(
        1000,
        "Kilobytes that a player writes to rooms in 30 s.",
        "Moves, joins, rooms and rounds count. A Slide move is 64 bytes, and a solo round 4 KB. "
        "Each byte of a move past 450 counts ten times.",
    )
    address_writes_kb: int = _budget(
        6000,
        "The same for an address.",
        "That is 3,100 Slide moves a second. Moves in tournaments have as much again, and save up "
        "20 times that, or a quarter of Redis's cap if it is less.",
    )
    player_storage_mb: int = _budget(
        10,
        "Megabytes of lasting data that a player adds a day.",
        "Guests, leagues and replays count. A solo round is 1 KB, and a Slide move 5 bytes. "
        "Moves may overdraw it by a quarter, so that a round can finish.",
    )
    address_storage_mb: int = _budget(100, "Megabytes of lasting data that an address adds a day.")
    player_work_seconds: int = _budget(
        60,
        "Seconds of slow work for a player in 10 minutes.",
        "Replays, ghosts, bots and the solver count.",
    )
    address_work_seconds: int = _budget(300, "Seconds of slow work for an address in 10 minutes.")
