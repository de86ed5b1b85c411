version: 2
tools:
  npm:
    source: npm 11.19
    inherit: true
    glues: false
    options:
      --global|-g: 0
      --save|-S: { arity: 0, usual: true }
      --no-save: 0
      --save-dev|-D: 0
      --save-prod|-P: 0
      --save-optional|-O: 0
      --save-peer: 0
      --save-exact|-E: 0
      --omit: { type: text, unordered: true }
      --include: { type: text, unordered: true }
      --production: 0
      --legacy-peer-deps: 0
      --ignore-scripts: 0
      --package-lock-only: 0
      --no-package-lock: 0
      --no-audit: 0
      --no-fund: 0
      --force|-f: 0
      --yes|-y: 0
      --dry-run: 0
      --if-present: 0
      --workspace|-w: text
      --workspaces: 0
      --prefix|-C: path
      --registry: url
      --loglevel: text
      --silent|-s: { means: --loglevel silent }
      --quiet|-q: { means: --loglevel warn }
      --verbose: { means: --loglevel verbose }
      --json: 0
      --long|-l: 0
      --parseable|-p: 0
      --all|-a: 0
      --depth: text
      --tag: text
      --access: text
      --otp: text
      --audit-level: text
      --version|-v: 0
    subcommands:
      install|i|add|in: &packages { operands: [{ type: text, many: true, unordered: true }] }
      uninstall|remove|rm|r|un|unlink: { <<: *packages, deletes: true }
      update|up|upgrade: *packages
      link|ln: *packages
      ls|list: *packages
      outdated: *packages
      ci|clean-install|ic|install-clean: {}
      # The script gets options only after `--`.
      run|run-script: &passing { keeps_marker: true, operands: [{ type: text, many: true }] }
      test|t|tst: { means: run test }
      start: { means: run start }
      exec|x: *passing
      init|create: *passing
      view|info|show|v: &words { operands: [{ type: text, many: true }] }
      audit: *words
      version: *words
      publish: *words
      unpublish: { <<: *words, deletes: true }
      prune: { <<: *words, deletes: true }
