export { Tenet } from "./tenet.js";

// Registers tenet's MCP server, unless the settings have one of that name.
export const TenetServer = async () => ({
  config: async (config) => {
    config.mcp = { tenet: { type: "local", command: ["tenet", "mcp"] }, ...config.mcp };
  },
});
