# Gates the certificates under results/. Pull requests never see the key; only main signs.
name: Check the results

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash # which sets pipefail; the default shell does not

env:
  # The program sees the signing key, so it is built from your own copy, at a commit that you chose.
  # The copy must be public, or the secret MEXCHECK_TOKEN must hold a token that can read it.
  MEXCHECK_REPOSITORY: ${{ github.repository_owner }}/mexcheck
  MEXCHECK_COMMIT: "0000000000000000000000000000000000000000" # put the whole hash here
  BASELINE: "" # if some failures are to stay on record, the file that verify --json wrote

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/checkout@v6
        with:
          repository: ${{ env.MEXCHECK_REPOSITORY }}
          ref: ${{ env.MEXCHECK_COMMIT }}
          token: ${{ secrets.MEXCHECK_TOKEN || github.token }}
          persist-credentials: false
          path: .mexcheck
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build mexcheck
        run: |
          test "$(git -C .mexcheck rev-parse HEAD)" = "$MEXCHECK_COMMIT"
          go install -C .mexcheck ./cmd/mexcheck
      - name: Verify
        run: |
          mexcheck verify results ${BASELINE:+--baseline "$BASELINE"} --markdown "$GITHUB_STEP_SUMMARY" --junit junit.xml --html results.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: results
          path: |
            junit.xml
            results.html

  sign:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: gate
    runs-on: ubuntu-latest
    environment: signing
    steps:
      - uses: actions/checkout@v6
      - uses: actions/checkout@v6
        with:
          repository: ${{ env.MEXCHECK_REPOSITORY }}
          ref: ${{ env.MEXCHECK_COMMIT }}
          token: ${{ secrets.MEXCHECK_TOKEN || github.token }}
          persist-credentials: false
          path: .mexcheck
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build mexcheck
        run: |
          test "$(git -C .mexcheck rev-parse HEAD)" = "$MEXCHECK_COMMIT"
          go install -C .mexcheck ./cmd/mexcheck
      - name: Sign
        env:
          MEXCHECK_KEY: ${{ secrets.MEXCHECK_KEY }}
        run: |
          mexcheck verify results ${BASELINE:+--baseline "$BASELINE"} --report report.json
      - name: Check the report
        run: |
          mexcheck report check report.json --pubkey signer.pub ${BASELINE:+--baseline "$BASELINE"} results
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.json
