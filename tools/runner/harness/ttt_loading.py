"""Loads a pupil's Python for ttt_answers.py, in such a way that a demonstration in it does no harm."""

import _thread
import ast
import contextlib
import importlib
import importlib.abc
import importlib.machinery
import importlib.util
import io
import signal
import sys
import textwrap
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from ttt_main_guard import globals_shared_with_the_bot, is_main_guard, may_need_preparing

NOTEBOOK_CELL_MARK = "# %% notebook cell\n"
errors_in_loading: list[BaseException] = []


class HandIn:
    """Where the pupil's code is. ttt_answers.Player fills this in."""

    root: Path
    file: Path
    module: str
    pupils_file: Path


class Interruption(BaseException):
    """This is not an Exception, so that a demonstration's own handlers let it through."""


class KeyboardWasRead(Interruption):
    pass


class OutOfTime(Interruption):
    pass


class Keyboard(io.TextIOBase):
    was_read = False

    def readline(self, size: int | None = -1, /) -> NoReturn:
        self.was_read = True
        raise KeyboardWasRead("a bot must return its move, and nobody is there to type one")

    read = readline


def describe(error: BaseException) -> str:
    """The traceback, without the frames of the harness and of the import system."""
    report = traceback.TracebackException.from_exception(error)
    frames = [each for each in report.stack if "ttt-harness" not in each.filename and "importlib" not in each.filename]
    report.stack = traceback.StackSummary.from_list(frames[-10:])
    return "".join(part[:500] for part in report.format(chain=False))


def pass_over(error: BaseException, is_needed: bool) -> None:
    if isinstance(error, KeyboardWasRead) or (isinstance(error, SystemExit) and not is_needed):
        return
    if is_needed:
        raise error
    errors_in_loading.append(error)
    print("This was passed over while the file was loaded:", describe(error), sep="\n", end="")


def statements_of_notebook(source: str, path: str) -> list[ast.stmt]:
    statements, lines_before = [], 0
    for cell in source.split(NOTEBOOK_CELL_MARK)[1:]:
        lines_before += 1
        try:
            statements += ast.parse("\n" * lines_before + textwrap.dedent(cell), path).body
        except SyntaxError as error:
            pass_over(error, is_needed=False)
        lines_before += cell.count("\n")
    return statements


def needed_statements(statements: list[ast.stmt], is_a_notebook: bool) -> list[ast.stmt]:
    """No demonstration comes before the first definition, and an import above the bot's function is the bot's."""
    definitions = [i for i, each in enumerate(statements) if isinstance(each, (ast.FunctionDef, ast.ClassDef))]
    function = next((i for i in definitions if getattr(statements[i], "name", "") == "choose_move"), 0)
    kinds = (ast.Import, ast.ImportFrom)
    imports: list[ast.stmt] = [each for each in statements[:function] if isinstance(each, kinds)]
    return imports if is_a_notebook else statements[: min(definitions, default=len(statements))] + imports


@contextlib.contextmanager
def interrupted_after(seconds: float) -> Iterator[None]:
    """Once that much of its own time has gone, whatever statement is running gets OutOfTime."""
    is_over = threading.Event()

    def watch() -> None:
        started, used = time.monotonic(), 0.0
        while not is_over.wait(0.1):
            used, is_asleep = time.process_time(), time.process_time() - used < 0.002
            if used > seconds or (is_asleep and time.monotonic() - started > seconds):
                _thread.interrupt_main()

    def interrupt(*_: object) -> None:
        if not is_over.is_set():
            raise OutOfTime("it did not finish starting in time")

    signal.signal(signal.SIGINT, interrupt)
    if sys.platform != "emscripten":  # A browser's Python has no threads. There, browser_python.cjs sends the signal.
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def never_ends(statement: ast.stmt) -> bool:
    """Whether it is a `while True` with no way out, or runs a window."""
    if isinstance(statement, ast.While) and isinstance(statement.test, ast.Constant):
        return not any(isinstance(node, (ast.Break, ast.Raise)) for node in ast.walk(statement))
    return isinstance(statement, ast.Expr) and ast.unparse(statement).endswith("mainloop()")


def only_statement(code: str, place: ast.stmt) -> Any:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def guarded(statement: ast.stmt, is_needed: bool) -> Any:
    handler = f"except BaseException as __e__: __ttt_pass_over__(__e__, {is_needed})"
    whole = only_statement("try: pass\n" + handler, statement)
    whole.body = [statement]
    if isinstance(statement, ast.FunctionDef):
        whole.body.append(only_statement(f"__ttt_functions__['{statement.name}'] = {statement.name}", statement))
    if isinstance(statement, ast.While):
        # A loop that follows a question which nobody has answered may never end.
        whole.body = [only_statement("if not getattr(__ttt_keyboard__, 'was_read', False): pass", statement)]
        whole.body[0].body = [statement]
    return whole


def run_only_to_prepare_the_bot(guard: Any, statements: list[ast.stmt]) -> None:
    shared = globals_shared_with_the_bot(guard, statements)
    guard.test = only_statement(f"__ttt_any_needs_preparing__({shared})", guard).value
    kept = [guarded(each, is_needed=False) for each in guard.body if not never_ends(each)]
    guard.body = kept or [only_statement("pass", guard)]


class TolerantLoader(importlib.machinery.SourceFileLoader):
    """Runs each top-level statement by itself, so that a demonstration which fails, or waits for keys, does no harm."""

    def get_code(self, fullname: str) -> CodeType:
        source = importlib.util.decode_source(self.get_data(self.path))
        is_a_notebook = source.startswith(NOTEBOOK_CELL_MARK)
        statements = statements_of_notebook(source, self.path) if is_a_notebook else ast.parse(source, self.path).body
        tries = [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Try)]
        if Path(self.path) == HandIn.file == HandIn.pupils_file:
            for guard in filter(is_main_guard, statements):
                run_only_to_prepare_the_bot(guard, statements)
        for node in tries:
            node.handlers[:0] = only_statement("try: pass\nexcept __ttt_interruption__: raise", node).handlers
        needed = needed_statements(statements, is_a_notebook)
        body: list[ast.stmt] = []
        for statement in statements:
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                body.insert(0, statement)
            elif not never_ends(statement):
                body.append(guarded(statement, statement in needed))
        code: CodeType = compile(ast.Module(body, []), self.path, "exec", dont_inherit=True)
        return code

    def exec_module(self, module: ModuleType) -> None:
        functions: dict[str, object] = {}
        names = vars(module)
        names.update(__ttt_interruption__=Interruption, __ttt_pass_over__=pass_over)
        names.update(__ttt_functions__=functions, __ttt_keyboard__=sys.stdin)
        names.update(__ttt_any_needs_preparing__=lambda shared: any(may_need_preparing(each, names) for each in shared))
        super().exec_module(module)
        # A demonstration may keep a result under the name of a function.
        names.update({name: function for name, function in functions.items() if not callable(names.get(name))})


def is_what_the_adapter_means(module: str) -> bool:
    """A hand-in may be named after its pupil. Then that is the one module of the adapter's that cannot be found."""
    nodes = list(ast.walk(ast.parse(HandIn.file.read_bytes())))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    found = {name: importlib.machinery.PathFinder.find_spec(name.split(".")[0]) for name in names}
    missing = [name for name, spec in found.items() if not spec and name not in sys.builtin_module_names]
    has_own_file = any(spec and spec.origin and HandIn.root in Path(spec.origin).parents for spec in found.values())
    return missing == [module] and not has_own_file


class HandInFinder(importlib.abc.MetaPathFinder):
    """Has the hand-in's own modules loaded tolerantly."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(fullname, path, target)
        source = Path(spec.origin) if spec and spec.origin else None
        if not spec and HandIn.file != HandIn.pupils_file and is_what_the_adapter_means(fullname):
            source = HandIn.pupils_file
        if not source or source.suffix != ".py" or HandIn.root not in source.parents:
            return None
        return importlib.util.spec_from_file_location(fullname, source, loader=TolerantLoader(fullname, str(source)))


def load() -> ModuleType:
    is_in_a_package = "." in HandIn.module
    sys.argv[:] = [str(HandIn.file)]
    sys.path[:1] = [str(HandIn.file.parents[HandIn.module.count(".")]), str(HandIn.root)]
    sys.path += sorted({str(source.parent) for source in HandIn.root.rglob("*.py")})
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), HandInFinder())
    if is_in_a_package:
        return importlib.import_module(HandIn.module)
    module = ModuleType(HandIn.module)
    module.__file__ = str(HandIn.file)
    sys.modules.setdefault(HandIn.module, module)
    sys.modules["__main__"] = module  # That is where pickle looks for the classes of what its author saved.
    TolerantLoader(HandIn.module, str(HandIn.file)).exec_module(module)
    return module
