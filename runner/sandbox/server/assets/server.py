"""Fork server. Runs one submission's programs sequentially, each in a new fork, until the grader closes stdin."""
from __future__ import annotations

import _signal
import gc
import os
import resource
import sys

import capacity
import channel
import denials
from backend import Backend
from interpreter import Interpreter
from kernel import PR_SET_CHILD_SUBREAPER, PR_SET_DUMPABLE, prctl
from resource_monitor import MAX_OPEN_FILES, ResourceMonitor, compute_rlimits
from supervisor import Supervisor

_STANDARD_LIBRARY_FILE = str(sys.modules["encodings"].__file__)


def main(startup_modules: dict, bytecode: bytes) -> None:
    gc.disable()
    os.umask(0o022)
    setup, _ = channel.receive_frame()
    backend = sys.modules[setup["backendModule"]].BACKEND(setup)
    try:
        server = Server(backend, Interpreter(startup_modules))
        channel.send_frame({"kind": "ready"}, bytecode, os.fsencode(backend.root_directory))
        script_exit = server.serve_requests()
    except (EOFError, BrokenPipeError, ConnectionResetError):
        backend.close()
        os._exit(0)
    except BaseException:
        backend.close()
        raise
    raise script_exit


class Server:
    def __init__(self, backend: Backend, interpreter: Interpreter) -> None:
        self._backend, self._interpreter = backend, interpreter
        self._files: dict[str, bytes] = {}
        os.environ.update(HOME=backend.working_directory, TMPDIR=backend.temporary_directory)
        self._default_environment = dict(os.environ)
        self._environment: dict[str, str] = {}
        # Prevents programs from opening the server's memory and pipes through /proc.
        prctl(PR_SET_DUMPABLE, 0)
        prctl(PR_SET_CHILD_SUBREAPER, 1)
        self._sigchld_fd, wakeup_fd = os.pipe()
        os.set_blocking(wakeup_fd, False)
        _signal.set_wakeup_fd(wakeup_fd, warn_on_full_buffer=False)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        _signal.signal(_signal.SIGINT, _signal.SIG_IGN)

    def serve_requests(self) -> SystemExit:
        """Returns only in a fork. Raising the returned exception runs the script."""
        while True:
            request, (stdin_data, *file_contents) = channel.receive_frame()
            for path in request["removedFiles"]:
                del self._files[path]
            self._files.update(zip(request["files"], file_contents))
            script_exit = self._handle_request(request, stdin_data)
            if script_exit:
                return script_exit
            self._backend.remove_files()

    def _handle_request(self, request: dict, stdin_data: bytes) -> SystemExit | None:
        self._interpreter.preload_modules(request["imports"], self._files)
        self._set_environment(request["environment"])
        self._backend.write_files(self._files)
        rlimits = compute_rlimits(request["limits"], self._backend)
        monitor = ResourceMonitor(request["limits"], self._backend)
        (stdin, stdin_writer), (stdout_reader, stdout), (stderr_reader, stderr) = os.pipe(), os.pipe(), os.pipe()
        spawn_error_reader, spawn_error_writer = os.pipe()
        gc.freeze()
        pid = os.fork()
        if pid == 0:
            try:
                return self._start_program(request, [stdin, stdout, stderr], rlimits)
            except BaseException as error:
                os.write(spawn_error_writer, str(error).encode(errors="replace"))
                os._exit(1)
        for fd in (stdin, stdout, stderr, spawn_error_writer):
            os.close(fd)
        output_fds = [stdout_reader, stderr_reader]
        supervisor = Supervisor(pid, self._backend, monitor, stdin_writer, output_fds, self._sigchld_fd)
        supervisor.run_until_exit(stdin_data)
        monitor.sample_disk_usage()
        denied_limit = denials.take_denied_limit(pid, request["limits"])
        header: dict = {
            "kind": "exited",
            "waitStatus": supervisor.wait_status,
            "exceededLimits": " ".join(monitor.list_exceeded_limits()),
            "usedMilliseconds": int(1000 * max(monitor.peak_usage["cpuSeconds"], monitor.peak_usage["wallSeconds"])),
            "deniedLimit": denied_limit if supervisor.wait_status else "",
        }
        channel.send_frame(header, *supervisor.output_by_fd.values(), os.read(spawn_error_reader, 4096))
        os.close(spawn_error_reader)
        return None

    def _set_environment(self, environment: dict[str, str]) -> None:
        """Called before the fork, where every write would copy a page. The server itself executes no program."""
        if environment != self._environment:
            os.environ.clear()
            os.environ.update({**self._default_environment, **environment})
            self._environment = environment

    def _start_program(self, request: dict, stdio: list[int], rlimits: list[tuple[int, int]]) -> SystemExit:
        """Called in the fork. Returns only for a Python script; a command or a probe replaces or ends the process."""
        os.setsid()
        self._backend.apply_isolation(stdio)
        os.chdir(self._backend.working_directory)
        # An unreadable standard library must be a spawn error, not an ImportError of the student's script.
        os.close(os.open(_STANDARD_LIBRARY_FILE, os.O_RDONLY))
        prctl(PR_SET_DUMPABLE, 1)
        _signal.set_wakeup_fd(-1)
        _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        for target_fd, pipe in enumerate(stdio):
            os.dup2(pipe, target_fd)
        for kind, value in rlimits:
            resource.setrlimit(kind, (value, value))
        if "probe" in request:
            capacity.run_probe(request["probe"], request["limits"])
        if request["executable"]:
            # Python ignores these signals, and exec would keep them ignored.
            for signal_number in (_signal.SIGPIPE, _signal.SIGXFSZ):
                _signal.signal(signal_number, _signal.SIG_DFL)
            os.execv(request["executable"], request["argv"])
        os.closerange(3, MAX_OPEN_FILES)
        gc.enable()
        return self._interpreter.create_script_exit(request["argv"])
