version: 2
tools:
  apt-get:
    source: apt 2.6.2
    inherit: true
    options: &installing
      --yes|--assume-yes|-y: 0
      --assume-no: 0
      --quiet|-q: 0
      --simulate|--just-print|--dry-run|--recon|--no-act|-s: 0
      --download-only|-d: 0
      --fix-broken|-f: 0
      --ignore-missing|--fix-missing|-m: 0
      --no-install-recommends: 0
      --install-suggests: 0
      --reinstall: 0
      --only-upgrade: 0
      --no-upgrade: 0
      --with-new-pkgs: 0
      --allow-downgrades: 0
      --allow-unauthenticated: 0
      --allow-change-held-packages: 0
      --allow-releaseinfo-change: 0
      --print-uris: 0
      --verbose-versions|-V: 0
      --target-release|--default-release|-t: text
      --option|-o: text
      --config-file|-c: path
      --purge: &destroys { arity: 0, destroys: true }
      --auto-remove|--autoremove: *destroys
      --allow-remove-essential: *destroys
    subcommands: &changes
      update: {}
      install: &packages { operands: [{ type: pattern, many: true, unordered: true }] }
      reinstall: { means: install --reinstall }
      upgrade: *packages
      dist-upgrade|full-upgrade: *packages
      remove: &removal { <<: *packages, deletes: true }
      purge: { means: remove --purge }
      autoremove|auto-remove: *removal
      autopurge: { means: autoremove --purge }
      clean: {}
      autoclean|auto-clean: {}
      download: *packages
      source: *packages
      build-dep: *packages
      changelog: &in-turn { operands: [{ type: pattern, many: true }] }

  apt:
    source: apt 2.6.2
    inherit: true
    options: *installing
    subcommands:
      <<: *changes
      list:
        <<: *packages
        options: { --installed|-i: 0, --upgradable|--upgradeable|-u: 0, --manual-installed: 0, --all-versions|-a: 0 }
      search: { <<: *packages, options: { --names-only|-n: 0, --full: 0 } }
      show: { <<: *in-turn, options: { --all-versions|-a: 0 } }
      policy: *in-turn
      depends: *in-turn
      rdepends: *in-turn

  apt-cache:
    source: apt 2.6.2
    inherit: true
    options:
      --names-only|-n: 0
      --full|-f: 0
      --all-versions|-a: 0
      --important|-i: 0
      --installed: 0
      --recurse: 0
      --no-recommends: 0
      --no-suggests: 0
      --quiet|-q: 0
      --option|-o: text
    subcommands:
      search: *packages
      show: *in-turn
      showpkg: *in-turn
      showsrc: *in-turn
      policy: *in-turn
      madison: *in-turn
      depends: *in-turn
      rdepends: *in-turn
      pkgnames: { operands: [text] }
      stats: {}

  dpkg:
    source: dpkg 1.21.23
    options_first: true
    operands:
      - { type: path, many: true, when: &files [--install, --unpack, --contents, --info] }
      - { type: pattern, many: true, unless: *files }
    options:
      --install|-i: 0
      --unpack: 0
      --configure: 0
      --remove|-r: *destroys
      --purge|-P: *destroys
      --pending|-a: 0
      --recursive|-R: 0
      --list|-l: 0
      --listfiles|-L: 0
      --status|-s: 0
      --search|-S: 0
      --print-avail|-p: 0
      --verify|-V: 0
      --audit|-C: 0
      --contents|-c: 0
      --info|-I: 0
      --field|-f: 0
      --extract|-x: 0
      --vextract|-X: 0
      --control|-e: 0
      --build|-b: 0
      --get-selections: 0
      --set-selections: 0
      --add-architecture: 0
      --remove-architecture: 0
      --print-architecture: 0
      --print-foreign-architectures: 0
      --compare-versions: 0
      --no-act|--dry-run|--simulate: 0
      --force-all: *destroys
      --force-overwrite: *destroys
      --force-remove-reinstreq: *destroys
      --force-depends: 0
      --root: path
