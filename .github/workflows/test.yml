# This workflow passes actionlint, but has not yet run on GitHub.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # This image brings a Chromium that is no snap.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          # It would look for the pnpm that package.json names, which npx fetches only later.
          package-manager-cache: false
      - run: bash scripts/system-packages.sh
      - name: Let bubblewrap create user namespaces
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test
      - run: node scripts/check-install/main.js
