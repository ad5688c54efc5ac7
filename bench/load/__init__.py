"""The load generator: raw WebSockets, an open-loop schedule, and an audit of what arrived."""
