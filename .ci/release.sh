#!/usr/bin/env bash
# Run before a release. Verifies every package, then runs a real scan outside the checkout from the packages
# and from git. Each package builds its own set of dependencies, which is too slow for every change.
set -euo pipefail
cd "$(dirname "$0")/.."

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# One target folder and one profile for all three builds, so that they share what they can.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
profile=$scratch/profile.toml
sed -n '/^\[profile/,$p' Cargo.toml >"$profile"

cargo install --quiet --debug --locked --git "file://$root" --rev "$(git rev-parse HEAD)" \
    --root "$scratch/installed" agentready-cli
(cd "$scratch" && installed/bin/agentready demo | grep '^Score 59')

cargo package --workspace --config "$profile"

cd "$scratch"
echo '[patch.crates-io]' >patch.toml
for package in "$CARGO_TARGET_DIR"/package/agent*.crate; do
    tar -xzf "$package"
    folder=$(basename "$package" .crate)
    echo "${folder%-*} = { path = \"$scratch/$folder\" }" >>patch.toml
done
cd agentready-cli-*
cargo run --quiet --config "$profile" --config ../patch.toml -- demo | grep '^Score 59'

# The wheel, and pip's own build from git.
python3 -m venv "$scratch/python"
pip=("$scratch/python/bin/pip" --quiet --disable-pip-version-check)
export MATURIN_PEP517_ARGS='--profile dev'
"${pip[@]}" wheel --wheel-dir "$scratch/wheels" "$root/bindings/python"
for source in "$scratch"/wheels/*.whl "git+file://$root@$(git -C "$root" rev-parse HEAD)#subdirectory=bindings/python"; do
    "${pip[@]}" install --force-reinstall "$source"
    "$scratch/python/bin/agentready" demo | grep '^Score 59'
done
