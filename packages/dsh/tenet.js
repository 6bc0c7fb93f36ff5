// Passes DeepSeek Harness's events to `tenet hook dsh`, and its answers to the model.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";

// ask resolves to tenet's text for an event, or to nothing. It never rejects:
// the agent must work the same where tenet is missing, slow or broken.
function ask(event) {
  return new Promise((resolve) => {
    const options = { timeout: 10_000, windowsHide: true };
    const child = execFile("tenet", ["hook", "dsh"], options, (_error, stdout) => resolve(stdout));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then((stdout) => JSON.parse(stdout).text)
    .catch(() => undefined);
}

async function messageFor(event, agent, details) {
  const header = agent?.session.header;
  const text = await ask({ event, session: header?.id, cwd: header?.cwd, ...details });
  if (!text) return undefined;
  return { id: randomUUID(), role: "user", content: [{ type: "text", text }], source: { kind: "plugin", plugin: name } };
}

export const name = "tenet";

export function apply(ctx) {
  ctx.on("agent/session-start", async ({ agent, source }) => {
    const message = await messageFor("agent/session-start", agent, { source });
    if (message) agent.inject(message);
  });
  ctx.on("tools/post-execute", async (exec, result, next) => {
    const decision = await next();
    const call = { tool: exec.name, input: exec.arguments, failed: result.isError };
    const message = await messageFor("tools/post-execute", exec.agent, call);
    return message ? { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), message] } : decision;
  });
  ctx.on("agent/turn-stopping", async ({ agent }) => {
    const message = await messageFor("agent/turn-stopping", agent);
    if (message) agent.steer(message);
  });
}
