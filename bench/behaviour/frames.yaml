# Shell around generated commands. A pair may use two frames of one family, whether or not they mean the same.
# CMD is a whole command, FILTER reads standard input, and TOOL is a command with its last operand cut off.
- [CMD | FILTER, "CMD|FILTER", CMD; FILTER, CMD |& FILTER, CMD 2>&1 | FILTER, FILTER | CMD]
- [CMD | FILTER | wc -c, CMD | FILTER | wc --bytes, CMD | wc -c | FILTER]
- [CMD | tail -n 1, CMD | tail -1, CMD | tail --lines=1]
- [
    CMD && FILTER,
    "CMD&&FILTER;",
    CMD; FILTER,
    CMD || FILTER,
    "{ CMD; } && FILTER",
    (CMD) && FILTER,
    "if CMD; then FILTER; fi",
  ]
- - CMD >../logs/out
  - CMD 1> ../logs/./out
  - ">../logs/out CMD"
  - CMD >>../logs/out
  - CMD >| ../logs/out
  - CMD 2>../logs/out
- - CMD >../logs/out 2>&1
  - CMD &>../logs/out
  - CMD >& ../logs/out
  - CMD 2>&1 >../logs/out
  - CMD 2>../logs/out >&2
  - CMD >../logs/out 2>../logs/out
- [CMD >../logs/out 2>/dev/null, CMD 2>/dev/null >../logs/out, CMD >/dev/null >../logs/out, CMD >../logs/out >/dev/null]
- [
    FILTER <a.txt,
    "<a.txt FILTER",
    FILTER 0< ./a.txt,
    FILTER a.txt,
    cat a.txt | FILTER,
    FILTER <<<a.txt,
    FILTER <<< 'a.txt',
  ]
- ['echo "$(CMD)"', echo $(CMD), 'echo "`CMD`"', 'echo "$( CMD )"', "echo `CMD`"]
- ['x=$(CMD); echo "${#x}"', 'x="$(CMD)"; echo "${#x}"', 'x=$(CMD) echo "${#x}"']
- [cat <(CMD), cat <( CMD; ), cat < <(CMD)]
- [timeout 60 CMD, timeout 1m CMD, timeout -s TERM 60s CMD, nice CMD, env CMD, command CMD, CMD]
- [A=1 B=$A CMD, B=$A A=1 CMD, A=1 B="$A" CMD]
- [cd docs && CMD, cd ./docs && CMD, cd docs/ && CMD, cd shortcut && CMD, cd docs; CMD]
- [bash -c SCRIPT, bash -c -- SCRIPT, sh -c SCRIPT, eval SCRIPT, bash SCRIPT -c]
- - for f in *.txt; do TOOL "$f"; done
  - for f in *.txt; do TOOL "${f}"; done
  - for f in *.txt; do TOOL $f; done
  - for f in ./*.txt; do TOOL "$f"; done
  - for f in '*.txt'; do TOOL "$f"; done
  - for f in *".txt" ; do TOOL "./$f" ; done
- - find docs src -name '*.txt' -exec TOOL {} \;
  - find docs src -name '*.txt' -exec TOOL '{}' ';'
  - find docs src -name \*.txt -a -exec TOOL {} \;
  - find docs src -name '*.txt' -exec TOOL {} +
  - find docs src -name '*.txt' -execdir TOOL {} \;
  - find docs src -name '*.txt' | xargs TOOL
  - find docs src -name '*.txt' -print | xargs TOOL
  - find docs src -name '*.txt' -print0 | xargs -0 TOOL
  - find docs src -name '*.txt' -print0 | xargs --null TOOL
  - find docs src -name '*.txt' | xargs -I{} TOOL {}
  - find docs src -name '*.txt' | xargs -I % TOOL %
  - find docs src -name '*.txt' | xargs -i TOOL {}
