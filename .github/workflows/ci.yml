name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # The free Android kit is made of Debian's packages.
    container: rust:1.95-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot read a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # Without this secret each run signs with a new key, and its APK cannot update an installed one.
      - name: Restore the signing key
        if: github.event_name == 'push'
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
        run: |
          if [ -n "$KEYSTORE" ]; then
            mkdir -p ~/.android
            echo "$KEYSTORE" | base64 --decode > ~/.android/debug.keystore
          fi
      - run: scripts/test
      - run: scripts/test phone windows browsers
      - name: Build the page, and beside it an APK whose links lead there
        env:
          LIGHTLAB_WEB_ADDRESS: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
        run: |
          web/build
          android/build
          mkdir target/published
          tar -czf target/published/lightlab-web.tar.gz -C web/dist .
          cp target/lightlab.apk target/published
          cp target/lightlab.apk web/dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist
      - uses: actions/upload-artifact@v4
        with:
          name: lightlab-web-and-android
          path: target/published

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs on any C library that is as new as its builder's.
          - { name: linux-x86_64, runner: ubuntu-22.04, program: lightlab }
          - { name: macos-arm64, runner: macos-latest, program: lightlab }
          - { name: windows-x86_64, runner: windows-latest, program: lightlab.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test portable
      - name: Build, draw a picture, and pack
        env:
          LIGHTLAB_WEB_ADDRESS: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
        run: |
          cargo run --locked --release -- render combined -o target/combined.png
          tar -czf target/lightlab-${{ matrix.name }}.tar.gz README.md LICENSE-* fonts/OFL.txt \
            -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: lightlab-${{ matrix.name }}
          path: target/lightlab-${{ matrix.name }}.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: [test, desktop]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: lightlab-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes lightlab*

  publish:
    if: github.event_name == 'push' && github.ref_type == 'branch'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
