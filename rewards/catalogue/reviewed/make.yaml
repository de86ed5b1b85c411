version: 2
tools:
  make:
    source: GNU Make 4.3
    operands: [{ type: text, many: true }]
    order: [[--keep-going, --no-keep-going]]
    options:
      --directory|-C: path
      --file|--makefile|-f: path
      --include-dir|-I: path
      # Its value is optional, but it takes a number in the next word.
      --jobs|-j: text
      --load-average|--max-load|-l: text
      --output-sync|-O: { attached: true }
      --always-make|-B: 0
      --environment-overrides|-e: 0
      --ignore-errors|-i: 0
      --keep-going|-k: 0
      --no-keep-going|--stop|-S: 0
      --dry-run|--just-print|--recon|-n: 0
      --question|-q: 0
      --touch|-t: 0
      --old-file|--assume-old|-o: text
      --what-if|--new-file|--assume-new|-W: text
      --no-builtin-rules|-r: 0
      --no-builtin-variables|-R: 0
      --silent|--quiet|-s: 0
      --print-directory|-w: 0
      --no-print-directory: 0
      --print-data-base|-p: 0
      --debug: { attached: true }
      -d: 0
      --trace: 0
      --warn-undefined-variables: 0
      --version|-v: 0
