"""Races: a room as a table, who hears of it, its bots, and what a round leaves behind."""
