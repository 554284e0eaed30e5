"""Makes a fork of the server behave like `python3 FILE`, which is much faster than starting a new interpreter."""
from __future__ import annotations

import ctypes
import os
import resource
import sys
from _functools import partial
from itertools import starmap

from kernel import libc
from quick_exit import exit_or_return

_open_file = libc.fopen
_open_file.restype = ctypes.c_void_p
# The C function behind `python3 FILE`: it detects the encoding, sets __file__ and prints the traceback.
_run_file = ctypes.pythonapi.PyRun_SimpleFileExFlags
_run_file.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int, ctypes.c_void_p]
# Before 3.12, C calls count toward the recursion limit. Since 3.9, Py_LeaveRecursiveCall can subtract them.
_CALLS_BELOW_SCRIPT = 2 if (3, 9) <= sys.version_info < (3, 12) else 0


class Interpreter:
    def __init__(self, startup_modules: dict) -> None:
        self._startup_modules = startup_modules
        self._modules_by_imports: dict[tuple[str, ...], dict] = {(): startup_modules}
        self._active_imports: tuple[str, ...] | None = None

    def preload_modules(self, imports: list[str], files: dict[str, bytes]) -> None:
        """Sets sys.modules to the startup modules plus `imports`. Omits `imports` if `files` shadow any module."""
        key = tuple(imports)
        if key == self._active_imports:
            return
        if key not in self._modules_by_imports:
            _set_modules(self._startup_modules)
            for name in imports:
                __import__(name)
            local_names = {part.partition(".")[0] for path in files for part in path.split("/")}
            is_shadowed = not local_names.isdisjoint(sys.modules.keys() - self._startup_modules.keys())
            self._modules_by_imports[key] = self._startup_modules if is_shadowed else dict(sys.modules)
        _set_modules(self._modules_by_imports[key])
        self._active_imports = key
        # os.wait4 would otherwise import it again after each run. The fork removes it.
        sys.modules["resource"] = resource

    def create_script_exit(self, argv: list[str]) -> SystemExit:
        """Returns an exception that runs the script `argv[1]` when the fork raises it.

        Python reads its `code` property after the server's stack has unwound, and the getter runs the script.
        """
        script = argv[1]
        path = os.path.join(os.getcwd(), script)
        sys.argv[:] = argv[1:]
        if hasattr(sys, "orig_argv"):
            sys.orig_argv[:] = argv
        sys.path.insert(0, os.path.dirname(os.path.normpath(path)))
        del sys.modules["resource"]
        _replace_main_module()
        name = os.fsencode(path if sys.version_info >= (3, 9) else script)
        for _ in range(_CALLS_BELOW_SCRIPT):
            ctypes.pythonapi.Py_LeaveRecursiveCall()
        # No Python function calls the script, so the script's frame is the only one on the stack.
        status = map(exit_or_return, starmap(_run_file, [(_open_file(name, b"rb"), name, 1, None)]))
        return type("ScriptExit", (SystemExit,), {"code": property(partial(next, status))})()


def _replace_main_module() -> None:
    """Creates a new __main__. The old one is frozen by gc.freeze(), so its globals would never be finalized."""
    boot, main = vars(sys.modules["__main__"]), type(sys)("__main__")
    vars(main).update({name: boot[name] for name in ("__loader__", "__annotations__", "__builtins__") if name in boot})
    sys.modules["__main__"] = main


def _set_modules(modules: dict) -> None:
    for name in sys.modules.keys() - modules.keys():
        del sys.modules[name]
    sys.modules.update(modules)
