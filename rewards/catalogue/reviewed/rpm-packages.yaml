version: 2
tools:
  dnf:
    source: DNF 4.14
    inherit: true
    order: &repositories [[--enablerepo, --disablerepo]]
    options: &general
      --assumeyes|-y: 0
      --assumeno: 0
      --quiet|-q: 0
      --verbose|-v: 0
      --cacheonly|-C: 0
      --config|-c: path
      --enablerepo: { type: pattern, unordered: true }
      --disablerepo: { type: pattern, unordered: true }
      --exclude|-x: { type: pattern, unordered: true }
      --installroot: path
      --releasever: text
      --setopt: text
      --refresh: 0
      --security: 0
      --bugfix: 0
      --nogpgcheck: 0
      --skip-broken: 0
      --showduplicates: 0
      --downloadonly: 0
      --downloaddir|--destdir: path
      --best|-b: 0
      --nobest: 0
      --allowerasing: { arity: 0, destroys: true }
    subcommands:
      install|in: &packages { operands: [{ type: pattern, many: true, unordered: true }] }
      reinstall|rei: *packages
      upgrade|update|up: *packages
      downgrade|dg: *packages
      distro-sync|dsync: *packages
      check-update|check-upgrade: *packages
      remove|rm|erase: &removal { <<: *packages, deletes: true }
      autoremove: *removal
      # The first word may be a keyword, such as `installed`.
      list|ls: &listing
        operands: [{ type: pattern, many: true }]
        options: { --installed: 0, --available: 0, --upgrades|--updates: 0, --all: 0 }
      info|if: *listing
      search|se: &words { operands: [{ type: pattern, many: true }] }
      provides|whatprovides|prov|wp: *words
      history|hist: *words
      repolist: *words
      makecache|mc: {}
      clean: *packages

  # Where it is not a link to dnf, it lacks the short aliases, and `upgrade` is not `update`.
  yum:
    source: DNF 4.14
    inherit: true
    order: *repositories
    options: *general
    subcommands:
      install: *packages
      reinstall: *packages
      update: *packages
      upgrade: *packages
      downgrade: *packages
      check-update: *packages
      remove|erase: *removal
      autoremove: *removal
      list: *words
      info: *words
      search: *words
      provides|whatprovides: *words
      history: *words
      repolist: *words
      clean: *packages

  rpm:
    source: RPM 4.18
    operands:
      - { type: path, many: true, when: &files [--package, --file, --upgrade, --freshen, --install] }
      - { type: pattern, many: true, unless: *files }
    options:
      --query|-q: 0
      # It is --info after --query, and --install without it.
      -i: { arity: 0, after: [--query] }
      --install: 0
      --info: 0
      --upgrade|-U: 0
      --freshen|-F: 0
      --erase|-e: { arity: 0, destroys: true }
      --verify|-V: 0
      --checksig|-K: 0
      --import: 0
      --rebuilddb: 0
      --all|-a: 0
      --file|-f: 0
      --package|-p: 0
      --whatprovides: 0
      --whatrequires: 0
      --list|-l: 0
      --configfiles|-c: 0
      --docfiles|-d: 0
      --requires|-R: 0
      --provides: 0
      --scripts: 0
      --changelog: 0
      --last: 0
      --queryformat|--qf: text
      --verbose|-v: 0
      --hash|-h: 0
      --quiet: 0
      --test: 0
      --nodeps: 0
      --noscripts: 0
      --oldpackage: 0
      --replacepkgs: 0
      --force: { arity: 0, destroys: true }
      --root: path
      --eval|-E: text
