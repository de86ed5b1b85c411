version: 2
tools:
  echo:
    source: &bash GNU bash 5.2.15
    options_first: true
    keeps_marker: true
    glues: false
    equals: false
    operands: [{ type: text, many: true }]
    order: [[-e, -E]]
    options:
      -n: 0
      -e: 0
      -E: 0
