"""The terminal client. Views turn keys into moves and state into text; `app` shows them."""
