version: 2
tools:
  mount:
    source: util-linux 2.38.1
    # A source may be `//server/share`, and a later item of --options overrides an earlier one.
    operands: [{}, path]
    order: [[--options, --read-write]]
    options:
      --types|-t: text
      --options|-o: text
      --read-only|-r: { means: --options ro }
      --read-write|--rw|-w: 0
      --bind|-B: { means: --options bind }
      --rbind|-R: { means: --options rbind }
      --move|-M: 0
      --all|-a: 0
      --test-opts|-O: text
      --label|-L: text
      --uuid|-U: text
      --source: text
      --target: path
      --fstab|-T: path
      --namespace|-N: text
      --mkdir|-m: { attached: true }
      --make-private: 0
      --make-shared: 0
      --make-rprivate: 0
      --make-rshared: 0
      --make-rslave: 0
      --show-labels|-l: 0
      --no-mtab|-n: 0
      --fake|-f: 0
      --verbose|-v: 0

  umount:
    source: util-linux 2.38.1
    operands: [{ type: path, many: true, unordered: true }]
    options:
      --all|-a: 0
      --all-targets|-A: 0
      --types|-t: text
      --test-opts|-O: text
      --force|-f: 0
      --lazy|-l: 0
      --recursive|-R: 0
      --read-only|-r: 0
      --detach-loop|-d: 0
      --namespace|-N: text
      --no-mtab|-n: 0
      --fake: 0
      --quiet|-q: 0
      --verbose|-v: 0

  lsblk:
    source: util-linux 2.38.1
    operands: [{ type: path, many: true }]
    # Each of these appends its columns.
    order: [[--fs, --perms, --topology, --discard, --scsi, --zoned], [--list, --tree]]
    options:
      --output|-o: caseless
      --output-all|-O: 0
      --fs|-f: 0
      --perms|-m: 0
      --topology|-t: 0
      --discard|-D: 0
      --scsi|-S: 0
      --zoned|-z: 0
      --all|-a: 0
      --noempty|-A: 0
      --nodeps|-d: 0
      --inverse|-s: 0
      --exclude|-e: set
      --include|-I: set
      --sort|-x: caseless
      --bytes|-b: 0
      --paths|-p: 0
      --noheadings|-n: 0
      --ascii|-i: 0
      --json|-J: 0
      --list|-l: 0
      --pairs|-P: 0
      --raw|-r: 0
      --tree|-T: { attached: true }

  fallocate:
    source: util-linux 2.38.1
    operands: [path]
    options: { --length|-l: bytes, --offset|-o: bytes }
