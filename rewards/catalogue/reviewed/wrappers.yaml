version: 2
shared:
  about: &about { --help: 0, --version: 0 }

tools:
  env:
    source: &coreutils GNU coreutils 9.1
    options_first: true
    operands: [assignment, command]
    order: [[--block-signal, --default-signal, --ignore-signal]]
    options:
      <<: *about
      --ignore-environment|-i: 0
      --null|-0: 0
      --unset|-u: { type: text, unordered: true }
      --chdir|-C: path
      --split-string|-S: { type: text, ends: true }
      --block-signal: { attached: true }
      --default-signal: { attached: true }
      --ignore-signal: { attached: true }
      --list-signal-handling: 0
      --debug|-v: 0

  timeout:
    source: *coreutils
    options_first: true
    operands: [duration, command]
    options:
      <<: *about
      --preserve-status: 0
      --foreground: 0
      --kill-after|-k: duration
      --signal|-s: { type: signal, default: TERM }
      --verbose|-v: 0

  time:
    source: GNU time 1.9
    wrapper: true
    order: [[-f, -p]]
    options:
      --append|-a: 0
      --format|-f: text
      --output|-o: path
      --portability|-p: 0
      --quiet|-q: 0
      --verbose|-v: 0
      --help: 0
      --version|-V: 0
