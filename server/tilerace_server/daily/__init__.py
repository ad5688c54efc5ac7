"""The daily: its puzzles, each player's board, leaderboards, history and leagues."""
