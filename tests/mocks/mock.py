"""A bot that misbehaves on demand: mock.py text|gomocup|tcp BEHAVIOUR [ADDRESS NAME]. Otherwise it takes the first free
cell. Each launch adds a line to the file "launches"."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

adapter, behaviour = sys.argv[1:3]
sys.stdin.reconfigure(newline="\n")
sys.stdout.reconfigure(newline="\n")
with open("launches", "a") as launches:
    launches.write(f"{os.getpid()}\n")
if behaviour == "exit" or (behaviour == "crash-once" and Path("launches").read_text().count("\n") == 1):
    sys.exit(0 if behaviour == "exit" else 3)
moments = []


def note_moment():
    moments.append(1000 * time.perf_counter())
    Path("moments").write_text(json.dumps(moments))


if behaviour == "timed":
    time.sleep(0.5)
    note_moment()


def hang_with_a_daemon():
    """Both hold a connection to the port in WITNESS, if there is one, so that a test can see them die."""
    witness = "WITNESS" in os.environ and socket.create_connection(("127.0.0.1", int(os.environ["WITNESS"])))
    if adapter != "daemon":
        command = [sys.executable, __file__, "daemon", "hang"]
        daemon = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True)
        daemon.stdout.readline()
    print("hanging", file=sys.stdout if adapter == "daemon" else sys.stderr, flush=True)
    time.sleep(600)
    return witness


def choose(board, write):
    free = [(row, col) for row, cells in enumerate(board) for col, cell in enumerate(cells) if cell == "."]
    row, col = free[0]
    if behaviour == "crash":
        raise RuntimeError("the last words")
    if behaviour == "timed":
        note_moment()
        time.sleep(0.05)
        note_moment()
    if behaviour == "hang":
        hang_with_a_daemon()
    if behaviour == "await-file" and sum(cells.count("O") for cells in board) == 1:
        print("thinking", file=sys.stderr, flush=True)
        while not Path("answer-now").exists():
            time.sleep(0.01)
    while behaviour == "flood":
        write("spam " * 10 + "\n")
    while behaviour == "slow-flood":
        write("spam\n" * 50)
        time.sleep(0.01)
    if behaviour == "noisy":
        sys.stderr.write("x" * 1_000_000)
    if behaviour == "debug":
        write("thinking...\n")
    wrong = {"illegal": (99, 0), "corner": (0, 0), "from-one": (row + 1, col + 1), "swapped": (col, row)}
    return wrong.get(behaviour, (row, col))


def say(text):
    print(text, end="", flush=behaviour != "unflushed")


def text():
    for header in sys.stdin:
        Path("header").write_bytes(header.encode())
        board = [sys.stdin.readline().strip() for _ in range(int(header.split()[0]))]
        say("{} {}\n".format(*choose(board, say)))


def gomocup():
    board = []

    def place(x, y):
        assert board[int(y)][int(x)] == "."
        board[int(y)][int(x)] = "#"

    say("MESSAGE hello\r")
    for line in sys.stdin:
        with open("commands", "a", newline="") as commands:
            commands.write(line)
        command, _, rest = line.strip().partition(" ")
        if command == "END":
            return
        if command == "RESTART" and behaviour == "old":
            say("UNKNOWN\r\n")
        elif command in ("START", "RECTSTART", "RESTART"):
            sides = [int(side) for side in rest.split(",")] if rest else [len(board[0]), len(board)]
            board = [["."] * sides[0] for _ in range(sides[-1])]
            say("OK\r\n")
        elif command in ("BEGIN", "TURN", "BOARD"):
            if command == "TURN":
                place(*rest.split(","))
            while command == "BOARD" and (cell := sys.stdin.readline().strip()) != "DONE":
                place(*cell.split(",")[:2])
            row, col = choose(board, say)
            if behaviour != "illegal":
                place(col, row)
            say(f"DEBUG {row}\n\n{'SUGGEST ' if behaviour == 'old' else ''}{col},{row}\r")


def tcp():
    host, port = sys.argv[3].split(":")
    server = socket.create_connection((host, int(port)))

    def write(line):
        server.sendall(line.encode())

    write(json.dumps({"type": "hello", "name": sys.argv[4]}) + '\n{"type":"play"}\n')
    for message in map(json.loads, server.makefile()):
        if message.get("result") and behaviour == "old":
            return
        if message.get("your_turn"):
            row, col = choose(message["board"], write)
            write(json.dumps({"type": "move", "game": message["game"], "row": row, "col": col}) + "\n")


{"text": text, "gomocup": gomocup, "tcp": tcp, "daemon": hang_with_a_daemon}[adapter]()
