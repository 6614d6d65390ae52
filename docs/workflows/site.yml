# For mexcheck's own repository: a tag such as v1.2.3 publishes the checker and the atlas on GitHub Pages.
name: Site

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-latest
    environment: signing # which holds the key, and must admit the tags v*
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the version comes from the tag
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build the site
        env:
          MEXCHECK_KEY: ${{ secrets.MEXCHECK_KEY }}
        run: |
          go run -buildvcs=true ./cmd/mexcheck-site -o "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
