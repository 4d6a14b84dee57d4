# Publishes the static site to GitHub Pages. In the repository's settings, the source of Pages must be GitHub Actions,
# and the environment github-pages must allow tags.
name: Pages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # Go takes the version from the tags.
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go run ./internal/release -platforms "" -out dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
