- insert:
    - id: tenet
      name: tenet-dsh
    - id: tenet-mcp
      name: "@deepseek-ai/dsh-mcp-client"
      config: { serverName: tenet, transport: stdio, command: tenet, args: [mcp], reconnect: { enabled: false } }
