"""Plays a pupil's choose_move for ttt, on standard input and output. Its arguments are those of ttt_answers.Player."""

import contextlib
import os
import sys

from ttt_answers import Player


def main() -> None:
    # From here on, what the pupil prints goes to standard error, and what they read is not ttt's questions.
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)

    player = Player(*sys.argv[1:])
    for question in questions:
        reply = player.reply_to(question)
        with contextlib.suppress(ValueError):  # The pupil may have closed it.
            sys.stderr.flush()
        print("ttt:", reply, file=answers, flush=True)


main()
