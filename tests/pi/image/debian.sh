#!/bin/bash
# Unpacks Debian 12 into FOLDER/root, with a kernel that can simulate pins: debian.sh FOLDER
set -euo pipefail
cd "$1"
rm -rf root

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
system=systemd-sysv,udev,dbus,kmod,e2fsprogs,sudo,openssh-server,iproute2,procps,curl,make
network=network-manager,wpasupplicant,iw,wireless-regdb,dnsmasq-base,nftables
hub=mosquitto,polkitd,python3-venv,python3-gpiozero
kernel=linux-image-amd64,linux-headers-amd64,linux-source-6.1,busybox-static,cpio,xz-utils
unused=(/etc/kernel/postinst.d/'*' /usr/share/{doc,man,locale}/'*'
    /lib/modules/'*'/kernel/{sound,drivers/{gpu,media,scsi,infiniband,net/ethernet}}/'*')
# shellcheck disable=SC2016
keep='cd "$1/opt" && mkdir debs && cd debs && APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get download mosquitto'
mmdebstrap --variant=apt --include="$system,$network,$hub,$kernel" --customize-hook="$keep" \
    "${unused[@]/#/--dpkgopt=path-exclude=}" bookworm root ${mirror:+"$mirror"}
