"""seed.py ADDRESS: gives Temporal a travel agent's workflows, in several states, and schedules."""

import asyncio
import sys
from contextlib import suppress
from datetime import timedelta

from temporalio import activity, client, workflow
from temporalio.exceptions import ApplicationError
from temporalio.worker import UnsandboxedWorkflowRunner, Worker


@activity.defn(name="ReserveSeat")
async def reserve_seat(city: str) -> str:
    return f"Seat 14C to {city}"


@workflow.defn
class BookTrip:
    @workflow.run
    async def run(self, city: str) -> str:
        return await workflow.execute_activity(reserve_seat, city, start_to_close_timeout=timedelta(minutes=1))


@workflow.defn
class RefundTicket:
    @workflow.run
    async def run(self, city: str) -> None:
        raise ApplicationError(f"The fare to {city} is not refundable")


@workflow.defn
class AwaitVisa:
    @workflow.run
    async def run(self, city: str) -> None:
        await workflow.wait_condition(lambda: False)


RUNS = [
    (BookTrip, "trip-lisbon", "Lisbon"),
    (RefundTicket, "refund-oslo", "Oslo"),
    (BookTrip, "trip-tallinn", "Tallinn"),
    (AwaitVisa, "visa-cairo", "Cairo"),
    (BookTrip, "trip-porto", "Porto"),
    (AwaitVisa, "visa-hanoi", "Hanoi"),
    (AwaitVisa, "visa-lima", "Lima"),
]
# Yearly, so that none is likely to fire while the pages are read.
SCHEDULES = [("renew-passes", BookTrip, "0 4 1 3 *"), ("expire-vouchers", RefundTicket, "0 4 1 6 *"), ("check-permits", AwaitVisa, "0 4 1 9 *")]


async def seed():
    temporal = await client.Client.connect(sys.argv[1], identity="front-desk")
    async with Worker(
        temporal,
        task_queue="bookings",
        workflows=[BookTrip, RefundTicket, AwaitVisa],
        activities=[reserve_seat],
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        for kind, name, city in RUNS:
            run = await temporal.start_workflow(kind.run, city, id=name, task_queue="bookings")
            if kind is not AwaitVisa:
                with suppress(client.WorkflowFailureError):
                    await run.result()
        await temporal.get_workflow_handle("visa-cairo").terminate(reason="The trip was called off")
    for name, kind, cron in SCHEDULES:
        action = client.ScheduleActionStartWorkflow(kind.run, "Porto", id=name, task_queue="bookings")
        state = client.ScheduleState(paused=kind is RefundTicket)
        await temporal.create_schedule(name, client.Schedule(action, client.ScheduleSpec(cron_expressions=[cron]), state=state))


asyncio.run(seed())
