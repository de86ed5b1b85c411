version: 2
tools:
  gpg:
    source: GnuPG 2.2.40
    options_first: true
    operands:
      - type: path
        many: true
        when: &files
          - --encrypt
          - --symmetric
          - --decrypt
          - --sign
          - --clear-sign
          - --detach-sign
          - --verify
          - --import
          - --dearmor
      - { type: text, many: true, unless: *files }
    options:
      --encrypt|-e: 0
      --symmetric|-c: 0
      --decrypt|-d: 0
      --sign|-s: 0
      --clear-sign|--clearsign: 0
      --detach-sign|-b: 0
      --verify: 0
      --dearmor: 0
      --list-packets: 0

      --list-keys|--list-public-keys|--list-key|-k: 0
      --list-secret-keys|-K: 0
      --list-signatures|--list-sigs: 0
      --check-signatures|--check-sigs: 0
      --show-keys|--show-key: 0
      --fingerprint: 0
      --generate-key|--gen-key: 0
      --full-generate-key|--full-gen-key: 0
      --quick-generate-key|--quick-gen-key: 0
      --generate-revocation|--gen-revoke: 0
      --edit-key: 0
      --sign-key: 0
      --lsign-key: 0
      --import: 0
      --export: 0
      --export-secret-keys|--export-secret-key: 0
      --export-secret-subkeys: 0
      --export-ownertrust: 0
      --import-ownertrust: 0
      --send-keys|--send-key: 0
      --receive-keys|--recv-keys|--recv-key: 0
      --search-keys: 0
      --refresh-keys: 0
      --card-status: 0
      --delete-keys|--delete-key: &destroys { arity: 0, destroys: true }
      --delete-secret-keys|--delete-secret-key: *destroys
      --delete-secret-and-public-keys: *destroys

      --output|-o: path
      --armor|--armour|-a: 0
      --recipient|-r: { type: text, unordered: true }
      --hidden-recipient|-R: { type: text, unordered: true }
      --local-user|-u: text
      --default-key: text
      --cipher-algo: caseless
      --digest-algo: caseless
      --passphrase: text
      --passphrase-file: path
      --passphrase-fd: text
      --pinentry-mode: text
      --trust-model: text
      --keyserver: url
      --keyid-format: caseless
      --with-colons: 0
      --with-fingerprint: 0
      --with-keygrip: 0
      --homedir: path
      # A bare name is looked for in the home directory, so `./` counts.
      --keyring: text
      --no-default-keyring: 0
      --batch: 0
      --yes: 0
      --no-tty: 0
      --quiet|-q: 0
      --verbose|-v: 0
      --dry-run|-n: 0
