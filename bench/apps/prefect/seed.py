"""seed.py API_URL: gives Prefect a grocer's flows, deployments, runs, pools and variables."""

import json
import sys
from urllib.request import Request, urlopen

PARAMETERS = {
    "type": "object",
    "title": "Parameters",
    "properties": {
        "store": {"type": "string", "title": "store", "position": 0},
        "batch_size": {"type": "integer", "title": "batch_size", "position": 1},
        "dry_run": {"type": "boolean", "title": "dry_run", "position": 2},
    },
}
# Flow, deployment, pool, cron, tag, and a run with its state.
JOBS = [
    ("export-payroll", "monthly-payroll", "office", "0 6 1 * *", "finance", "amber-heron", "COMPLETED"),
    ("import-prices", "morning-prices", "office", "0 5 * * *", "buying", "brisk-otter", "FAILED"),
    ("reorder-stock", "nightly-reorder", "warehouse", "0 2 * * *", "stock", "calm-badger", "COMPLETED"),
    ("send-newsletter", "weekly-offers", "website", "0 9 * * 5", "marketing", "dusty-finch", "CANCELLED"),
]
VARIABLES = {"currency": "EUR", "delivery_radius_km": 25, "support_email": "help@example.test", "vat_rate": 21}
LIMITS = {"label-printer": 2, "supplier-api": 5, "till-database": 12}


def post(path, **body):
    request = Request(sys.argv[1] + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urlopen(request) as response:
        return json.load(response)


for pool, limit in {"office": 3, "warehouse": 8, "website": None}.items():
    post("/work_pools/", name=pool, type="process", concurrency_limit=limit)
for name, value in VARIABLES.items():
    post("/variables/", name=name, value=value, tags=["shop"])
for name, limit in LIMITS.items():
    post("/v2/concurrency_limits/", name=name, limit=limit)

for flow, deployment, pool, cron, tag, run, state in JOBS:
    shared = {
        "flow_id": post("/flows/", name=flow)["id"],
        "tags": [tag],
        "parameters": {"store": "Harbour Street", "batch_size": 200, "dry_run": False},
    }
    deployment_id = post(
        "/deployments/",
        name=deployment,
        work_pool_name=pool,
        version="1.4.2",
        entrypoint=f"jobs.py:{flow.replace('-', '_')}",
        schedules=[{"schedule": {"cron": cron, "timezone": "UTC"}}],
        parameter_openapi_schema=PARAMETERS,
        **shared,
    )["id"]
    run_id = post("/flow_runs/", name=run, deployment_id=deployment_id, state={"type": "RUNNING"}, **shared)["id"]
    post(f"/flow_runs/{run_id}/set_state", state={"type": state}, force=True)
