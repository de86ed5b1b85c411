version: 2
shared:
  setting: &setting { attached: true }

tools:
  strace:
    source: strace 6.1
    wrapper: true
    order:
      - [-e, --trace, --signal, --status, --abbrev, --verbose, --raw, --read, --write, --inject, --fault]
      - [-e, --status, -z, -Z]
      - [-e, --abbrev, -v]
    options:
      -e: text
      --trace: text
      --signal: text
      --status: text
      --abbrev: text
      --verbose: text
      --raw: text
      --read: text
      --write: text
      --inject: text
      --fault: text
      --env|-E: text
      --attach|-p: { type: text, unordered: true }
      --user|-u: text
      --detach-on|-b: text
      --interruptible|-I: text
      --trace-path|-P: { type: text, unordered: true }
      --successful-only|-z: 0
      --failed-only|-Z: 0
      --columns|-a: text
      --instruction-pointer|-i: 0
      --stack-traces|-k: 0
      --syscall-number|-n: 0
      --output|-o: path
      --output-append-mode|-A: 0
      --output-separately: 0
      --string-limit|-s: { type: text, default: 32 }
      --no-abbrev|-v: 0
      --const-print-style|-X: text
      --summary-only|-c: 0
      --summary|-C: 0
      --summary-syscall-overhead|-O: text
      --summary-sort-by|-S: text
      --summary-columns|-U: text
      --summary-wall-clock|-w: 0
      --follow-forks|-f: 0
      # Repeating one of these letters raises its level, which the long names take as a value.
      -D: 0
      -q: 0
      -t: 0
      -x: 0
      -y: 0
      -Y: 0
      --daemonize: *setting
      --quiet: *setting
      --absolute-timestamps: *setting
      --strings-in-hex: *setting
      --decode-fds: *setting
      --decode-pids: text
      --relative-timestamps: *setting
      -r: { means: --relative-timestamps }
      --syscall-times: *setting
      -T: { means: --syscall-times }
      --seccomp-bpf: 0
      --debug|-d: 0
      --help|-h: 0
      --version|-V: 0

  ltrace:
    source: ltrace 0.7.3
    wrapper: true
    options:
      --align|-a: text
      -A: text
      --no-signals|-b: 0
      -c: 0
      --demangle|-C: 0
      --debug|-D: text
      -e: text
      -f: 0
      -F: path
      -i: 0
      --library|-l: pattern
      -L: 0
      --indent|-n: text
      --output|-o: path
      -p: text
      -r: 0
      -s: text
      -S: 0
      -t: 0
      -T: 0
      -u: text
      --where|-w: text
      -x: text
      --help|-h: 0
      --version|-V: 0

  # The options of the core and of Memcheck that its user manual covers first.
  valgrind:
    source: Valgrind 3.19.0
    wrapper: true
    bundles: false
    glues: false
    order:
      - [-q, -v]
      - [--log-fd, --log-file, --log-socket]
      - [--xml-fd, --xml-file, --xml-socket]
      - [--show-leak-kinds, --show-reachable, --show-possibly-lost]
    options:
      --quiet|-q: 0
      --verbose|-v: 0
      -s: { means: --show-error-list=yes }
      --tool: { attached: true, default: memcheck }
      --trace-children: *setting
      --trace-children-skip: *setting
      --child-silent-after-fork: *setting
      --vgdb: *setting
      --vgdb-error: *setting
      --track-fds: *setting
      --time-stamp: *setting
      --log-fd: *setting
      --log-file: *setting
      --log-socket: *setting
      --xml: *setting
      --xml-fd: *setting
      --xml-file: *setting
      --xml-socket: *setting
      --demangle: *setting
      --num-callers: *setting
      --error-limit: *setting
      --exit-on-first-error: *setting
      --error-exitcode: *setting
      --show-error-list: *setting
      --suppressions: *setting
      --gen-suppressions: *setting
      --max-stackframe: *setting
      --main-stacksize: *setting
      --read-var-info: *setting
      --fair-sched: *setting
      --leak-check: *setting
      --leak-resolution: *setting
      --show-leak-kinds: *setting
      --errors-for-leak-kinds: *setting
      --show-reachable: *setting
      --show-possibly-lost: *setting
      --undef-value-errors: *setting
      --track-origins: *setting
      --malloc-fill: *setting
      --free-fill: *setting
      --help|-h: 0
      --version: 0
