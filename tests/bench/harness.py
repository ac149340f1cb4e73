"""Starts the server and its loads, each on its own core, and reads their costs."""

import json
import os
import socket
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build/bin"


@contextmanager
def running(cores, *command):
    words = ["taskset", "-c", cores, *map(str, command)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(*flags, data=None, floor=False, program=BIN / "ttt-server"):
    with tempfile.TemporaryDirectory(dir=BIN.parent) as folder:
        usual = ["--bind", "127.0.0.1", "--port", 0, "--admin-key", "key", "--log-level", "error"]
        command = [program, *usual, "--data", data or f"{folder}/bench.db", *flags]
        with running("0", *([BIN / "bench-floor"] if floor else command)) as server:
            server.port = int(server.stdout.readline().split()[-1])
            yield server


@contextmanager
def driving(server, mode, players, spectators=0, warm_up=0.0, window=0.0):
    times = int(warm_up * 1000), int(window * 1000)
    with running("1", BIN / "bench-load", server.port, mode, players, spectators, *times) as driver:
        assert driver.stdout.readline() == "begin\n"
        yield driver


def cpu_us(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().split(") ")[1].split()[11:13]
    return (int(user) + int(system)) * 1e6 / os.sysconf("SC_CLK_TCK")


def resident_kib(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmRSS:")[1].split()[0])


def load(server, mode="tcp", games=100, spectators=0, seconds=5.0):
    """CPU a move, and the median and 99th percentile of latency, all in microseconds."""
    with driving(server, mode, 2 * games, spectators, seconds, seconds) as driver:
        before = cpu_us(server)
        assert driver.stdout.readline() == "end\n"
        used = cpu_us(server) - before
        moves, _, median, p99 = map(float, driver.stdout.readline().split())
    return used / moves, median, p99


class Client:
    def __init__(self, server, name, **more):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.stream = connection.makefile("rw")
        self.ask(type="hello", name=name, **more)

    def send(self, **request):
        print(json.dumps(request), file=self.stream, flush=True)

    def ask(self, **request):
        self.send(**request)
        answer = self.next()
        assert answer["type"] != "error", answer
        return answer

    def next(self):
        return json.loads(self.stream.readline())


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def store_a_million_games(data, program=BIN / "ttt-server"):
    """Returns how many of them were played, and the bytes that each of those took."""
    with serving(data=data, program=program) as server:
        load(server, seconds=1)
    with closing(sqlite3.connect(data)) as database, database:
        played = database.execute("SELECT count(*) FROM games").fetchone()[0]
        size = os.path.getsize(data) / played
        # Playing a million takes minutes, so the games that were played are copied.
        columns = ",".join(f'"{row[1]}"' for row in database.execute("PRAGMA table_info(games)").fetchall()[1:])
        while (count := database.execute("SELECT count(*) FROM games").fetchone()[0]) < 1_000_000:
            copy = f"INSERT INTO games ({columns}) SELECT {columns} FROM games WHERE result NOT NULL LIMIT ?"
            database.execute(copy, (1_000_000 - count,))
        database.execute("DELETE FROM journal")
        database.execute("DELETE FROM games WHERE result IS NULL")
    return played, size
