# Tests, builds, signs and publishes one assurance pack. Copy it into the
# repository that holds your packs; docs/packs.md lists what to set.
name: Publish a pack

on:
  workflow_dispatch:
    inputs:
      pack:
        description: The pack's name, or the path of its folder
        required: true
      reference:
        description: Where to publish it, such as registry.example.com/packs/payments
        required: true

permissions:
  contents: read

concurrency: publish-${{ inputs.reference }}

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: packs
    env:
      PACK: ${{ inputs.pack }}
      REFERENCE: ${{ inputs.reference }}
    steps:
      - uses: actions/checkout@v4
        with:
          path: project
          persist-credentials: false

      - name: Fetch baton
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.BATON_REPOSITORY }}
          ref: ${{ vars.BATON_REF }}
          token: ${{ secrets.BATON_REPOSITORY_TOKEN || github.token }}
          path: baton
          persist-credentials: false

      - uses: actions/setup-go@v5
        with:
          go-version-file: baton/go.mod
          cache-dependency-path: baton/go.sum

      - name: Build baton
        run: |
          make -C baton build
          echo "$GITHUB_WORKSPACE/baton/bin" >> "$GITHUB_PATH"

      - name: Test and build the pack
        working-directory: project
        run: |
          baton packs test "$PACK" --threshold 95
          baton packs build "$PACK"

      - name: Sign it
        working-directory: project
        env:
          SIGNING_KEY: ${{ secrets.PACK_SIGNING_KEY }}
          BATON_KEY_PASSWORD: ${{ secrets.PACK_KEY_PASSWORD }}
        run: baton packs sign "$PACK" --key env://SIGNING_KEY

      - name: Publish it
        working-directory: project
        env:
          REGISTRY_USER: ${{ secrets.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          printenv REGISTRY_PASSWORD | docker login "${REFERENCE%%/*}" --username "$REGISTRY_USER" --password-stdin
          baton packs publish "$REFERENCE" "$PACK"
