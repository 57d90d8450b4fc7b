"""Tasks for a pool, in a module that its workers can import."""

import ctypes
import os
import time
from multiprocessing.connection import Connection

held = []


def pid(_):
    return os.getpid()


def dawdle(_):
    time.sleep(0.1)


def grow(size):
    held.append(b"x" * size)
    return os.getpid()


def square_or_die(n):
    return os._exit(1) if n == 3 else n * n


def square_or_send_half(n):
    def send_half(pipe, data):
        os.write(pipe.fileno(), data[: len(data) // 2])
        os._exit(1)

    if n == 1:
        Connection._send = send_half
    return n * n


def hold_the_interpreter(_):
    ctypes.PyDLL(None).write(1, b"\n", 1)
    ctypes.PyDLL(None).sleep(600)
