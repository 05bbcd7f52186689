name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # Debian, for its Chromium
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # the tests take released lessons from the history
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run
