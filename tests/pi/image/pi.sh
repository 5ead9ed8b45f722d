#!/bin/bash
# Runs inside the unpacked system. Makes it what Raspberry Pi Imager leaves, as far as the hub can tell.
set -euo pipefail
wheel=$(echo /usr/share/python-wheels/pip-*.whl)
pip() { python3 "$wheel/pip" install --quiet --root-user-action=ignore --no-warn-script-location "$@"; }

groupadd --force gpio
id pi &>/dev/null || useradd --create-home --shell /bin/bash --password '*' --groups sudo,gpio,dialout,netdev pi
echo 'pi ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/pi
install -D -m 644 /opt/key.pub /home/pi/.ssh/authorized_keys
echo raspberrypi >/etc/hostname
echo '127.0.0.1 localhost raspberrypi' >/etc/hosts
echo '/dev/vda / ext4 noatime 0 1' >/etc/fstab
echo 0 >/etc/blanking
: >/etc/resolv.conf
systemd-machine-id-setup

# Raspberry Pi OS packages lgpio, and Debian does not. This is the same library, from PyPI.
rm -rf /tmp/lgpio && mkdir -p /tmp/lgpio/DEBIAN
pip --target /tmp/lgpio/usr/lib/python3/dist-packages lgpio
printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: amd64' \
    'Maintainer: Tablebell' 'Description: lgpio' >/tmp/lgpio/DEBIAN/control
dpkg-deb --build -Znone /tmp/lgpio /tmp/lgpio.deb >/dev/null
dpkg --install /tmp/lgpio.deb >/dev/null

# Imager's system has no Mosquitto. The guest has no way out, so apt is to find it on the disk.
dpkg --purge mosquitto >/dev/null
deb=$(echo /opt/debs/*.deb)
printf '%s\n' "$(dpkg-deb --field "$deb")" "Filename: ./${deb##*/}" "Size: $(stat -c %s "$deb")" \
    "SHA256: $(sha256sum <"$deb" | cut -d ' ' -f 1)" >/opt/debs/Packages
echo 'deb [trusted=yes] file:/opt/debs ./' >/etc/apt/sources.list

# Unpacking and compiling these would take `make pi` many minutes under emulation.
# It still has to fetch gpiozero, as apt's is too old.
grep -v gpiozero /opt/requirements.txt >/tmp/requirements.txt
pip --break-system-packages hatchling --requirement /tmp/requirements.txt

# The last release, as its `make pi` installs it. The upgrade's test moves it into place.
if [ ! -d /opt/released-venvs ]; then
    PYTHONPATH=/opt/released python3 -c \
        'import pathlib, hub.setup.pi.install as i; i._build(pathlib.Path("/home/pi/.venvs/tablebell-a"), [])'
    ln -s tablebell-a /home/pi/.venvs/tablebell
    mv /home/pi/.venvs /opt/released-venvs
fi
chown -R pi: /home/pi /opt/released-venvs

systemctl --quiet enable simulate-pi.service ssh.socket
# None of these touches the hub, and each boot is paid for thirty times.
systemctl --quiet disable ssh.service
systemctl --quiet mask {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all,fstrim}.timer \
    e2scrub_reap.service getty.target modprobe@{drm,dm_mod,efi_pstore,fuse,loop}.service \
    {dev-hugepages,dev-mqueue,sys-kernel-debug,sys-kernel-tracing}.mount \
    systemd-{binfmt,update-utmp,update-utmp-runlevel}.service NetworkManager-dispatcher.service 2>/dev/null
mkdir -p /etc/systemd/system/systemd-udev-trigger.service.d
printf '%s\n' '[Service]' 'ExecStart=' 'ExecStart=udevadm trigger -c add -s block -s net -s gpio -s rfkill' \
    >/etc/systemd/system/systemd-udev-trigger.service.d/few.conf
echo virtio_net >/etc/modules-load.d/network.conf
rm -rf /var/log/journal
