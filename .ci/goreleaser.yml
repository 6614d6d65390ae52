# The release archives. From the repository's root: goreleaser release --config .ci/goreleaser.yml --clean --skip=publish
version: 2
project_name: mexcheck
dist: .ci/dist # which git ignores, or Go would mark the version as dirty

before:
  hooks:
    - sh -c 'go run ./internal/licences/write > .ci/licences.txt'

builds:
  - main: ./cmd/mexcheck
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    # Go takes the version from the tag, as for go install. The default ldflags would add the time.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "mexcheck_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    builds_info: { owner: root, group: root, mode: 0755, mtime: "{{ .CommitDate }}" }
    files:
      - { src: README.md, info: &text { owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}" } }
      - { src: SPEC.md, info: *text }
      - { src: .ci/licences.txt, strip_parent: true, info: *text }
      - { src: docs, info: *text }
      - { src: fixtures, info: *text }

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Version }}-{{ .ShortCommit }}"

changelog:
  disable: true

release:
  draft: true # a person looks, and then publishes
