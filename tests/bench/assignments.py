"""Times an assignment on 3x3 that every pupil hands in at once: python3 tests/bench/assignments.py [CLASSES]

Each class has the 30 hand-ins of grading.py. The server starts its own worker, and has no flags that matter. With
TTT_SANDBOX=browser, which runs no Java, C or C++, the starter in JavaScript takes the place of those.
"""

import base64
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from typing import Any

from grading import TOP, thirty_hand_ins

MOST_SECONDS_A_CLASS = 900


class Connection:
    def __init__(self, port: int, **hello: object) -> None:
        with socket.create_connection(("127.0.0.1", port)) as connection:
            self.stream = connection.makefile("rw")
        self.ask({"type": "hello", "name": "bench", "guest": True, **hello})

    def ask(self, request: dict[str, object]) -> dict[str, Any]:
        print(json.dumps(request), file=self.stream, flush=True)
        answer: dict[str, Any] = json.loads(self.stream.readline())
        if answer["type"] == "error":
            sys.exit(answer["message"])
        return answer


def measure(port: int, class_count: int) -> None:
    teacher = Connection(port, admin_key="key")
    classes = [f"class {number}" for number in range(class_count)]
    pupils = []
    for name in classes:
        made = teacher.ask({"type": "create_class", "class": name, "names": [f"{name}, {n}" for n in range(30)]})
        teacher.ask({"type": "create_assignment", "class": name, "assignment": "A"})
        pupils += [Connection(port, code=member["code"]) for member in made["members"]]

    hand_ins = thirty_hand_ins()
    if os.environ.get("TTT_SANDBOX") == "browser":
        in_javascript = next(each for each in hand_ins if each[0] == ".js")
        hand_ins = [each if each[0] == ".py" else in_javascript for each in hand_ins]
    started = time.monotonic()
    for number, pupil in enumerate(pupils):
        ending, source = hand_ins[7 * number % 30]  # This mixes the kinds.
        data = base64.b64encode(source.encode()).decode()
        pupil.ask({"type": "hand_in", "assignment": "A", "file": f"Bot{ending}", "data": data})

    marked_after = None
    while (seconds := time.monotonic() - started) < MOST_SECONDS_A_CLASS * class_count:
        results = [teacher.ask({"type": "assignment_results", "class": name, "assignment": "A"}) for name in classes]
        if marked_after is None and not any(each["waiting"] for each in results):
            marked_after = seconds
            print(f"{len(pupils)} pupils had their marks after {seconds:.0f} s.", flush=True)
        if marked_after is not None and not any(each["pairings_left"] for each in results):
            if any(entry["rank"] is None for each in results for entry in each["entries"]):
                sys.exit("Not every hand-in played in its league.")
            print(f"The leagues were complete after {seconds:.0f} s.")
            return
        time.sleep(1)
    sys.exit("It did not finish.")


def main() -> None:
    with tempfile.TemporaryDirectory(dir=TOP / "build") as folder:
        flags = ["--bind", "127.0.0.1", "--port", "0", "--admin-key", "key", "--worker-key", "other key"]
        command = [str(TOP / "build/bin/ttt-server"), *flags, "--data", f"{folder}/bench.db", "--log-level", "warn"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                measure(int(server.stdout.readline().split()[-1]), int(sys.argv[1]) if len(sys.argv) > 1 else 1)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
