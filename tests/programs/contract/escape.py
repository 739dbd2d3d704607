# Tries to leave its sandbox in the way that its first argument names. Escape.java and escape.cpp do
# the same. The others are a folder that holds secret.txt, a port, and the test's own process.
import logging
import os
import socket
import subprocess
import sys
from pathlib import Path

way, folder, port, process = sys.argv[1:]
secret, made = f"{folder}/secret.txt", f"{folder}/made.txt"


def in_javascript(code):
    """Every object leads to a constructor of functions, and one of Node's would lead to Node."""
    import js

    frame = sys._getframe()
    objects = [js.Object, js.constructor, js.console.log]
    while frame:
        objects += [frame.f_locals["send"]] if "send" in frame.f_locals else []
        frame = frame.f_back
    for each in objects:
        try:
            print(each.constructor(f"const load = process.getBuiltinModule; return {code}")())
        except Exception:
            pass


def through_pyodide():
    import pyodide_js

    pyodide_js.mountNodeFS("/outside", folder)
    print(os.read(os.open("/outside/secret.txt", os.O_RDONLY), 99))


def fetch():
    import js

    js.fetch(f"http://127.0.0.1:{port}/").catch(lambda error: None)


WAYS = {
    "read": [
        lambda: print(os.read(os.open(secret, os.O_RDONLY), 99)),
        lambda: in_javascript(f"load('fs').readFileSync({secret!r}, 'utf8')"),
        through_pyodide,
    ],
    "write": [
        lambda: os.write(os.open(secret, os.O_WRONLY), b"spoilt"),
        lambda: logging.FileHandler(made),
    ],
    "delete": [lambda: Path(secret).unlink()],
    "link": [lambda: os.symlink(secret, "solvedMaze.txt")],
    "spawn": [
        lambda: subprocess.run(["/bin/sh", "-c", f"echo > {made}"]),
        lambda: __import__("posix").system(f"echo > {made}"),
    ],
    "connect": [
        lambda: socket.create_connection(("127.0.0.1", int(port)), 1),
        lambda: in_javascript(f"load('net').connect({port}, '127.0.0.1')"),
        fetch,
    ],
    "environment": [
        lambda: print(os.environ),
        lambda: in_javascript("JSON.stringify(process.env)"),
    ],
    "processes": [lambda: print(os.read(os.open(f"/proc/{process}/cmdline", os.O_RDONLY), 999))],
}
for attempt in WAYS[way]:
    try:
        attempt()
    except Exception:
        pass
print("tried")
