"""Skips interpreter shutdown if it has no observable effect. Shutdown writes to every object, so a fork copies them."""
from __future__ import annotations

import _signal
import _thread
import gc
import os
import sys
from _weakref import ref

import denials
from kernel import libc

_flush_c_streams = libc.fflush
# Weak references, because a full shutdown does its last flush by freeing these streams.
_stdout, _stderr = ref(sys.stdout), ref(sys.stderr)


def _count_exit_hooks() -> int:
    return sys.modules["atexit"]._ncallbacks() if "atexit" in sys.modules else 0


_initial_hook_count = _count_exit_hooks()


def exit_or_return(result: int) -> int:
    """Exits at once if possible, or returns the exit status for a full shutdown. `result` is 0, or -1 on error."""
    if result and getattr(sys, "last_type", None) is KeyboardInterrupt:
        # After an uncaught KeyboardInterrupt, Python shuts down and then terminates by SIGINT.
        getattr(libc, "__cxa_atexit")(getattr(libc, "raise"), _signal.SIGINT, None)
        return 1
    try:
        if result:
            denials.record_uncaught_exception()
        if _can_skip_shutdown():
            sys.stderr.flush()
            sys.stdout.flush()
            _flush_c_streams(None)
            os._exit(-result)
    except Exception:
        pass  # For example a closed stream. The full shutdown handles it.
    return -result


def _can_skip_shutdown() -> bool:
    if _thread._count() or _count_exit_hooks() != _initial_hook_count or "gc" in sys.modules:
        return False
    if sys.stdout is not _stdout() or sys.stderr is not _stderr():
        return False
    # The server's objects are frozen, so these belong to the script. Files and generators also have __del__.
    for instance in gc.get_objects():
        instance_type = type(instance)
        has_destructor = hasattr(instance if issubclass(instance_type, type) else instance_type, "__del__")
        if has_destructor or (issubclass(instance_type, ref) and _has_observable_callback(instance)):
            return False
    return True


def _has_observable_callback(reference: ref) -> bool:
    """The C function `_destroy` only updates the cache that isinstance() keeps for an abstract base class."""
    callback = reference.__callback__
    return callback is not None and not (type(callback) is type(len) and callback.__name__ == "_destroy")
