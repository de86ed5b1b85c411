version: 2
complete: true
tools:
  cpio:
    source: GNU cpio 2.13
    operands: [{ type: path, when: [-p] }, { type: pattern, many: true, unless: [-p] }]
    order: [[--block-size, -B, -C], [-c, -H], [-F, -I, -O], [--absolute-filenames, --no-absolute-filenames]]
    options:
      --extract|-i: 0
      --create|-o: 0
      --pass-through|-p: 0
      --list|-t: 0
      --block-size: text
      -B: 0
      --io-size|-C: text
      -c: 0
      --format|-H: text
      --directory|-D: path
      --force-local: 0
      --quiet: 0
      --owner|-R: text
      --verbose|-v: 0
      --dot|-V: 0
      --warning|-W: text
      --file|-F: path
      -I: path
      -O: path
      --message|-M: text
      --rsh-command: text
      --swap|-b: 0
      --swap-bytes|-s: 0
      --swap-halfwords|-S: 0
      --nonmatching|-f: 0
      --numeric-uid-gid|-n: 0
      --rename|-r: 0
      --to-stdout: 0
      --pattern-file|-E: path
      --only-verify-crc: 0
      --append|-A: 0
      --device-independent|--reproducible: 0
      --ignore-devno: 0
      --renumber-inodes: 0
      --link|-l: 0
      --absolute-filenames: 0
      --no-absolute-filenames: 0
      --null|-0: 0
      --reset-access-time|-a: 0
      --dereference|-L: 0
      --make-directories|-d: 0
      --preserve-modification-time|-m: 0
      --no-preserve-owner: 0
      --sparse: 0
      --unconditional|-u: 0
      --help|-?: 0
      --usage: 0
      --version: 0
