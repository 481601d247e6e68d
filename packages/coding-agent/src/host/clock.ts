/** The time since the process started. `performance.now()` says the same, but its first use loads nine modules. */
export const uptimeMs = (): number => process.uptime() * 1000;
