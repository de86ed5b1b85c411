tar:
  echoes: true
  switches: >-
    -v|--verbose -z|--gzip -j|--bzip2 -a|--auto-compress -h|--dereference -k|--keep-old-files --overwrite --skip-old-files
    -m|--touch -O|--to-stdout -p|--preserve-permissions --no-same-permissions --no-recursion --recursion --wildcards
    --anchored --ignore-case --numeric-owner --remove-files -P|--absolute-names --null --old-archive
    -c|--create -x|--extract|--get -t|--list -r|--append
  values:
    -f|--file: new.tar
    -C|--directory: docs src
    --exclude: "'*.txt' notes.md '*.C'"
    -X|--exclude-from: names.lst
    -T|--files-from: names.lst
    --strip-components: 0 1
    --transform|--xform: s/a/b/ s/b/c/
    -H|--format: ustar gnu v7
    -b|--blocking-factor: 1 20
    --record-size: 1K
    --mode: 600
    --sort: name
  forms:
    - -c -f new.tar docs src
    - -c -z -f new.tgz -C docs .
    - -c -f new.tar a.txt -C src a.txt
    - -x -f pack.tar -C empty
    - -x -z -f pack.tgz
    - -x -f pack.tar docs/a.txt
    - -t -f pack.tar
    - -t -f pack.tar --wildcards '*.txt'
    - -r -f pack.tar b.txt

gzip:
  echoes: true
  independent: true
  switches: >-
    -c|--stdout|--to-stdout -d|--decompress|--uncompress -f|--force -k|--keep -l|--list -n|--no-name -N|--name -q|--quiet
    -r|--recursive -t|--test -v|--verbose -1|--fast -6 -9|--best
  values: { -S|--suffix: .z .gz }
  forms: [big.dat, a.txt b.txt, -d old.gz, -d -c old.gz pack.tgz, -r docs]
  twins: [gzip -d ~ gunzip, gzip -d -c ~ zcat ~ gunzip -c]

bzip2:
  switches: -c|--stdout -d|--decompress -z|--compress -t|--test -f|--force -k|--keep -s|--small -1|--fast -5 -9|--best
  forms: [big.dat, a.txt b.txt, -d older.bz2]
  twins: [bzip2 -d ~ bunzip2, bzip2 -d -c ~ bzcat]

xz:
  switches: -c|--stdout -d|--decompress -z|--compress -t|--test -f|--force -k|--keep -e|--extreme -0|--fast -1 -2
  values: { -C|--check: crc32 none, -F|--format: xz lzma, -S|--suffix: .z }
  forms: [-0 big.dat, -1 a.txt b.txt]

zstd:
  switches: -c|--stdout -d|--decompress -z|--compress -f|--force -k|--keep --rm -q|--quiet -1 -3 -12 -2 --fast --no-check --check
  values: { -o: packed }
  forms: [big.dat, a.txt b.txt]

zip:
  echoes: true
  switches: -r|--recurse-paths -j|--junk-paths -q|--quiet -v|--verbose -0 -6 -9 -D|--no-dir-entries -y|--symlinks -m|--move -l -X
  values: { -x|--exclude: "'*.txt'", -i|--include: "'*.c'", -Z: store deflate }
  forms: [new.zip a.txt big.dat, -r new docs src link, -r new.zip docs -x '*.md']

unzip:
  echoes: true
  switches: -l -v -t -p -o -n -q -j -u -C -Z
  values: { -d: empty, -x: "'*.md'" }
  forms: [pack.zip, pack.zip -d empty, -o pack.zip 'docs/*.txt', -o pack.zip -x docs/a.txt]
