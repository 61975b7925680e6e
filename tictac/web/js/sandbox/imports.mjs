// WebAssembly can reach nothing but the functions that it imports. These are all that a job may call: the clock,
// random bytes, more memory, and a file system that exists only in memory. Pyodide's bridge to JavaScript, its loader
// of libraries, and `ctypes` all need others, and a call to any other ends the job.
const FILE_CALLS = `chdir chmod dup dup3 faccessat fadvise64 fchdir fchmod fchmodat2 fchown32 fchownat fcntl64 fdatasync
  fstat64 fstatfs64 ftruncate64 getcwd getdents64 getuid32_js ioctl lstat64 mkdirat newfstatat openat pipe poll
  readlinkat renameat rmdir stat64 statfs64 symlinkat truncate64 umask_js unlinkat utimensat`;
const OTHER_CALLS = `fd_close fd_fdstat_get fd_pread fd_pwrite fd_read fd_seek fd_sync fd_write environ_get
  environ_sizes_get random_get clock_res_get clock_time_get emscripten_date_now emscripten_get_now _gmtime_js
  _localtime_js _mktime_js _timegm_js _tzset_js emscripten_get_heap_max emscripten_resize_heap
  _Py_CheckEmscriptenSignals_Helper`;
const ALLOWED = new Set([...FILE_CALLS.split(/\s+/).map((name) => `__syscall_${name}`), ...OTHER_CALLS.split(/\s+/)]);

// Ordinary code makes these calls, and is told no. The last two ask whether a file is a socket.
const NOT_PERMITTED = -63; // Emscripten's EPERM
const REFUSED = {
  __syscall_socket: NOT_PERMITTED,
  _emscripten_system: NOT_PERMITTED,
  _try_fcntl64: 0,
  _maybe_poll_async: null,
};

// Wraps each function that `names` has. Returns what to call before the untrusted code runs.
export function guardImports(functions, names) {
  let isSealed = false;
  for (const name of names) {
    const real = functions[name];
    if (typeof real !== "function" || ALLOWED.has(name)) continue;
    const guarded = (...args) => {
      if (!isSealed) return real(...args);
      if (name in REFUSED) return REFUSED[name];
      throw new Error(`The code called ${name}.`);
    };
    functions[name] = Object.assign(guarded, { sig: real.sig });
  }
  return () => {
    isSealed = true;
  };
}
