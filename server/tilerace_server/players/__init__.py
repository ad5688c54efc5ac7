"""Who is playing: names, tokens, and a player's own data."""
