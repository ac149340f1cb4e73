"""What one reader or player gets while a crowd of connections asks for slow work. All have one address."""

import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import Popen

from harness import BIN, Client, milliseconds, serving, store_a_million_games


@contextmanager
def crowd_of(size: int, work: Callable[[int], None]) -> Iterator[None]:
    """Each of the crowd does its work again and again, until the server has gone."""

    def repeat(number: int) -> None:
        with suppress(OSError, ValueError, AssertionError):
            while True:
                work(number)

    for number in range(size):
        threading.Thread(target=repeat, args=[number], daemon=True).start()
    time.sleep(2)
    yield


def await_type(client: Client, wanted: str) -> None:
    while client.next()["type"] != wanted:
        pass


def replay_beside_scores(server: Popen[str]) -> float:
    def score(_: int) -> None:
        Client(server, "greedy", guest=True).ask(type="score", player="tcp-7")

    reader = Client(server, "reader", guest=True)
    with crowd_of(100, score):
        return max(milliseconds(lambda: reader.ask(type="replay", game=1)) for _ in range(10))


def resigned_game(server: Popen[str], size: int, plies: int) -> int:
    players = [Client(server, f"{mark} on {size}") for mark in "OX"]
    players[0].ask(type="play", rows=size, cols=size)
    game = players[1].ask(type="play", rows=size, cols=size)["game"]
    players[0].next()
    for ply in range(plies):
        cell = ply * 37 % size**2
        players[ply % 2].ask(type="move", row=cell // size, col=cell % size)
        players[1 - ply % 2].next()
    players[0].ask(type="resign")
    return int(game)


def analysis_beside_analyses(server: Popen[str]) -> float:
    def analyse(game: int) -> None:
        client = Client(server, "reader", guest=True)
        client.ask(type="analyse", game=game)
        await_type(client, "analysis")

    large, small = resigned_game(server, 15, 12), resigned_game(server, 3, 4)
    with crowd_of(300, lambda _: analyse(large)):
        return max(milliseconds(lambda: analyse(small)) for _ in range(3))


def hard_beside_hints(server: Popen[str], crowd: int) -> float:
    def ask_for_hints(number: int) -> None:
        client = Client(server, f"greedy {number}")
        client.ask(type="play", bot="hard", rows=15, cols=15, openings=4)
        while True:
            client.ask(type="hint")
            await_type(client, "hint")

    admin, pupil = Client(server, "admin", guest=True, admin_key="key"), Client(server, "pupil")
    admin.ask(type="create_tournament", tournament="t", format="round_robin", rows=15, cols=15)
    pupil.ask(type="enter", tournament="t")
    admin.ask(type="add_bot", tournament="t", bot="hard")
    with crowd_of(crowd, ask_for_hints):
        admin.ask(type="start_tournament", tournament="t")
        await_type(pupil, "state")
        times = []
        for row, col in (7, 7), (0, 0), (0, 14):
            pupil.ask(type="move", game=admin.ask(type="results", tournament="t")["games"][0]["game"], row=row, col=col)
            times.append(milliseconds(lambda: await_type(pupil, "state")))
        return statistics.median(times)


def shares(program: Path = BIN / "ttt-server") -> dict[str, float]:
    found = {}
    with tempfile.TemporaryDirectory(dir=BIN.parent) as folder:
        data = f"{folder}/million.db"
        store_a_million_games(data, program)
        with serving(data=data, program=program) as server:
            found["A replay beside 100 who ask for scores: slowest, ms"] = replay_beside_scores(server)
    with serving(program=program) as server:
        found["A 3x3 analysis beside 300 of 15x15: slowest, ms"] = analysis_beside_analyses(server)
    for crowd in 0, 300:
        with serving(program=program) as server:
            found[f"hard's time in a tournament beside {crowd} who ask for hints, ms"] = hard_beside_hints(server, crowd)
    return found
