# Publishes the course as a web site. Turn it on under Settings → Pages → Source: GitHub Actions.
name: Web site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency:
  group: pages
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # This publishes knn-lessons/ if you have committed one, and otherwise the course's lessons.
      - run: pip install uv && uv run --extra web knn-teach web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web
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
        uses: actions/deploy-pages@v4
