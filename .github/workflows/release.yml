name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  binary:
    strategy:
      matrix:
        include:
          - {target: x86_64-unknown-linux-musl, runner: ubuntu-24.04}
          - {target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm}
          - {target: x86_64-apple-darwin, runner: macos-latest}
          - {target: aarch64-apple-darwin, runner: macos-latest}
          - {target: x86_64-pc-windows-msvc, runner: windows-latest}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: rustup toolchain install && rustup target add "$TARGET"
      - run: cargo build --release --locked --bin crdcheck --target "$TARGET"
      - name: Archive
        run: |
          mkdir dist
          cd "target/$TARGET/release"
          cp ../../../LICENSE .
          archive="../../../dist/crdcheck-$GITHUB_REF_NAME-$TARGET"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$archive.zip" crdcheck.exe LICENSE
          else
            tar -czf "$archive.tar.gz" crdcheck LICENSE
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version-file: .nvmrc
      - uses: mamba-org/setup-micromamba@v2
      - name: Compare the tag with the version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - run: npm run build -- package playground extension
        env:
          CRDCHECK_IMAGES_URL: ${{ github.server_url }}/${{ github.repository }}/raw/${{ github.ref_name }}/vscode-extension
      - run: tar -czf "dist/crdcheck-playground-$GITHUB_REF_NAME.tar.gz" -C dist playground
      # By this, the action and the hook know that the binaries were built from their sources.
      - run: scripts/source-digest > dist/SOURCE_DIGEST
      - uses: actions/upload-artifact@v4
        with:
          name: release-web
          path: |
            dist/crdcheck-*
            dist/SOURCE_DIGEST
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/playground

  publish:
    needs: [test, binary, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      PUBLISH_PACKAGE: ${{ secrets.NPM_TOKEN != '' }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum crdcheck-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes \
            crdcheck-* SHA256SUMS SOURCE_DIGEST
      - name: Publish the npm package
        if: env.PUBLISH_PACKAGE == 'true'
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish ./crdcheck-*.tgz

  extension:
    needs: publish
    if: vars.AZURE_CLIENT_ID != ''
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    # Entra ID trusts one exact subject. With an environment, that is the same for every tag.
    environment: marketplace
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release-web
      - uses: azure/login@v2
        with:
          client-id: ${{ vars.AZURE_CLIENT_ID }}
          tenant-id: ${{ vars.AZURE_TENANT_ID }}
          allow-no-subscriptions: true
      - name: Show the identity that must be a member of the publisher
        # The resource is Azure DevOps, which holds the Marketplace's accounts.
        run: >-
          az rest --url https://app.vssps.visualstudio.com/_apis/profile/profiles/me
          --resource 499b84ac-1321-427f-aa17-267ca6975798 --query id
      - run: npx --yes @vscode/vsce@3 publish --azure-credential --packagePath crdcheck-*.vsix

  playground:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
