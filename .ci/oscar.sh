#!/usr/bin/env bash
# Installs and seeds the django-oscar shop that `testkit::Oscar` starts.
set -euo pipefail

shop=${CI_TOOLS:-$HOME/.cache/agentready-ci}/oscar
settings=${AGENTREADY_DATA:-$(dirname "$0")/../../shared/data}/../oscar
[ -e "$shop/ready" ] && exit 0

rm -rf "$shop"
mkdir -p "$shop/media"
install -m 644 "$settings"/*.py "$shop"
cd "$shop"
python3 -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check 'django-oscar[sorl-thumbnail]==4.2.1' whoosh
export PYTHONPATH=$PWD DJANGO_SETTINGS_MODULE=shop_settings
venv/bin/django-admin migrate -v0
venv/bin/python seed.py
cp venv/lib/python3*/site-packages/oscar/static/oscar/img/image_not_found.jpg media/
touch ready
