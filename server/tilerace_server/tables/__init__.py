"""What rooms and daily boards share: a node's copy of stored state, and the way to change it."""
