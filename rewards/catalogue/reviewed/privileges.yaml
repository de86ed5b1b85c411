version: 2
tools:
  sudo:
    source: sudo 1.9.13
    elevates: true
    options_first: true
    operands: [assignment, command]
    options:
      --askpass|-A: 0
      --background|-b: 0
      --bell|-B: 0
      --close-from|-C: text
      --chdir|-D: path
      --preserve-env: { attached: true, type: set }
      -E: { means: --preserve-env }
      --edit|-e: 0
      --group|-g: text
      --set-home|-H: 0
      --host: text
      --login|-i: 0
      --remove-timestamp|-K: 0
      --reset-timestamp|-k: 0
      --list|-l: 0
      --no-update|-N: 0
      --non-interactive|-n: 0
      --preserve-groups|-P: 0
      --prompt|-p: text
      --chroot|-R: path
      --role|-r: text
      --stdin|-S: 0
      --shell|-s: 0
      --type|-t: text
      --command-timeout|-T: text
      --other-user|-U: text
      --user|-u: { type: text, usual: root }
      --validate|-v: 0
      --help: 0
      --version|-V: 0
