ls:
  echoes: true
  independent: true
  switches: >-
    -a|--all -A|--almost-all -b|--escape -B|--ignore-backups -C -d|--directory -f -F|--classify --file-type --full-time
    -g --group-directories-first -G|--no-group -h|--human-readable --si -H|--dereference-command-line -k|--kibibytes -l
    -L|--dereference -m -n|--numeric-uid-gid -N|--literal -o -p -q|--hide-control-chars --show-control-chars
    -Q|--quote-name -r|--reverse -R|--recursive -s|--size -S -t -u -U -v -x -X --zero -1 -D|--dired
  values:
    --sort: size time none extension
    --format: long commas single-column across
    --time-style: long-iso +%Y
    --block-size: K 1K 512
    -I|--ignore: "'*.txt' 'd*'"
    --hide: "'*.txt'"
    --indicator-style: none slash
    --quoting-style: shell c
    -w|--width: 30
  attached: { --color: always never auto }
  forms: ["", ., docs, -l, -l ., docs src, a.txt big.dat b.txt, "-l *.txt", shortcut, -l shortcut link, ~/docs]
  twins:
    [
      -t ~ --sort=time,
      -S ~ --sort=size,
      -U ~ --sort=none,
      -l ~ --format=long,
      -p ~ --indicator-style=slash,
      -u ~ --time=atime,
    ]

rm:
  echoes: true
  independent: true
  switches: -f|--force -i -I -r|-R|--recursive -d|--dir -v|--verbose --one-file-system
  attached: { --interactive: never always once }
  forms:
    [
      a.txt,
      a.txt b.txt,
      -r docs,
      -r docs src none,
      "*.txt",
      -r shortcut,
      -d empty a.txt,
      -r docs/a.txt docs,
      ./-n,
      -r link shortcut/a.txt docs,
    ]

rmdir:
  echoes: true
  independent: true
  switches: -p|--parents -v|--verbose --ignore-fail-on-non-empty
  forms: [empty, nest/inner, nest/inner nest, empty docs]

cp:
  echoes: true
  independent: true
  switches: >-
    -a|--archive -b -d -f|--force -i|--interactive -H -l|--link -L|--dereference -n|--no-clobber -P|--no-dereference -p
    --parents -r|-R|--recursive --remove-destination -s|--symbolic-link -T|--no-target-directory -u|--update -v|--verbose
  values: { -S|--suffix: .old, -t|--target-directory: empty, --no-preserve: "mode all links,timestamps" }
  attached: { --backup: numbered none, --preserve: "mode,timestamps all" }
  forms:
    - a.txt copy
    - a.txt b.txt
    - a.txt b.txt empty
    - -r docs empty
    - -r docs/. src/. empty
    - -r shortcut link empty
    - docs/a.txt src/a.txt empty
    - -t empty a.txt run.sh
    - "*.txt docs"

mv:
  echoes: true
  independent: true
  switches: -b -f|--force -i|--interactive -n|--no-clobber -T|--no-target-directory -u|--update -v|--verbose
  values: { -S|--suffix: .old, -t|--target-directory: empty }
  attached: { --backup: numbered none }
  forms:
    [
      a.txt moved,
      a.txt b.txt,
      a.txt b.txt empty,
      docs empty,
      docs/a.txt src/a.txt empty,
      docs/a.txt docs empty,
      shortcut moved,
    ]

ln:
  echoes: true
  switches: -s|--symbolic -f|--force -i|--interactive -n|--no-dereference -r|--relative -L|--logical -P|--physical -T -b -v|--verbose
  values: { -t|--target-directory: empty }
  forms: [-s a.txt new, -s docs/notes.md, link b.txt, -s src shortcut, -s a.txt b.txt empty]

mkdir:
  echoes: true
  independent: true
  switches: -p|--parents -v|--verbose
  values: { -m|--mode: 700 755 u=rwx }
  forms: [new, one two, -p app/src app/test, new new/inner, docs new]
  twins: ["700 ~ u=rwx ~ u=rwx,go=", "755 ~ u=rwx,go=rx"]

touch:
  switches: -a -m -c|--no-create -h|--no-dereference -f
  values: { -d|--date: 2019-01-02 @1000, -r|--reference: b.txt, -t: 201802030405, --time: mtime atime }
  forms: [new, a.txt new, link docs, -d 2017-05-06 a.txt b.txt]

chmod:
  echoes: true
  independent: true
  switches: -c|--changes -f|--silent|--quiet -v|--verbose -R|--recursive
  values: { --reference: run.sh }
  forms:
    [
      644 run.sh,
      750 a.txt b.txt,
      -R 755 docs,
      u+x a.txt,
      -x run.sh a.txt,
      "go-r,u+x a.txt",
      a=r a.txt,
      2750 docs,
      755 group,
      -R go-w docs src,
    ]
  twins:
    - 644 ~ u=rw,go=r ~ u=rw,g=r,o=r ~ a=r,u+w ~ u+rw,go+r ~ =644 ~ u=rw,g=r
    - 755 ~ u=rwx,go=rx ~ 00755 ~ u=rwX,go=rX
    - u+x ~ +x ~ a+x ~ u=x
    - a=r ~ 444 ~ =r ~ ugo=r
    - 2750 ~ u=rwx,g=rxs,o=

truncate:
  switches: -c|--no-create -o|--io-blocks
  values: { -s|--size: 0 10 1K 1KB +1K -5 %8, -r|--reference: b.txt }
  forms: [-s 1K new, -s 2 a.txt b.txt, -s +1K a.txt]

install:
  echoes: true
  switches: -b -c -C|--compare -D -p|--preserve-timestamps -T -v|--verbose -d|--directory
  values: { -m|--mode: 600 755, -t|--target-directory: empty }
  forms: [a.txt copy, a.txt b.txt empty]

tee:
  switches: -a|--append -i|--ignore-interrupts -p
  forms: [new, a.txt new]

split:
  echoes: true
  switches: -d -x -e|--elide-empty-files --verbose
  values:
    { -l|--lines: 5 1000, -b|--bytes: 1K 1KB, -n|--number: 2 l/3, -a|--suffix-length: 2 3, --additional-suffix: .part }
  attached: { --numeric-suffixes: 5 }
  forms: [numbers.txt, -l 6 numbers.txt x, -b 1K big.dat empty/]

dd:
  {
    forms:
      [
        if=big.dat of=copy bs=1K count=2 status=none,
        "if=a.txt conv=ucase,swab bs=4 skip=1 status=noxfer",
        if=big.dat ibs=2 bs=8 count=1K status=noxfer,
      ],
  }

basename:
  switches: -a|--multiple -z|--zero
  values: { -s|--suffix: .txt }
  forms: [docs/a.txt, docs/a.txt .txt, -a docs src/a.txt, .]

dirname: { switches: -z|--zero, forms: [docs/a.txt, docs a.txt] }

readlink:
  switches: -f|--canonicalize -e|--canonicalize-existing -m|--canonicalize-missing -n|--no-newline -q -v -z|--zero
  forms: [link, shortcut link, none/a.txt, none]

realpath:
  switches: -e|--canonicalize-existing -m|--canonicalize-missing -L|--logical -P|--physical -s|--strip|--no-symlinks -z
  values: { --relative-to: docs, --relative-base: src . }
  forms: [link, shortcut/a.txt none/a.txt, deep/..]

stat:
  echoes: true
  switches: -L|--dereference
  values: { -c|--format: "'%n %s' %a", --printf: "'%F\\n'" }
  forms: [-c %s a.txt link, -c '%N %a' shortcut]

du:
  echoes: true
  switches: >-
    -0|--null -a|--all --apparent-size -b|--bytes -c|--total -D|-H|--dereference-args -h|--human-readable --inodes -k -m
    -L|--dereference -P|--no-dereference -S|--separate-dirs --si -s|--summarize -x|--one-file-system
  values:
    { -B|--block-size: K 1K 1M 512, -d|--max-depth: 0 1, -t|--threshold: 5K -5K, --exclude: "'*.txt' ./docs/a.txt" }
  forms: ["", ., docs src, docs ., shortcut big.dat]
  twins: [-k ~ -B 1K, -m ~ -B 1M, -s ~ -d 0]

file:
  echoes: true
  switches: -b|--brief -i|--mime --mime-type --mime-encoding -L|--dereference -h|--no-dereference -N|--no-pad -0|--print0
  values: { -F|--separator: "=", -f|--files-from: names.lst }
  forms: [link, run.sh docs]

tree:
  echoes: true
  switches: -a -d -l -f -i -p -s -h --si -F -v -t -U -r --dirsfirst --filesfirst --noreport --prune -J -X -Q -A -S
  values: { -L: 1 2, -P: "'*.txt'", -I: docs '*.c', --sort: size name, --charset: ascii }
  forms: ["", ., docs src]

id: { switches: -u|--user -g|--group -G|--groups -r|--real -z|--zero -a, forms: [""] }
uname:
  {
    switches: -s|--kernel-name -n|--nodename -r|--kernel-release -m|--machine -o -a|--all,
    forms: [""],
    twins: [uname -m ~ arch],
  }
