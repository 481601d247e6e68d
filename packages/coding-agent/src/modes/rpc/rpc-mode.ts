import type { AgentSession } from "../../core/agent-session.ts";
import { UserError } from "../../errors.ts";
import type { Interrupt } from "../interrupt.ts";
import type { Stdout } from "../stdio.ts";

export async function runRpcMode(
  _session: AgentSession,
  _io: { stdout: Stdout; interrupt: Interrupt },
): Promise<number> {
  throw new UserError("RPC mode is not built yet. Use --mode json.");
}
