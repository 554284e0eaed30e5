"""Passed to `python3 -c`. Loads the server's modules from stdin, because the grader's directory is hidden."""
import sys

if sys.version_info < (3, 8):
    sys.exit("Python 3.8 or later is required, but %s is %s" % (sys.executable, sys.version.split()[0]))
del sys.path[0]
startup_modules = dict(sys.modules)
if sys.version_info >= (3, 13):
    startup_modules.pop("linecache", None)  # Only -c loads it.
import marshal
import os


def read_stdin(size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(0, size - len(data)) or sys.exit()
    return data


# One frame, as in channel.py. It is read without a buffer, which would consume a part of the next frame.
sizes = b""
while not sizes.endswith(b"\n"):
    sizes += read_stdin(1)
header, *caches = [read_stdin(int(size)) for size in sizes.split()]
magic_number = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER
caches = [cache[len(magic_number) :] for cache in caches if cache.startswith(magic_number)]
code_by_source = marshal.loads(caches[0]) if caches else {}
cached_count = len(code_by_source)
for name, source in eval(header):
    if source not in code_by_source:
        code_by_source[source] = compile(source, name + ".py", "exec")
    sys.modules[name] = type(sys)(name)
    exec(code_by_source[source], vars(sys.modules[name]))
new_cache = magic_number + marshal.dumps(code_by_source) if len(code_by_source) > cached_count else b""
del header, caches, code_by_source
sys.modules["server"].main(startup_modules, new_cache)
