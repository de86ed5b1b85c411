cat:
  switches: -A|--show-all -b|--number-nonblank -e -E|--show-ends -n|--number -s|--squeeze-blank -t -T|--show-tabs -u -v
  forms:
    [
      a.txt,
      a.txt b.txt,
      blob.bin - a.txt,
      "'two words.txt'",
      "*.txt",
      ./-n,
      docs/a.txt docs/notes.md,
      ~/a.txt,
      '"$NAME"',
    ]
  twins: [-A ~ -vET, -e ~ -vE, -t ~ -vT]

head: &head
  echoes: true
  switches: -q|--quiet|--silent -v|--verbose -z|--zero-terminated
  values: { -n|--lines: 2 10 -2 +3 1K, -c|--bytes: 5 10 1K 1KB -1K +1K }
  forms: [numbers.txt, -n 3 numbers.txt, -n 2 a.txt b.txt, -c 1K big.dat, "", -n 10 numbers.txt]
tail: *head

sort:
  switches: >-
    -b|--ignore-leading-blanks -d|--dictionary-order -f|--ignore-case -g|--general-numeric-sort -i|--ignore-nonprinting
    -h|--human-numeric-sort -n|--numeric-sort -r|--reverse -V|--version-sort -c|--check -C -m|--merge -s|--stable
    -u|--unique -z|--zero-terminated
  values:
    { -k|--key: "1,1 2 2,2n 3r", -t|--field-separator: ", ' '", -o|--output: sorted a.txt, --sort: numeric version }
  forms: [a.txt, a.txt b.txt, "-t , -k 2,2 -k 1,1 table.csv", numbers.txt b.txt, ""]
  twins: [-n ~ --sort=numeric, -C ~ --check=quiet]

uniq:
  switches: -c|--count -d|--repeated -D -i|--ignore-case -u|--unique -z|--zero-terminated
  values: { -f|--skip-fields: 0 1, -s|--skip-chars: 1 2, -w|--check-chars: 1 3 }
  attached: { --all-repeated: separate none, --group: both }
  forms: [a.txt, a.txt unique, ""]

wc:
  echoes: true
  switches: -c|--bytes -m|--chars -l|--lines -L|--max-line-length -w|--words
  forms: [a.txt, a.txt b.txt, "*.txt", "docs/a.txt src/a.txt", ""]

cut:
  switches: -n --complement -s|--only-delimited -z|--zero-terminated
  values:
    {
      -f|--fields: "1 1,3 2-3",
      -c|--characters: "1-3 2,4",
      -b|--bytes: 1-2,
      -d|--delimiter: ", ' '",
      --output-delimiter: ":",
    }
  forms: ["-d , -f 1,3 table.csv", -c 1-3 a.txt b.txt, "-d , -f 2-3 table.csv a.txt", -b 2- a.txt]
  twins: ["1-3 ~ 1,2,3 ~ -3 ~ 1-2,3", "2-3 ~ 2,3 ~ 3,2 ~ 2-"]

tr:
  switches: -c|-C|--complement -d|--delete -s|--squeeze-repeats -t|--truncate-set1
  forms: [a-z A-Z, "-d '[a-c]'", "-s ' ' '\\n'", "'[:lower:]' '[:upper:]'", abc x, "'?' ."]

tac:
  switches: -b|--before -r|--regex
  values: { -s|--separator: "p '[ae]'" }
  forms: [a.txt, a.txt b.txt]

nl:
  switches: -p|--no-renumber
  values:
    -b|--body-numbering: a t n
    -i|--line-increment: 1 10
    -n|--number-format: ln rn rz
    -s|--number-separator: "': '"
    -v|--starting-line-number: 1 5
    -w|--number-width: 2 6
  forms: [a.txt, b.txt a.txt]

paste:
  switches: -s|--serial -z|--zero-terminated
  values: { -d|--delimiters: ", ':;'" }
  forms: [a.txt b.txt, "- -", numbers.txt]

join:
  switches: -i|--ignore-case --header --check-order --nocheck-order
  values: { -a: 1 2, -v: 1 2, -e: NONE, -j: 1, "-1": 1 2, "-2": 1 2, -o: "1.1,2.2 auto", -t: "' ' ," }
  forms: [left.txt right.txt, a.txt left.txt]

comm:
  switches: -1 -2 -3 --total --check-order --nocheck-order
  values: { --output-delimiter: ":" }
  forms: [left.txt right.txt, a.txt b.txt, <(sort a.txt) <(sort -r b.txt)]

fold:
  switches: -b|--bytes -s|--spaces
  values: { -w|--width: 4 10 80 }
  forms: [a.txt, -w 6 a.txt b.txt]

fmt:
  switches: -c|--crown-margin -s|--split-only -t|--tagged-paragraph -u|--uniform-spacing
  values: { -w|--width: 12 75, -g|--goal: 10, -p|--prefix: a }
  forms: [a.txt, -w 20 a.txt b.txt]

expand: &expand
  values: { -t|--tabs: "2 8 3,9" }
  forms: [b.txt, b.txt a.txt]
unexpand: { <<: *expand, switches: -a|--all --first-only }

column:
  switches: -t|--table -x|--fillrows -L|--keep-empty-lines
  values: { -s|--separator: ",", -o|--output-separator: "' | '", -c|--output-width: 30, -N|--table-columns: "a,b,c" }
  forms: [table.csv, a.txt b.txt]

rev: { forms: [a.txt, a.txt b.txt] }

od:
  switches: -a -b -c -d -o -s -x -i -v|--output-duplicates
  values: { -A|--address-radix: o x n, -t|--format: x1 c o2, -j|--skip-bytes: 2 010, -N|--read-bytes: 8 010 1K }
  attached: { -w|--width: 4 8 }
  forms: [blob.bin, blob.bin words.txt]
  twins: [-c ~ -t c, -x ~ -t x2, -b ~ -t o1, -i ~ -t dI]

xxd:
  switches: -a -b|-bits -e -i|-include -p|-ps|-plain -u -r|-revert -C
  values: { -c|-cols: 4 16, -g: 1 4, -l|-len: 6 0x10, -s|-seek: 2 -4 }
  forms: [blob.bin, a.txt dump]

base64:
  switches: -d|--decode -i|--ignore-garbage
  values: { -w|--wrap: 0 8 76 }
  forms: [a.txt, ""]

md5sum: &digest
  echoes: true
  switches: -b|--binary -t|--text --tag -z|--zero
  forms: [a.txt, a.txt docs/a.txt, ""]
sha256sum: *digest

diff:
  echoes: true
  switches: >-
    -q|--brief -s|--report-identical-files -c|--context -u|--unified -e|--ed -y|--side-by-side -p -t|--expand-tabs
    -r|--recursive -N|--new-file -i|--ignore-case -b|--ignore-space-change -w|--ignore-all-space -E -Z
    -B|--ignore-blank-lines -a|--text --suppress-common-lines --normal
  values:
    { -U: 0 1 3, -C: 1 3, -W|--width: 40, -x|--exclude: "'*.c'", --label: one two, -I|--ignore-matching-lines: "'^p'" }
  forms: [a.txt b.txt, docs src, left.txt right.txt]
  twins: [-u ~ -U 3 ~ --unified=3, -c ~ -C 3, -U 1 ~ --unified=1]

cmp:
  echoes: true
  switches: -b|--print-bytes -l|--verbose -s|--quiet|--silent
  values: { -i|--ignore-initial: "1 1:2", -n|--bytes: 3 1K }
  forms: [a.txt b.txt, left.txt right.txt 1 2]

echo:
  switches: -n -e -E
  forms:
    [a b, "'x\\ty' z", "*.txt", '"$NAME" $WORDS', "a{1,2} {1..3}", ~ ./a, $((1+2)), "-x -y", "$(wc -l a.txt)", "'a  b'"]
  twins: ["a{1,2} ~ a1 a2 ~ a2 a1", "{1..3} ~ 1 2 3 ~ {01..3}", $((1+2)) ~ $(( 1 + 2 )) ~ $((1 2)), a b ~ 'a b']

printf: { forms: ["'%s-%s\\n' a b", "'%d\\n' 010 -5", "'%s\\n' docs/* \"$WORDS\""] }

seq:
  switches: -w|--equal-width
  values: { -s|--separator: ", ' '", -f|--format: "%03g" }
  forms: ["3", 8 10, 1 2.0 5, -2 2, 3 -1 1]

expr: { forms: [7 - 2, 2 + 3 \* 4, length a.txt, -1 + -2] }

date:
  switches: -u|--utc|--universal -R|--rfc-email
  values: { -d|--date: "@86400 2021-03-04", -r|--reference: a.txt }
  attached: { -I|--iso-8601: seconds date }
  forms: [-d 2020-02-03, -d @1000 +%F, -r a.txt '+%s %Y']

test:
  { forms: [-f a.txt, -d docs -a ! -e none, 1 -lt 2, a.txt -nt b.txt, -n "$WORDS", -h link -o -s none, a.txt = a.txt] }
