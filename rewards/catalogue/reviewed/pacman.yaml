version: 2
tools:
  pacman:
    source: pacman 6.0.2
    operands:
      - { type: pattern, many: true, unordered: true, unless: &in-turn [--info, --list, --owns, --query, --files] }
      - { type: pattern, many: true, when: *in-turn }
    order: [[--asdeps, --asexplicit], [--confirm, --noconfirm]]
    options:
      --sync|-S: 0
      --query|-Q: 0
      --remove|-R: { arity: 0, destroys: true }
      --upgrade|-U: 0
      --files|-F: 0
      --database|-D: 0
      --deptest|-T: 0

      --refresh|-y: 0
      --info|-i: 0
      --list|-l: 0
      --groups|-g: 0
      --owns|-o: 0
      --explicit|-e: 0
      --foreign|-m: 0
      --unrequired|-t: 0
      --check|-k: 0
      --regex|-x: 0
      --downloadonly|-w: 0
      --quiet|-q: 0
      --verbose|-v: 0
      --needed: 0
      --noconfirm: 0
      --confirm: 0
      --asdeps: 0
      --asexplicit: 0
      --ignore: set
      --overwrite: pattern
      --root|-r: path
      --dbpath|-b: path
      --config: path

      # Each of these letters has another long name for each operation, so none is an alias.
      -s: 0
      -u: 0
      -c: 0
      -n: 0
      -d: 0
      -p: 0
      --search: 0
      --recursive: 0
      --sysupgrade: 0
      --upgrades: 0
      --unneeded: 0
      --clean: 0
      --cascade: 0
      --nosave: 0
      --native: 0
      --nodeps: 0
      --deps: 0
