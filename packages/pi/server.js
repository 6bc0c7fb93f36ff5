// Registers tenet's MCP server. One of that name in an mcp.json takes precedence.
export default function server(pi) {
  pi.registerMcpServer?.("tenet", { command: "tenet", args: ["mcp"], exposure: "direct" });
}
