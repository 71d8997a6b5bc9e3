name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The macOS runner is Apple silicon.
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      ONNXRUNTIME_NODE_INSTALL: skip
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - if: runner.os == 'Linux'
        run: npm run format:check && npm run lint && npm run typecheck
      - name: Let Chromium's sandbox start outside an installed package
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test
      - run: npm run test:long
      - name: Fetch the full public bank
        if: runner.os == 'Linux'
        run: |
          TOGMAL_HOME="$RUNNER_TEMP/home" npm run togmal -- bank fetch
          echo "TOGMAL_TEST_HOME=$RUNNER_TEMP/home" >> "$GITHUB_ENV"
          echo "TOGMAL_MIRROR=https://raw.githubusercontent.com" >> "$GITHUB_ENV"
      - if: runner.os == 'Linux'
        run: npm run test:bank
      - run: npm run test:e2e
      - name: Build the installers
        shell: bash
        run: npm run package -- "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: npm run test:release -- packaged
      - uses: actions/upload-artifact@v4
        with:
          name: togmal-desktop-${{ runner.os }}
          path: release/togmal-desktop-*
          if-no-files-found: error
