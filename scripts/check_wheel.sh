#!/usr/bin/env bash
# Build the wheel, and run the demo from it outside the checkout. Needs .venv for the dependencies.
set -euo pipefail
python=$PWD/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" -m pip wheel --quiet --no-deps --wheel-dir "$scratch" .
"$python" -m pip install --quiet --no-deps --target "$scratch/site" "$scratch"/bywhom-*.whl
diff --recursive --brief --exclude __pycache__ src/bywhom "$scratch/site/bywhom"
cd "$scratch"
PYTHONPATH=site "$python" site/bin/bywhom demo >demo.txt
grep --quiet "Ida Holm" demo.txt
echo "The wheel holds the whole package and runs."
