"""A room's state machine: `state` holds it, `seating` and `rounds` change it, `views` show it."""
