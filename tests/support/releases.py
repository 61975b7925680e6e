"""Running an earlier release."""

import os
import subprocess
import sys


def python(tree, folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-P", *arguments], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, done.stdout.decode() + done.stderr.decode()
    return done.stdout
