"""Running untrusted code in another process. It knows no course and no referee: the caller names a worker.

protocol.py       A job, a worker, a reply and a sandbox: the place to start reading.
choosing.py       `--sandbox`, and its default.
job.py            One job, as it runs inside any sandbox.

native.py         The sandbox made of the system's own processes.
fork_server.py    The clean process that forks one for each job.
limits.py         That process's limits on memory and time.
landlock.py       Which files it can reach, on Linux.
seccomp.py        Which system calls it can make, on Linux.
libc.py           The calls to Linux that those two need.
shell.py          The same confinement, for `tictac referee --command`.

wasm.py           The sandbox made of Pyodide under Deno. Its scripts are in web/js/sandbox.
wasm_guest.py     What Pyodide runs.
wasm_image.py     The files that it sees, and its memory once Python has started.
downloads.py      Fetching Deno and Pyodide, once.
"""
