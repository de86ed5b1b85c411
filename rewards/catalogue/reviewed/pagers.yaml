version: 2
tools:
  less:
    source: less 590
    filter: true
    operands: [{ type: path, many: true }]
    options:
      --LINE-NUMBERS|-N: 0
      --chop-long-lines|-S: 0
      --RAW-CONTROL-CHARS|-R: 0
      --quit-if-one-screen|-F: 0
      --no-init|-X: 0
      --ignore-case|-i: 0
      --IGNORE-CASE|-I: 0
      --pattern|-p: pattern
    order: [[-i, -I]]

  more:
    source: util-linux 2.38.1
    filter: true
    operands: [{ type: path, many: true }]
    options:
      --silent|-d: 0
      --squeeze|-s: 0
      --lines|-n: text
