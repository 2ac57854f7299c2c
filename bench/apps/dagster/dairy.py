"""A dairy's assets, jobs, schedules and sensors for Dagster. Run as a script, it seeds their runs."""

import dagster as dg


@dg.asset(group_name="intake", owners=["team:yard"], kinds={"csv"}, description="Litres collected from each farm.")
def milk_deliveries():
    return dg.MaterializeResult(metadata={"litres": 18400, "farms": 23})


@dg.asset(group_name="intake", deps=[milk_deliveries], owners=["team:lab"], description="Fat and protein of each tanker.")
def lab_samples():
    return dg.MaterializeResult(metadata={"samples": 46})


@dg.asset(group_name="finance", deps=[milk_deliveries, lab_samples], description="What each farm is owed.")
def farmer_payments():
    pass


@dg.asset(group_name="cellar", description="Wheels on the shelves, by age.")
def cheese_stock():
    pass


@dg.op
def read_orders():
    return 31


@dg.op
def print_labels(orders):
    raise dg.Failure("The label printer is out of paper")


@dg.op
def plan_routes(orders):
    pass


@dg.job(description="Labels for the day's crates.")
def label_crates():
    print_labels(read_orders())


@dg.job(description="Routes for the delivery vans.")
def route_vans():
    plan_routes(read_orders())


morning_intake = dg.define_asset_job("morning_intake", [milk_deliveries, lab_samples], description="Books the milk in.")
pay_farmers = dg.define_asset_job("pay_farmers", [farmer_payments], description="Works out the monthly payments.")


@dg.sensor(job=label_crates, minimum_interval_seconds=120)
def new_order_file():
    return dg.SkipReason("No new file")


defs = dg.Definitions(
    assets=[milk_deliveries, lab_samples, farmer_payments, cheese_stock],
    jobs=[label_crates, route_vans, morning_intake, pay_farmers],
    schedules=[
        dg.ScheduleDefinition(name="dawn_collection", job=morning_intake, cron_schedule="30 5 * * *"),
        dg.ScheduleDefinition(name="month_end", job=pay_farmers, cron_schedule="0 18 28 * *"),
        dg.ScheduleDefinition(name="van_rota", job=route_vans, cron_schedule="0 7 * * 1"),
    ],
    sensors=[new_order_file],
)

# The ids are fixed, so that the pages' addresses are.
RUNS = {"3fa1c2d0": "morning_intake", "7be49a15": "route_vans", "c90d57e2": "label_crates", "e2648b7f": "pay_farmers"}

if __name__ == "__main__":
    with dg.DagsterInstance.get() as instance:
        for start, job in RUNS.items():
            run_id = f"{start}-0000-4000-8000-000000000000"
            defs.resolve_job_def(job).execute_in_process(instance=instance, run_id=run_id, raise_on_error=False)
