"""Fills MinIO through its console's API, whose address is the argument."""
import json
import os
import sys
import urllib.request

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())


def post(path, body, kind="application/json"):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    opener.open(urllib.request.Request(f"{sys.argv[1]}/api/v1/{path}", data, {"Content-Type": kind})).read()


def upload(bucket, name, size):
    head = f'--part\r\nContent-Disposition: form-data; name="{size}"; filename="file"\r\nContent-Type: text/plain\r\n\r\n'
    body = head.encode() + b"x" * size + b"\r\n--part--\r\n"
    post(f"buckets/{bucket}/objects/upload?prefix={name}", body, "multipart/form-data; boundary=part")


post("login", {"accessKey": os.environ["MINIO_ROOT_USER"], "secretKey": os.environ["MINIO_ROOT_PASSWORD"]})
for bucket in ["aerial-photos", "invoices", "surveys"]:
    post("buckets", {"name": bucket, "versioning": {"enabled": bucket == "invoices"}})
for name, size in [
    ("coastline.csv", 4096), ("footpaths.gpx", 18432), ("legend.txt", 310), ("quarry-2023.csv", 7168),
    ("quarry-2024.csv", 9216), ("drafts/ridge.csv", 512), ("signed-off/estuary.csv", 2048),
]:
    upload("surveys", name, size)
for user, policy in [("bastian", "readwrite"), ("liesel", "readonly"), ("plotter", "writeonly"), ("tomasz", "diagnostics")]:
    post("users", {"accessKey": user, "secretKey": "trig-point-22", "groups": [], "policies": [policy]})
for group, members in [("accounts", ["liesel"]), ("field-team", ["bastian", "tomasz"]), ("print-room", ["plotter"])]:
    post("groups", {"group": group, "members": members})
