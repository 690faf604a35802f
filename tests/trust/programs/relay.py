"""Stands before `misplay engine`, and speaks the protocol's `cover` itself, as one in another language would.

The covered file has 50 lines, of which it runs the first 40. Each pair of plays in a row is a branch.

unlisted  it never gives its `lines`
dear      it says that a report costs much, and notes each in the file `reports`
garbled   what it ran is no list of lines
"""

import json
import os
import subprocess
import sys
import zlib

command = [os.environ.get("MISPLAY", "misplay"), "engine"]
engine = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
file, ran, last = None, [], ""
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "cover":
        reply = {"ran": {file: "all" if "garbled" in sys.argv else ran, "/not/covered.c": [1]}}
        reply |= {} if "unlisted" in sys.argv else {"lines": {file: list(range(1, 51))}}
        ran = []
        if "dear" in sys.argv:
            with open("reports", "a") as reports:
                reports.write(".")
    else:
        engine.stdin.write(line)
        reply = json.loads(engine.stdout.readline())
    if request["op"] == "hello":
        file = request.get("cover", [None])[0]
        reply |= {"cases": False, "can": ["cover"], "cover_cost": 1000 * ("dear" in sys.argv)}
    elif request["op"] == "start":
        last = ""
    elif request["op"] == "play" and "refused" not in reply:
        pair, last = zlib.crc32((last + request["play"]).encode()), request["play"]
        ran.append([1 + pair % 40, pair % 101])
    print(json.dumps(reply), flush=True)
