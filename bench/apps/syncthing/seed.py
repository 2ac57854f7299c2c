"""seed.py DATA: cuts a generated Syncthing configuration off from the network, and adds folders and devices."""

import base64
import copy
import hashlib
import sys
from pathlib import Path
from xml.etree import ElementTree

OPTIONS = {
    "listenAddress": "tcp://127.0.0.1:0",
    "globalAnnounceEnabled": "false",
    "localAnnounceEnabled": "false",
    "relaysEnabled": "false",
    "natEnabled": "false",
    "crashReportingEnabled": "false",
    "stunKeepaliveStartS": "0",
    "autoUpgradeIntervalH": "0",
    "releasesURL": "",
    "urAccepted": "-1",
    "urSeen": "3",
    "setLowPriority": "false",
}
DEVICES = ["Front desk", "Plotter room", "Site tablet", "Tomas laptop"]
# Label, type, number of files, paused, and the devices that share it.
FOLDERS = [
    ("Contracts", "sendonly", 4, False, ["Front desk"]),
    ("Drawings", "sendreceive", 12, False, ["Plotter room", "Tomas laptop"]),
    ("Invoices", "sendreceive", 7, False, ["Front desk", "Tomas laptop"]),
    ("Old tenders", "sendreceive", 2, True, []),
    ("Site photos", "receiveonly", 0, False, ["Site tablet"]),
]


def device_id(name):
    """Syncthing accepts an id without its check digits."""
    return base64.b32encode(hashlib.sha256(name.encode()).digest()).decode().rstrip("=")


data = Path(sys.argv[1])
config = ElementTree.parse(data / "home/config.xml")
root = config.getroot()
options = root.find("options")
for option, value in OPTIONS.items():
    options.find(option).text = value
for notice in options.findall("unackedNotificationID"):
    options.remove(notice)
root.find("device").set("name", "Studio server")

for name in DEVICES:
    device = copy.deepcopy(root.find("defaults/device"))
    device.attrib.update(id=device_id(name), name=name)
    device.find("paused").text = str(name == "Site tablet").lower()
    root.append(device)

for label, kind, files, paused, devices in FOLDERS:
    slug = label.lower().replace(" ", "-")
    (data / slug).mkdir()
    for number in range(files):
        (data / slug / f"{slug}-{number + 1}.txt").write_text(f"{label}, sheet {number + 1}\n" * 40)
    folder = copy.deepcopy(root.find("defaults/folder"))
    folder.attrib.update(id=slug, label=label, path=f"~/{slug}", type=kind)
    folder.find("paused").text = str(paused).lower()
    for name in devices:
        ElementTree.SubElement(folder, "device", id=device_id(name))
    root.append(folder)

config.write(data / "home/config.xml")
