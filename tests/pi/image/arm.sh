#!/bin/bash
# Unpacks Debian 13 for arm64 into FOLDER, with the Python that a Pi has: arm.sh FOLDER
set -euo pipefail
rm -rf "$1"

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
mmdebstrap --arch=arm64 --variant=essential --include=python3-venv,python3-gpiozero \
    --dpkgopt=path-exclude=/usr/share/{doc,man,locale}/'*' trixie "$1" ${mirror:+"$mirror"}
