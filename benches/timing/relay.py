"""A TCP relay on loopback that delays what passes, and can be cut."""

import contextlib
import queue
import random
import socket
import threading
import time

LOOPBACK = "127.0.0.1"


class Relay:
    """Each way takes `delay_ms`, and up to `jitter_ms` more."""

    def __init__(self, port: int, delay_ms: float, jitter_ms: float) -> None:
        self.server_port = port
        self.delay_ms = delay_ms
        self.jitter_ms = jitter_ms
        self.jitters = random.Random(1)
        self.is_cut = False
        self.connections = 0
        self.sockets: list[socket.socket] = []
        self.listener = socket.create_server((LOOPBACK, 0))
        self.port: int = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def cut(self, seconds: float) -> None:
        """For this long all bytes vanish, and neither side is told. Then the connections that have
        lost bytes are closed."""
        self.is_cut = True
        threading.Timer(seconds, self.mend).start()

    def mend(self) -> None:
        old, self.sockets = self.sockets, []
        for one in old:
            with contextlib.suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
        self.is_cut = False

    def close(self) -> None:
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.mend()

    def accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                server = socket.create_connection((LOOPBACK, self.server_port))
                self.connections += 1
                self.sockets += [client, server]
                self.carry(client, server)
                self.carry(server, client)

    def carry(self, source: socket.socket, sink: socket.socket) -> None:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        under_way: queue.SimpleQueue[tuple[float, bytes] | None] = queue.SimpleQueue()

        def read() -> None:
            with contextlib.suppress(OSError):
                while block := source.recv(1 << 16):
                    delay_ms = self.delay_ms + self.jitters.uniform(0, self.jitter_ms)
                    if not self.is_cut:
                        under_way.put((time.monotonic() + delay_ms / 1000, block))
            under_way.put(None)

        def write() -> None:
            with contextlib.suppress(OSError):
                for due, block in iter(under_way.get, None):
                    time.sleep(max(due - time.monotonic(), 0))
                    sink.sendall(block)
                if not self.is_cut:
                    sink.shutdown(socket.SHUT_WR)

        for work in (read, write):
            threading.Thread(target=work, daemon=True).start()
