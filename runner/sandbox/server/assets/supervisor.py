"""Writes the stdin of one running program, reads its output, and kills it if it exceeds a limit."""
from __future__ import annotations

import os
import select
import time

import channel
from backend import Backend, kill_process
from resource_monitor import MEGABYTE, ResourceMonitor

# How long child processes may sleep with the output open after the main process has exited.
GRACE_PERIOD_SECONDS = 0.3
# After this wall time a run is reported as slow, and the grader may start another server for other programs.
SLOW_RUN_SECONDS = 0.2
# The server's stdin. During a run it becomes readable only when the grader closes it.
REQUEST_FD = 0
# Output is left in its pipe for this long, so that a program that flushes each line does not wake the server each time.
READ_DELAY_SECONDS = 0.004
# After a read of this size the next is not delayed, because the pipe could fill up.
BULK_READ_BYTES = 32768


class Supervisor:
    def __init__(
        self,
        pid: int,
        backend: Backend,
        monitor: ResourceMonitor,
        stdin_fd: int,
        output_fds: list[int],
        sigchld_fd: int,
    ) -> None:
        self.wait_status: int | None = None
        self.output_by_fd = {fd: bytearray() for fd in output_fds}
        self._pid, self._backend, self._monitor = pid, backend, monitor
        self._stdin_fd, self._sigchld_fd = stdin_fd, sigchld_fd
        self._write_fds, self._read_fds = [stdin_fd], list(output_fds)
        self._idle_seconds_at_exit = 0.0
        self._delays_reads = True

    def run_until_exit(self, stdin_data: bytes) -> None:
        """Returns when the program has finished or exceeded a limit, and all its processes are reaped."""
        self._pending_input = memoryview(stdin_data)
        # The program can reopen its pipes from the other end, so a pipe that select() reported may still block.
        for fd in self._write_fds + self._read_fds:
            os.set_blocking(fd, False)
        try:
            self._write_input()
            while not self._monitor.list_exceeded_limits() and not self._is_finished():
                self._poll_events()
            if self.wait_status:
                # Counts the children of a program that failed at the process limit between two samples.
                self._monitor.sample_usage()
        finally:
            self._kill_process_tree()
            for fd in self._write_fds + list(self.output_by_fd):
                os.close(fd)

    def _is_finished(self) -> bool:
        is_grace_period_over = self._monitor.idle_seconds - self._idle_seconds_at_exit > GRACE_PERIOD_SECONDS
        return self.wait_status is not None and (is_grace_period_over or not self._read_fds)

    def _poll_events(self) -> None:
        timeout = self._monitor.last_sample_time + self._backend.sample_interval_seconds - time.monotonic()
        control_fds = [REQUEST_FD, self._sigchld_fd]
        if self._delays_reads and self.wait_status is None:
            select.select(control_fds, self._write_fds, [], READ_DELAY_SECONDS)
        self._delays_reads = True
        watched_fds = control_fds + self._read_fds
        readable_fds, writable_fds, _ = select.select(watched_fds, self._write_fds, [], max(timeout, 0))
        if writable_fds:
            self._write_input()
        for fd in readable_fds:
            if fd == REQUEST_FD:
                raise EOFError
            if fd == self._sigchld_fd:
                os.read(fd, 4096)
                self._reap_children()
            else:
                self._read_output(fd)
        if timeout <= 0:
            self._monitor.sample_usage()
            is_slow = self._monitor.peak_usage["wallSeconds"] > SLOW_RUN_SECONDS
            channel.send_frame({"kind": "slow" if is_slow else "heartbeat"})

    def _write_input(self) -> None:
        try:
            self._pending_input = self._pending_input[os.write(self._stdin_fd, self._pending_input) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._pending_input = memoryview(b"")
        if not self._pending_input:
            os.close(self._write_fds.pop())

    def _read_output(self, fd: int) -> None:
        try:
            data = os.read(fd, 65536)
        except BlockingIOError:
            return
        if not data:
            self._read_fds.remove(fd)
        if len(data) >= BULK_READ_BYTES:
            self._delays_reads = False
        self.output_by_fd[fd] += data
        self._monitor.record_usage("outputMb", sum(map(len, self.output_by_fd.values())) / MEGABYTE)

    def _kill_process_tree(self) -> None:
        while True:
            # macOS has no subreaper, so orphans can be reached only through the process group.
            kill_process(-self._pid)
            if not self._reap_children():
                return
            self._backend.kill_all_processes()
            time.sleep(0.001)

    def _reap_children(self) -> bool:
        """Returns whether any child is still running. The server is a subreaper, so this includes orphans."""
        while True:
            try:
                pid, wait_status, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if pid == 0:
                return True
            self._monitor.record_reaped_process(usage)
            if pid == self._pid:
                self.wait_status, self._idle_seconds_at_exit = wait_status, self._monitor.idle_seconds
