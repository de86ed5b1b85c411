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

  scp:
    source: OpenSSH 9.2
    options_first: true
    operands: [{ type: source_path, many: true }, path]
    order: [["-4", "-6"], [-q, -v], ["-3", -R], [-O, -s]]
    options:
      <<:
        - *connecting
        - &copying { -P: { type: text, usual: 22 }, -p: 0, -r: 0, -l: text, -S: path, -D: text, -X: text }
      "-3": 0
      -B: 0
      -O: 0
      -R: 0
      -s: 0
      -T: 0

  sftp:
    source: OpenSSH 9.2
    options_first: true
    operands: [{ many: true }]
    order: [["-4", "-6"], [-q, -v], [-b, -N]]
    options: { <<: [*connecting, *copying], -a: 0, -B: text, -b: path, -f: 0, -N: 0, -R: text, -s: text }

  ssh-keygen:
    source: OpenSSH 9.2
    options_first: true
    operands: [{ type: path, many: true }]
    options:
      -t: caseless
      -b: text
      -f: path
      -C: text
      -N: text
      -P: text
      -a: text
      -m: caseless
      -E: { type: caseless, default: sha256 }
      -F: text
      -R: text
      -r: text
      -s: path
      -I: text
      -n: text
      -V: text
      -z: text
      -O: text
      -M: text
      -Y: text
      -Z: text
      -D: text
      -w: text
      -A: 0
      -B: 0
      -c: 0
      -e: 0
      -g: 0
      -H: 0
      -h: 0
      -i: 0
      -K: 0
      -k: 0
      -L: 0
      -l: 0
      -o: 0
      -p: 0
      -Q: 0
      -q: 0
      -U: 0
      -u: 0
      -v: 0
      -y: 0
