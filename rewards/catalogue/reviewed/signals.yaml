version: 2
complete: true
shared:
  matching: &matching
    --count|-c: 0
    --full|-f: 0
    --pgroup|-g: set
    --group|-G: set
    --ignore-case|-i: 0
    --newest|-n: 0
    --oldest|-o: 0
    --older|-O: text
    --parent|-P: set
    --session|-s: set
    --terminal|-t: set
    --euid|-u: set
    --uid|-U: set
    --exact|-x: 0
    --pidfile|-F: path
    --logpidfile|-L: 0
    --runstates|-r: text
    --ignore-ancestors|-A: 0
    --cgroup: set
    --ns: text
    --nslist: set
    --help|-h: 0
    --version|-V: 0

tools:
  # The shell's own kill, which has no long names.
  kill:
    source: GNU bash 5.2.15
    options_first: true
    bundles: false
    glues: false
    number: { option: -s, where: first }
    operands: [{ type: text, many: true, unordered: true, unless: [-l] }, { type: text, many: true, when: [-l] }]
    options:
      -s|-n: { type: signal, default: TERM }
      -l|-L: 0

  pgrep:
    source: &procps procps-ng 4.0.2
    lists: true
    operands: [pattern]
    options:
      <<: *matching
      --delimiter|-d: text
      --list-name|-l: 0
      --list-full|-a: 0
      --inverse|-v: 0
      --lightweight|-w: 0

  pkill:
    source: *procps
    number: { option: --signal, where: anywhere }
    operands: [pattern]
    options:
      <<: *matching
      --signal: { type: signal, default: TERM }
      --queue|-q: text
      --echo|-e: 0

  killall:
    source: psmisc 23.6
    number: { option: -s, where: first }
    operands:
      - { type: text, many: true, unordered: true, unless: [-r] }
      - { type: pattern, many: true, unordered: true, when: [-r] }
    options:
      --signal|-s: { type: signal, default: TERM }
      --exact|-e: 0
      --ignore-case|-I: 0
      --process-group|-g: 0
      --younger-than|-y: text
      --older-than|-o: text
      --interactive|-i: 0
      --list|-l: 0
      --quiet|-q: 0
      --regexp|-r: 0
      --user|-u: text
      --verbose|-v: 0
      --wait|-w: 0
      --ns|-n: text
      --context|-Z: pattern
      --version|-V: 0
