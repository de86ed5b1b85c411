pr:
  echoes: true
  switches: -a|--across -d|--double-space -F|--form-feed -J|--join-lines -m|--merge -t|--omit-header -T -2 -3 -c -v
  values: { -l|--length: 5 20, -w|--width: 30, -W|--page-width: 20, -o|--indent: 2, -h|--header: title, --columns: 2 }
  attached: { -s|--separator: ":", -S|--sep-string: "=", -n|--number-lines: "3" }
  forms: [-D today a.txt, -D today -2 a.txt b.txt]

numfmt:
  values: { --to: si iec, --from: si iec, --padding: 8, --suffix: B, --round: up down, --format: "%.2f" }
  forms: ["--to iec 2048 1500000", "--from si 1K"]

hexdump:
  switches: -b -c -C|--canonical -d -o -x|--two-bytes-hex -v|--no-squeezing
  values: { -n|--length: 8 1K, -s|--skip: 2 010 }
  forms: [blob.bin, words.txt blob.bin]

cksum:
  echoes: true
  switches: --tag --untagged -z|--zero
  values: { -a|--algorithm: md5 crc blake2b, -l|--length: 16 }
  forms: [a.txt, -a sha1 a.txt b.txt]

sdiff:
  switches: -i|--ignore-case -b -W|--ignore-all-space -E -Z -B -l|--left-column -s|--suppress-common-lines -t
  values: { -w|--width: 30 }
  forms: [a.txt b.txt]

csplit:
  switches: -k|--keep-files -s|--quiet -z|--elide-empty-files --suppress-matched
  values: { -f|--prefix: xx part, -n|--digits: 2 3, -b|--suffix-format: "%d.part" }
  forms: [a.txt 3 6, "a.txt /pear/ '{*}'"]

gawk:
  switches: -b|--characters-as-bytes -c|--traditional -P|--posix -n|--non-decimal-data -S|--sandbox
  values:
    { -F|--field-separator: ",", -v|--assign: FS=p n=2, -e|--source: "'{print 1}' '{print $1}'", -f|--file: sum.awk }
  forms: ["'{print $1 + n}' numbers.txt", "-e '{print NF}' a.txt table.csv"]
