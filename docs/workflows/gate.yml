# Gates the certificates under results/. Pull requests need no secret; only main signs.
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
  MEXCHECK_VERSION: latest # pin a version, so that reports can be reproduced

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install "github.com/mexcheck/mexcheck/cmd/mexcheck@$MEXCHECK_VERSION"
      - name: Verify
        run: |
          mexcheck verify results --markdown "$GITHUB_STEP_SUMMARY" --junit junit.xml --html results.html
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
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install "github.com/mexcheck/mexcheck/cmd/mexcheck@$MEXCHECK_VERSION"
      - name: Sign
        env:
          MEXCHECK_KEY: ${{ secrets.MEXCHECK_KEY }}
        run: |
          mexcheck verify results --report report.json
      - name: Check the report
        run: |
          mexcheck report check report.json --pubkey signer.pub results
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.json
