"""Where clients meet the server: the socket and its requests, the HTTP API, and the pages."""
