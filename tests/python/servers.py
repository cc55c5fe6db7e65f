"""Servers on this machine's loopback interface, which misbehave as cameras and networks do."""

import base64
import contextlib
import re
import socket
import struct
import threading
import time


class Server:
    """Gives each connection, in turn, to the next of `scripts`, and then stops listening."""

    def __init__(self, *scripts):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.connected_at = []
        self.ending = threading.Event()
        threading.Thread(target=self._accept, args=(scripts,), daemon=True).start()

    def url(self, scheme, path="", login=""):
        return f"{scheme}://{login}127.0.0.1:{self.port}{path}"

    def _accept(self, scripts):
        with contextlib.suppress(OSError), self.listener:
            for script in scripts:
                connection, _ = self.listener.accept()
                self.connected_at.append(time.monotonic())
                threading.Thread(target=self._serve, args=(script, connection), daemon=True).start()

    def _serve(self, script, connection):
        with contextlib.suppress(OSError), connection:
            if script(connection) == "stall":
                self.ending.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.ending.set()
        with contextlib.suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)


def read_request(lines):
    return "".join(iter(lambda: lines.readline().decode().strip("\r\n") + "\n", "\n"))


def sending(*pieces, pause=0.0, then="close"):
    def script(connection):
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(pause)
        return then

    return script


def http(*pieces, length=None, status="200 OK", headers="", **options):
    def script(connection):
        read_request(connection.makefile("rb"))
        stated = "" if length is None else f"Content-Length: {length}\r\n"
        connection.sendall(
            f"HTTP/1.1 {status}\r\n{stated}{headers}Connection: close\r\n\r\n".encode()
        )
        return sending(*pieces, **options)(connection)

    return script


def multipart(jpegs):
    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
    return [head % len(jpeg) + jpeg + b"\r\n" for jpeg in jpegs]


def rtsp(h264, login, rate=25, then="close"):
    """Plays raw H.264 of one slice a frame, interleaved in the connection."""
    units = re.split(b"\0?\0\0\1", h264)[1:]
    sets = ",".join(base64.b64encode(unit).decode() for unit in units[:2])
    sdp = (
        "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\n"
        f"a=rtpmap:96 H264/90000\r\na=fmtp:96 packetization-mode=1;sprop-parameter-sets={sets}\r\n"
        "a=control:track\r\n"
    )

    def answer(request):
        if base64.b64encode(login.encode()).decode() not in request:
            return "401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"\r\n\r\n'
        if request.startswith("DESCRIBE"):
            return "200 OK", f"Content-Length: {len(sdp)}\r\n\r\n{sdp}"
        return "200 OK", "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n"

    def script(connection):
        lines, request = connection.makefile("rb"), ""
        while not request.startswith("PLAY"):
            if not (request := read_request(lines)):
                return "close"
            status, rest = answer(request)
            number = re.search(r"CSeq: (\d+)", request)[1]
            connection.sendall(f"RTSP/1.0 {status}\r\nCSeq: {number}\r\n{rest}".encode())
        frame = 0
        for number, unit in enumerate(units):
            is_slice = unit[0] & 31 in (1, 5)
            head = struct.pack(">BBHII", 128, 96 + 128 * is_slice, number, frame * 90000 // rate, 7)
            connection.sendall(struct.pack(">cBH", b"$", 0, len(head + unit)) + head + unit)
            frame += is_slice
            time.sleep(is_slice / rate)
        return then

    return script
