version: "2"

run:
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, revive, unconvert, unparam]

  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]

    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: error-strings
        - name: receiver-naming

    # A package imports only from the rows below its own, or from its left:
    #
    #   doors   hook mcpserver web cli
    #   jobs    mention verify recall wire record mine adopt survey review doctor
    #   handle  project
    #   models  manifest cache usage claim memory history host codeowners layout index route graph rank
    #   ground  finding safefile config git tree syntax screen github
    #
    # Each rule names what it protects, then lists the packages that may not import it.
    depguard:
      rules:
        public-api:
          files: ["**/internal/**"]
          deny:
            - pkg: github.com/tenet/tenet$
              desc: the public API wraps the internal packages, never the reverse

        doors:
          files:
            - "**/internal/{mention,verify,recall,wire,record,mine,adopt,survey,review,doctor}/**"
            - "**/internal/project/**"
            - "**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout,index,route,graph,rank}/**"
            - "**/internal/{finding,safefile,config,git,tree,syntax,screen,github}/**"
          deny:
            - pkg: github.com/tenet/tenet/internal/hook
              desc: &doors a door only translates; move what is shared into a job
            - {pkg: github.com/tenet/tenet/internal/mcpserver, desc: *doors}
            - {pkg: github.com/tenet/tenet/internal/web, desc: *doors}
            - {pkg: github.com/tenet/tenet/internal/cli, desc: *doors}

        jobs:
          files:
            - "**/internal/project/**"
            - "**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout,index,route,graph,rank}/**"
            - "**/internal/{finding,safefile,config,git,tree,syntax,screen,github}/**"
          deny:
            - pkg: github.com/tenet/tenet/internal/verify
              desc: &jobs a job combines the layers below it, which must stay usable without it
            - {pkg: github.com/tenet/tenet/internal/mention, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/recall, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/record, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/mine, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/adopt, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/wire, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/survey, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/review, desc: *jobs}
            - {pkg: github.com/tenet/tenet/internal/doctor, desc: *jobs}

        handle:
          files:
            - "**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout,index,route,graph,rank}/**"
            - "**/internal/{finding,safefile,config,git,tree,syntax,screen,github}/**"
          deny:
            - pkg: github.com/tenet/tenet/internal/project
              desc: take the values that you need as arguments; only jobs and doors open a project

        models:
          files:
            - "**/internal/{finding,safefile,config,git,tree,syntax,screen,github}/**"
          deny:
            - pkg: github.com/tenet/tenet/internal/cache
              desc: &models the ground reads and writes files, git and code, and knows nothing of notes
            - {pkg: github.com/tenet/tenet/internal/manifest, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/usage, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/claim, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/memory, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/history, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/host, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/codeowners, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/layout, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/index, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/route, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/graph, desc: *models}
            - {pkg: github.com/tenet/tenet/internal/rank, desc: *models}

        left-of-mcpserver:
          files: ["**/internal/hook/**"]
          deny:
            - pkg: github.com/tenet/tenet/internal/mcpserver
              desc: &left within a layer imports go leftwards, so that no cycle can form
        left-of-web:
          files: ["**/internal/{hook,mcpserver}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/web, desc: *left}]
        left-of-cli:
          files: ["**/internal/{hook,mcpserver,web}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/cli, desc: *left}]

        left-of-verify:
          files: ["**/internal/mention/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/verify, desc: *left}]
        left-of-recall:
          files: ["**/internal/{mention,verify}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/recall, desc: *left}]
        left-of-wire:
          files: ["**/internal/{mention,verify,recall}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/wire, desc: *left}]
        left-of-record:
          files: ["**/internal/{mention,verify,recall,wire}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/record, desc: *left}]
        left-of-mine:
          files: ["**/internal/{mention,verify,recall,wire,record}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/mine, desc: *left}]
        left-of-adopt:
          files: ["**/internal/{mention,verify,recall,wire,record,mine}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/adopt, desc: *left}]
        left-of-survey:
          files: ["**/internal/{mention,verify,recall,wire,record,mine,adopt}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/survey, desc: *left}]
        left-of-review:
          files: ["**/internal/{mention,verify,recall,wire,record,mine,adopt,survey}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/review, desc: *left}]
        left-of-doctor:
          files: ["**/internal/{mention,verify,recall,wire,record,mine,adopt,survey,review}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/doctor, desc: *left}]

        left-of-cache:
          files: ["**/internal/manifest/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/cache, desc: *left}]
        left-of-usage:
          files: ["**/internal/{manifest,cache}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/usage, desc: *left}]
        left-of-claim:
          files: ["**/internal/{manifest,cache,usage}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/claim, desc: *left}]
        left-of-memory:
          files: ["**/internal/{manifest,cache,usage,claim}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/memory, desc: *left}]
        left-of-history:
          files: ["**/internal/{manifest,cache,usage,claim,memory}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/history, desc: *left}]
        left-of-host:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/host, desc: *left}]
        left-of-codeowners:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history,host}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/codeowners, desc: *left}]
        left-of-layout:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/layout, desc: *left}]
        left-of-index:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/index, desc: *left}]
        left-of-route:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout,index}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/route, desc: *left}]
        left-of-graph:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout,index,route}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/graph, desc: *left}]
        left-of-rank:
          files: ["**/internal/{manifest,cache,usage,claim,memory,history,host,codeowners,layout,index,route,graph}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/rank, desc: *left}]

        left-of-safefile:
          files: ["**/internal/finding/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/safefile, desc: *left}]
        left-of-config:
          files: ["**/internal/{finding,safefile}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/config, desc: *left}]
        left-of-git:
          files: ["**/internal/{finding,safefile,config}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/git, desc: *left}]
        left-of-tree:
          files: ["**/internal/{finding,safefile,config,git}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/tree, desc: *left}]
        left-of-syntax:
          files: ["**/internal/{finding,safefile,config,git,tree}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/syntax, desc: *left}]
        left-of-screen:
          files: ["**/internal/{finding,safefile,config,git,tree,syntax}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/screen, desc: *left}]
        left-of-github:
          files: ["**/internal/{finding,safefile,config,git,tree,syntax,screen}/**"]
          deny: [{pkg: github.com/tenet/tenet/internal/github, desc: *left}]

  exclusions:
    rules:
      # A test may build its fixtures with any package.
      - linters: [depguard]
        path: _test\.go$
      # safefile, the only package that writes, checks Close itself.
      - linters: [errcheck]
        text: Close` is not checked
