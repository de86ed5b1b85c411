env:
  switches: -i|--ignore-environment -0|--null
  values: { -u|--unset: NAME WORDS, -C|--chdir: docs src }
  forms: [A=1 B=2 printenv A B NAME, A=1 A=2 printenv A, ls -l -a, A=1 sort -r -u a.txt]

timeout:
  switches: --preserve-status --foreground -v|--verbose
  values: { -s|--signal: TERM 9, -k|--kill-after: 5 1m }
  forms: [60 ls -l -s, 2m grep -v -i apple a.txt]
  twins: [60 ~ 1m ~ 60s, TERM ~ 15 ~ SIGTERM]

nice:
  values: { -n|--adjustment: 1 5 10 }
  forms: [nice, cat -n a.txt, -n 3 head -n 2 a.txt]

stdbuf:
  values: { -o|--output: L 0 1K, -e|--error: 0, -i|--input: 0 }
  forms: [-o L grep -o -i fig a.txt]

flock:
  switches: -s|--shared -x|--exclusive -n|--nonblock -o|--close
  values: { -w|--timeout: 1 }
  forms: [a.txt ls -s -x docs, lock -c 'wc -l a.txt']

command:
  switches: -p -v -V
  forms: [ls -p docs, cat -v a.txt, egrep -c apple a.txt]
  twins: [egrep ~ grep -E]

sh: &sh
  switches: -e -u -f -n -C -a -s
  values: { -o: noglob errexit }
  forms:
    [
      -c 'ls -l -a docs',
      "-c 'false; echo *.txt $0 $1' x y",
      run.sh -e one,
      "-c 'echo a{1,2} &>/dev/null; wait'",
      "-c 'echo {a,b}'",
    ]
  twins:
    - '''ls -l -a docs'' ~ ''ls -al ./docs'' ~ "ls  docs -la;"'
    - "'echo {a,b}' ~ 'echo a b'"
    - "'echo a{1,2} &>/dev/null; wait' ~ 'echo a{1,2} >/dev/null 2>&1; wait'"
bash: { <<: *sh, switches: -e -u -f -n -C -a -s -B --norc --posix --noprofile }

perl:
  echoes: true
  switches: -n -p -l -a -w
  values: { -e: "'s/a/b/;' 'print $F[1];'" }
  attached: { -i: .bak, -F: ",", "-0": 777 040 }
  forms: [-p -e 's/p/q/;' a.txt, -e 'print @ARGV;' a.txt b.txt, -l -n -e 'print length;' a.txt]

read:
  output: "; declare -p one two list"
  switches: -r -s
  values: { -d: "e ''", -n: 3, -N: 9, -a: list, -p: ask }
  forms: [one, one two]

set:
  output: '; echo "$-" "$@"'
  switches: -e -u -f -a -C +e +f
  values: { -o: noglob errexit, +o: noglob }
  forms: [-e, -u one two, -- -f]

cd: { output: "&& pwd", switches: -L -P, forms: [docs, shortcut, deep/.., ~/src] }
