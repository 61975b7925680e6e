"""Which sandbox to use. Code runs unconfined only if "none" is asked for."""

from pathlib import Path

from tictac.sandbox import native
from tictac.sandbox.protocol import Sandbox, SandboxError, WorkerSpec

NO_NATIVE = "The native sandbox needs Linux with Landlock (5.13 or later), on x86-64 or ARM64."


def choose(wanted: str | None) -> str:
    """Returns "native", "wasm" or "none", with all that it needs fetched."""
    if wanted == "native" and not native.can_confine():
        raise SandboxError(f"{NO_NATIVE} Use --sandbox wasm.")
    kind = wanted or ("native" if native.can_confine() else "wasm")
    if kind == "wasm":
        from tictac.sandbox import downloads

        try:
            downloads.deno(), downloads.pyodide()
        except downloads.DownloadError as error:
            raise SandboxError(f"{error} No code was run, since it could not be confined.") from error
    return kind


def open_sandbox(kind: str, scratch: Path, worker: WorkerSpec) -> Sandbox:
    if kind == "wasm":
        from tictac.sandbox.wasm import WasmSandbox

        return WasmSandbox(scratch, worker)
    return native.NativeSandbox(scratch, worker, is_confined=kind != "none")
