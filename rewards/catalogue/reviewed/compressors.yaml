version: 2
shared:
  middle_levels: &middle_levels { "-2": 0, "-3": 0, "-4": 0, "-5": 0, "-6": 0, "-7": 0, "-8": 0 }

tools:
  gzip:
    source: gzip 1.12
    per_file: true
    operands:
      - { type: path, many: true, unordered: true, unless: [-c, -l] }
      - { type: path, many: true, when: [-c], unless: [-l] }
      - { type: printed_path, many: true, when: [-l] }
    order:
      - ["-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9"]
      - [-n, -N]
      - [-q, -v]
    options:
      <<: *middle_levels
      --fast|-1: 0
      "-6": { arity: 0, default: true }
      --best|-9: 0
      --stdout|--to-stdout|-c: 0
      --decompress|--uncompress|-d: 0
      --force|-f: 0
      --keep|-k: 0
      --list|-l: 0
      --no-name|-n: 0
      --name|-N: 0
      --quiet|--silent|-q: 0
      --recursive|-r: 0
      --rsyncable: 0
      --suffix|-S: text
      --synchronous: 0
      --test|-t: 0
      --verbose|-v: 0
      --license|-L: 0
      --help|-h: 0
      --version|-V: 0

  gunzip: { means: gzip -d }
  zcat: { means: gzip -c -d }
