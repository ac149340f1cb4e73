"""Answers ttt's questions with a pupil's choose_move. tools/runner/bots/function_bot.cpp has the lines.

function.py uses this in a process of its own, and browser_python.cjs in a browser.
"""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO, cast

from ttt_loading import NOTEBOOK_CELL_MARK, HandIn, Keyboard, describe, errors_in_loading, interrupted_after, load


def name_for_game(function: Callable[..., Any]) -> str | None:
    """The parameter that takes `game`. One with another name and a default, such as `depth=0`, is the pupil's own."""
    others = list(inspect.signature(function).parameters.values())[3:]
    needed = [each.name for each in others if each.default is each.empty and each.kind == each.POSITIONAL_OR_KEYWORD]
    names = [each.name for each in others if each.name == "game"] + needed
    return names[0] if names else None


def cell_in(text: str) -> list[int] | None:
    return None if text == "-" else [int(number) for number in text.split(",")]


def answer(module: ModuleType, game_parameter: str | None, words: list[str]) -> str:
    if words[0] == "over":
        # With other parameters, it is the pupil's own test of whether a game is over.
        if callable(getattr(module, "game_over", None)) and len(inspect.signature(module.game_over).parameters) == 3:
            module.game_over(words[1].split("/"), words[2], int(words[3]))
        return "done"
    board, me, k, exact, time_ms, variant, last, *legal = words[1:]
    game = {
        "legal": [cell_in(cell) for cell in legal],
        "last": cell_in(last),
        "variant": None if variant == "-" else variant,
        "exact": exact == "1",
        "time_ms": int(time_ms),
    }
    move = module.choose_move(board.split("/"), me, int(k), **({game_parameter: game} if game_parameter else {}))
    try:
        row, col = move
        if row == int(row) and col == int(col):
            return f"move {int(row)} {int(col)}"
    except (TypeError, ValueError, OverflowError):
        pass
    return f"returned {move!r:.80}"


def report(error: BaseException) -> str:
    """A name that is missing is most likely one whose definition or import failed."""
    is_a_missing_name = isinstance(error, (NameError, ImportError)) or "module '" in str(error)
    return "error " + describe(errors_in_loading[0] if errors_in_loading and is_a_missing_name else error)


class Player:
    """`root` holds the whole hand-in. `file` has the function, and is imported as `module`. It is `pupils_file`, unless
    it is a teacher's adapter.
    """

    module: ModuleType
    game_parameter: str | None

    def __init__(self, root: str, file: str, module: str, pupils_file: str) -> None:
        HandIn.root, HandIn.file, HandIn.pupils_file = Path(root), Path(file), Path(pupils_file)
        HandIn.module = module
        sys.stdin = cast(TextIO, Keyboard())

    def reply_to(self, question: str) -> str:
        try:
            text = self.answer_or_raise(question.split())
        except BaseException as error:  # noqa: BLE001 - whatever the pupil's code raises is reported.
            text = report(error)
        return "\x1f".join(text.splitlines())

    def answer_or_raise(self, words: list[str]) -> str:
        if words[0] == "check":
            source = HandIn.file.read_bytes()
            if not source.startswith(NOTEBOOK_CELL_MARK.encode()):
                compile(source, HandIn.file, "exec", dont_inherit=True)
        elif words[0] == "load":
            with interrupted_after(max(int(words[1]) / 1000, 0.5)):
                self.module = load()
            self.game_parameter = name_for_game(self.module.choose_move)
        else:
            return answer(self.module, self.game_parameter, words)
        return "ready"
