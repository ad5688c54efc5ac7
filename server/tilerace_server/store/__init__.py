"""Everything that touches Redis. `keys` lists what is stored, and `lua/` holds the scripts."""
