"""Runs a pupil's program that lies in a folder, as their editor would.

Its first four arguments are those of ttt_answers.Player, and the rest are the program's. The name of a module has a dot
if its file is part of a package.
"""

import runpy
import sys
from pathlib import Path

root, file, module, _, *arguments = sys.argv[1:]
sys.argv[:] = [file, *arguments]
sys.path[:1] = [str(Path(file).parents[module.count(".")]), root]
sys.path.append(str(Path(file).parent))
if "." in module:
    runpy.run_module(module, run_name="__main__", alter_sys=True)
else:
    runpy.run_path(file, run_name="__main__")
