version: 2
tools:
  # Options may follow the host. The first other word after it starts the remote command.
  ssh:
    source: OpenSSH 9.2
    operands: [{ type: text, user: -l }, command_line]
    order: [["-4", "-6"], [-A, -a], [-K, -k], [-t, -T, -N], [-X, -x, -Y], [-q, -v]]
    options:
      <<: &connecting
        "-4": 0
        "-6": 0
        -A: 0
        -C: 0
        -c: text
        -F: path
        -i: path
        -J: text
        -o: { type: text, unordered: true }
        -q: 0
        -v: 0
      -p: { type: text, usual: 22 }
      -l: text
      -L: &forward { type: text, unordered: true }
      -R: *forward
      -D: *forward
      -W: text
      -w: text
      -B: text
      -b: text
      -E: path
      -e: text
      -I: text
      -m: text
      -O: text
      -Q: text
      -S: path
      -a: 0
      -f: 0
      -G: 0
      -g: 0
      -K: 0
      -k: 0
      -M: 0
      -N: 0
      -n: 0
      -s: 0
      -T: 0
      -t: 0
      -V: 0
      -X: 0
      -x: 0
      -Y: 0
      -y: 0
