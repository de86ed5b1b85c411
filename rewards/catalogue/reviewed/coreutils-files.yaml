version: 2
shared:
  about: &about { --help: 0, --version: 0 }
  backups: &backups
    --backup: { attached: true, values: [none|off, numbered|t, existing|nil, simple|never] }
    -b: { means: --backup }
    --suffix|-S: text
  destination: &destination
    --target-directory|-t: path
    --no-target-directory|-T: 0
  files: &files [{ type: path, many: true, unordered: true }]

tools:
  rm:
    source: &coreutils GNU coreutils 9.1
    deletes: true
    per_file: true
    operands: *files
    order: [[-f, -i, -I, --interactive]]
    options:
      <<: *about
      --force|-f: 0
      -i: 0
      -I: 0
      --interactive: { attached: true, values: [never|no|none, always|yes] }
      --one-file-system: 0
      --no-preserve-root: 0
      --preserve-root: { attached: true }
      --recursive|-r|-R: 0
      --dir|-d: 0
      --verbose|-v: 0

  cp:
    source: *coreutils
    per_file: true
    operands:
      - { type: path, many: true, unordered: true, unless: [-s] }
      - { type: stored_path, many: true, when: [-s] }
      - { type: path, unless: [-t] }
    order: [[-i, -n], [-H, -L, -P]]
    options:
      <<: [*about, *backups, *destination]
      --archive|-a: { arity: 0, after: [-H, -L, --no-preserve] }
      -d: { arity: 0, after: [-H, -L, --no-preserve] }
      -p: { arity: 0, after: [--no-preserve] }
      --preserve: { attached: true, type: set }
      --no-preserve: set
      --attributes-only: 0
      --copy-contents: 0
      --force|-f: 0
      --interactive|-i: 0
      --no-clobber|-n: 0
      -H: 0
      --dereference|-L: 0
      --no-dereference|-P: 0
      --link|-l: 0
      --symbolic-link|-s: 0
      --parents: 0
      --recursive|-r|-R: 0
      --reflink: { attached: true }
      --remove-destination: 0
      --sparse: text
      --strip-trailing-slashes: 0
      --update|-u: 0
      --verbose|-v: 0
      --one-file-system|-x: 0
      --context: { attached: true }
      -Z: { means: --context }

  mv:
    source: *coreutils
    per_file: true
    operands:
      - { type: path, many: true, unordered: true }
      - { type: path, unless: [-t] }
    order: [[-f, -i, -n]]
    options:
      <<: [*about, *backups, *destination]
      --force|-f: 0
      --interactive|-i: 0
      --no-clobber|-n: 0
      --strip-trailing-slashes: 0
      --update|-u: 0
      --verbose|-v: 0
      --context|-Z: 0

  mkdir:
    source: *coreutils
    per_file: true
    operands: *files
    options:
      <<: *about
      --mode|-m: mode
      --parents|-p: 0
      --verbose|-v: 0
      --context: { attached: true }
      -Z: { means: --context }

  truncate:
    source: *coreutils
    per_file: true
    operands: *files
    options:
      <<: *about
      --no-create|-c: 0
      --io-blocks|-o: 0
      --reference|-r: path
      --size|-s: bytes
