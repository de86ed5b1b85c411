grep:
  echoes: true
  switches: >-
    -E|--extended-regexp -F|--fixed-strings -G|--basic-regexp -P|--perl-regexp -i|-y|--ignore-case --no-ignore-case
    -w|--word-regexp -x|--line-regexp -z|--null-data -s|--no-messages -v|--invert-match -b|--byte-offset
    -n|--line-number -H|--with-filename -h|--no-filename -o|--only-matching -q|--quiet|--silent -a|--text -I
    -r|--recursive -R|--dereference-recursive -L|--files-without-match -l|--files-with-matches -c|--count
    -T|--initial-tab -Z|--null --no-group-separator
  values:
    -m|--max-count: 1 2
    -A|--after-context: 0 1
    -B|--before-context: 1 2
    -C|--context: 1 2
    --include: "'*.txt' '*.c' 'a*'"
    --exclude: "'*.txt' 'b*' a.txt"
    --exclude-dir: docs '.*' src
    --binary-files: text without-match binary
    -d|--directories: skip recurse read
    --group-separator: ==
    -e|--regexp: pear '^b' 'a|e'
    -f|--file: words.txt
  attached: { --color|--colour: always never auto }
  forms:
    - apple a.txt
    - "'a.*e' a.txt b.txt"
    - -e 'p+' -e 'pe*ar' a.txt blob.bin
    - -r apple .
    - -r 'ma*in' docs src
    - -C 1 pear a.txt b.txt
    - "'apple pie' *.txt"
    - apple
  twins:
    [grep -E ~ egrep, grep -F ~ fgrep, -a ~ --binary-files=text, -I ~ --binary-files=without-match, -r ~ -d recurse]

sed:
  switches: -n|--quiet|--silent -E|-r|--regexp-extended -s|--separate -z|--null-data -u|--unbuffered --posix --sandbox
  values:
    -e|--expression: s/a/b/ 's/b/c/g' 2d 's/(p)+/[\1]/' '$p'
    -f|--file: edit.sed
    -l|--line-length: 5 20
  attached: { -i|--in-place: .bak e }
  forms:
    - s/a/b/ a.txt
    - "'s/(p)+/x/g' a.txt b.txt"
    - -e 's/a|e/-/' -e 1d a.txt
    - "'s,a\\,,/,;s/ /_/' table.csv"
    - "'s|a\\|e|X|g' a.txt"
    - "'s/^p/x/M;l' a.txt"
    - "'s.a\\.e.X.' a.txt"
    - "'1a s/a/b/' a.txt"
    - "'y/ab/cd/;s/[/,]/x/' table.csv"
  twins:
    - s/a/b/ ~ 's|a|b|' ~ s,a,b, ~ 's/a/b/;' ~ 's/a /b/'
    - "'s|a\\|e|X|g' ~ 's/a\\|e/X/g' ~ 's/a|e/X/g'"
    - "'s.a\\.e.X.' ~ 's/a\\.e/X/' ~ 's/a.e/X/'"
    - "'1a s/a/b/' ~ '1a s|a|b|'"
    - "'s,a\\,,/,;s/ /_/' ~ 's/a,/\\//;s, ,_,' ~ 's/a\\,///;s/ /_/'"

awk: &awk
  echoes: true
  values: { -F: ", ' ' a", -v: "FS=p n=1 n=2 OFS=-" }
  forms:
    - "'{print $1}' a.txt"
    - "'{print $1 $2, n}' a.txt table.csv"
    - '''/a e/ || NR>2 {print "x y", FILENAME}'' a.txt'
    - "'{print NR - -1, NR / 2 / 1}' a.txt"
    - "'{n++; print n 1}' n=5 a.txt"
    - "'/e p/' a.txt"
    - -f sum.awk numbers.txt
  twins:
    - "'{print $1}' ~ '{ print $1 }' ~ '{print $ 1}' ~ '{print$1;}' ~ '{print $1 }'"
    - "'{print $1 $2, n}' ~ '{ print $1$2,n }' ~ '{print $1, $2 n}'"
    - '''/a e/ || NR>2 {print "x y", FILENAME}'' ~ ''/a e/||NR > 2{print "x y",FILENAME}'' ~ ''/a e/||NR>2{print "xy",FILENAME}'''
    - "'{print NR - -1, NR / 2 / 1}' ~ '{print NR--1, NR/2/1}' ~ '{print NR- -1,NR/2/1}'"
    - "'{n++; print n 1}' ~ '{n ++;print n 1}' ~ '{n++; print n1}' ~ '{n+ +; print n 1}'"
    - "'/e p/' ~ '/ep/' ~ ' /e p/ ' ~ '/e  p/'"
mawk: *awk

jq:
  switches: >-
    -c|--compact-output -r|--raw-output -j|--join-output -S|--sort-keys -s|--slurp -n|--null-input -e|--exit-status
    -a|--ascii-output -C|--color-output -M|--monochrome-output --tab
  values: { --indent: 1 4 }
  forms: [". data.json", "'.b | .[]' data.json", '''{"x y": .a}'' data.json data.json', "'.a and .b' data.json"]
  twins:
    - "'.b | .[]' ~ '.b|.[]' ~ '. b | .[]' ~ '.b | . []'"
    - '''{"x y": .a}'' ~ ''{ "x y":.a }'' ~ ''{"xy": .a}'''
    - "'.a and .b' ~ '.a and.b' ~ '.aand .b'"

find:
  echoes: true
  expression: true
  switches: -empty -true -false -readable -print -print0 -prune -quit -delete -depth|-d -xdev|-mount -a|-and -follow
  values:
    -name: "'*.txt' 'a*' docs '*.c' ."
    -iname: "'A*' '*.TXT'"
    -path|-wholename: "'./docs*' 'docs/*' '*src*'"
    -regex: "'.*/[ab].txt' '\\./s.*'"
    -type: f d l f,l
    -size: +1 -2 +100c 1k -1M
    -perm: 644 -100 /111 u=rw,go=r
    -mtime: +7 -7
    -newer: b.txt docs/a.txt
    -maxdepth: 1 2
    -mindepth: 0 1 2
    -printf: "'%p %s\\n' '%f\\n' '%h %d\\n'"
    -exec: ["echo {} \\;", "grep -q apple {} \\;", "wc -l {} +", "rm -f {} \\;", "basename {} \\;", "chmod 600 {} +"]
  forms:
    - . ? ?
    - . ? ? ?
    - docs src ? ?
    - "? ?"
    - . ! ? ?
    - . ? -o ?
    - . ? ? -o ? ?
    - . \( ? -o ? \) ?
    - . ! \( ? ? \) -print
    - . ? -prune -o ? -print
    - . ? , ?
    - -L . ? ?
    - src ? -delete
  twins:
    ["! ~ -not", -o ~ -or, find ~ find -P, "\\; ~ ';' ~ +", 644 ~ u=rw, go=r ~ a=r, u+w, -100 ~ -u=x, 1k ~ 1024c ~ 2]

xargs:
  echoes: true
  input: printf '%s\n' a.txt b.txt docs/a.txt |
  switches: -r|--no-run-if-empty -0|--null -t|--verbose -x|--exit
  values: { -n|--max-args: 1 2, -L: 1 2, -d|--delimiter: "'\\n' t", -I: "{} %", -E: b.txt, -P|--max-procs: 1 }
  attached: { -i|--replace: "% {}", -l|--max-lines: 2 }
  forms:
    [
      "",
      echo x,
      "echo {} %",
      ls -l,
      ls -d .,
      "cp {} empty",
      wc -l,
      grep -c apple,
      head -n 10,
      rm -f,
      "sh -c 'echo $0 {}'",
    ]
