"""A faulty network between a page and the real server."""

import json


class Wire:
    """Make it before the page loads. Faults apply to the page's newest socket."""

    def __init__(self, visitor):
        self.sockets = 0
        self.sent = []
        self.received = []
        self.deaf = False
        self.garble = lambda message: message
        self._held = self._passing = None
        visitor.page.route_web_socket("**/ws", self._connect)

    def stall(self, *, but=None):
        """Holds back what the page sends, but for messages of one type."""
        self._held, self._passing = [], but

    def release(self):
        held, self._held = self._held, None
        for frame in held:
            self._server.send(frame)

    def cut(self):
        self._page.close(code=1001)

    def _connect(self, page):
        self.sockets += 1
        self.deaf, self._held = False, None
        self._page, self._server = page, page.connect_to_server()
        page.on_message(self._up)
        self._server.on_message(lambda frame: self._down(page, frame))

    def _up(self, frame):
        message = self.garble(json.loads(frame))
        self.sent.append(message)
        passes = self._held is None or message["type"] == self._passing
        (self._server.send if passes else self._held.append)(json.dumps(message))

    def _down(self, page, frame):
        if not self.deaf:
            self.received += json.loads(frame)
            page.send(frame)
