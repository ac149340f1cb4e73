"""A Gomocup engine with one habit that a real one has: quirky_engine.py QUIRK. It takes the first free cell, exits if
its board and the manager's disagree, and copies what it is sent to the file "commands"."""

import os
import queue
import sys
import threading
import time

quirk = sys.argv[1]
sys.stdout.reconfigure(newline="\n")
lines = queue.Queue()
taken = set()
# For this many seconds after its move, it spoils what it is sent.
deaf_time = {"deaf": 0.03, "deaf-and-nameless": 0.01}.get(quirk, 0)
moved_at = float("-inf")


def listen():
    with open("commands", "a") as commands:
        for line in sys.stdin:
            print(line.strip(), file=commands, flush=True)
            lines.put((time.perf_counter(), line.strip()))
    lines.put((time.perf_counter(), "END"))


def say(text):
    print(text, flush=True)


def place(cell):
    x, y = map(int, cell.split(",")[:2])
    if (x, y) in taken:
        os._exit(3)
    taken.add((x, y))


def move(side):
    global moved_at
    if quirk == "disturbed":
        time.sleep(0.005)
        while not lines.empty():
            if lines.get()[1] != "ABOUT":
                os._exit(4)
    if quirk == "broken-message":
        say("MESSAGE depth 3 \x00\x07\n| 12 nodes")
    cell = next(f"{x},{y}" for y in range(side) for x in range(side) if (x, y) not in taken)
    place(cell)
    moved_at = time.perf_counter()
    say(cell + (" eval +35" if quirk == "trailing-text" else ""))


def play():
    side = 0
    while True:
        sent_at, line = lines.get()
        command, _, rest = line.partition(" ")
        if sent_at - moved_at < deaf_time:
            say("ERROR Unknown command")
        elif command == "END" and quirk != "endless":
            os._exit(0)
        elif command == "ABOUT" and "nameless" not in quirk:
            say('name="Quirky", version="1.5", author="nobody"')
        elif command == "START" and quirk == "only-15" and rest != "15":
            say("ERROR only 15")
        elif command == "RESTART" and quirk == "starts-once":
            say("UNKNOWN")
        elif command in ("START", "RESTART"):
            side = int(rest or side)
            if quirk != "starts-once":
                taken.clear()
            say("OK")
        elif command == "INFO" and quirk == "strict" and not rest.startswith("time"):
            say("ERROR Unknown info")
        elif command in ("BEGIN", "TURN", "BOARD"):
            if command == "TURN":
                place(rest)
            while command == "BOARD" and (cell := lines.get()[1]) != "DONE":
                place(cell)  # Like several real ones, it does not clear the board first.
            move(side)


if quirk == "banner":
    say("Quirky, by nobody\nMESSAGE loading")
threading.Thread(target=listen, daemon=True).start()
play()
