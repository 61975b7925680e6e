// The places in the array that a job's worker shares with the host.
export const [OUTPUT_LENGTH, TIMER_STARTS, HEARTBEAT] = [0, 1, 2];
