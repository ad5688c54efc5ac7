"""The games that a room can play. A new one is a `Game` and a line here."""

from tilerace_engine.errors import InvalidInput
from tilerace_engine.games.game import Game
from tilerace_engine.games.slide import SlideGame
from tilerace_engine.games.weave import WeaveGame

GAMES: dict[str, Game] = {game.name: game for game in (SlideGame(), WeaveGame())}


def game_named(typed: str) -> Game:
    """The game with this name, in any letter case."""
    game = GAMES.get(typed.strip().lower())
    if game is None:
        raise InvalidInput(f"There is no game {typed[:40]!r}. Choose {' or '.join(GAMES)}.")
    return game
