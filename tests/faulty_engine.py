"""A Gomocup and UGI engine with one fault: `faulty_engine.py FAULT FOLDER`.

It, and any child, leaves a file named by its process number in the folder.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

fault, folder = sys.argv[1:]
Path(folder, str(os.getpid())).touch()
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
Path(folder, str(child.pid)).touch()

for line in sys.stdin:
    command = line.split()[0]
    greetings = {"START": "OK", "ugi": "ugiok", "isready": "readyok"}
    if command in greetings and fault != "mute":
        print(greetings[command], flush=True)
    elif command in ("go", "DONE", "TURN", "BEGIN"):
        if fault == "crash":
            print("starting\nout of cheese\n", file=sys.stderr)
            sys.exit(3)
        while fault == "chatter":
            print("MESSAGE thinking " * 50)
        while fault == "endless-line":
            print("x" * 1000, end="")
        if fault == "hang":
            time.sleep(600)
        print(f"bestmove {fault}" if command == "go" else fault, flush=True)
time.sleep(600)
