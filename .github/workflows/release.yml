# On a tag such as v0.2.0: builds the programs and the page, attaches them to a release, and publishes the page.
# Pages must have "GitHub Actions" as its source, and the environment `github-pages` must allow these tags.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/release
      - run: .ci/page
      - run: cp target/page/oddsmith.html target/page/index.html
      - run: gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md target/archives/* target/page/oddsmith.html
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/page

  publish-page:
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
        uses: actions/deploy-pages@v4
