"""seed.py: gives django-helpdesk a housing association's staff, queues, tickets and articles."""

from datetime import UTC, datetime, timedelta

import django

django.setup()

from django.contrib.auth.models import User
from helpdesk import models

# Title, queue, priority, status, owner, submitter.
TICKETS = [
    ("Boiler loses pressure overnight", "Repairs", 2, 1, "maren", "flat12"),
    ("Lift stops between floors", "Repairs", 1, 1, "osric", "caretaker"),
    ("Rent charged twice in March", "Accounts", 2, 1, "maren", "flat7"),
    ("Hedge blocks the footpath", "Grounds", 4, 1, None, "flat3"),
    ("Damp patch in the bathroom", "Repairs", 3, 2, "petra", "flat21"),
    ("Lost key to the bicycle shed", "Grounds", 5, 1, None, "flat9"),
    ("Deposit not yet returned", "Accounts", 3, 3, "maren", "flat15"),
    ("Intercom crackles", "Repairs", 4, 4, "maren", "flat2"),
    ("Bins were not collected", "Grounds", 3, 1, "osric", "flat18"),
    ("Stairwell light flickers", "Repairs", 3, 1, None, "flat5"),
    ("Change of bank details", "Accounts", 4, 1, "petra", "flat11"),
    ("Wasps under the eaves", "Grounds", 2, 1, "maren", "flat24"),
]
START = datetime(2025, 3, 3, 9, tzinfo=UTC)

staff = {"maren": User.objects.create_superuser("maren", "maren@example.test", "spirit-level-3")}
for name in ("osric", "petra"):
    staff[name] = User.objects.create(username=name, email=f"{name}@example.test", is_staff=True)
queues = {
    title: models.Queue.objects.create(title=title, slug=title.lower(), allow_public_submission=True)
    for title in ("Repairs", "Accounts", "Grounds")
}
for day, (title, queue, priority, status, owner, submitter) in enumerate(TICKETS):
    ticket = models.Ticket.objects.create(
        title=title,
        queue=queues[queue],
        priority=priority,
        status=status,
        assigned_to=staff.get(owner),
        submitter_email=f"{submitter}@example.test",
        description="The tenant rang the office and is at home on weekday mornings.",
    )
    models.Ticket.objects.filter(pk=ticket.pk).update(created=START + timedelta(day))

boiler = models.Ticket.objects.get(pk=1)
for day, (name, comment) in enumerate([("osric", "The relief valve is dripping."), ("petra", "A new valve is on order.")], 1):
    boiler.followup_set.create(title="Comment", comment=comment, user=staff[name], public=True, date=START + timedelta(day))
boiler.ticketcc_set.create(email="plumber@example.test", can_view=True)
models.TicketDependency.objects.create(ticket=boiler, depends_on_id=5)
visit = boiler.checklists.create(name="Site visit")
for position, task in enumerate(["Book a time", "Replace the valve", "Test the pressure"], 1):
    visit.tasks.create(description=task, position=position)

models.PreSetReply.objects.create(name="Contractor booked", body="A contractor will call you.")
for name, address, keep in [
    ("Mail robots", "noreply@example.test", False),
    ("Trade offers", "*@offers.test", False),
    ("Council bulletin", "news@council.test", True),
]:
    models.IgnoreEmail.objects.create(name=name, email_address=address, keep_in_mailbox=keep)
category = models.KBCategory.objects.create(name="Heating", title="Heating", slug="heating", description="Boilers and radiators.")
for title, answer in [("Bleeding a radiator", "Open the valve until water comes."), ("Setting the timer", "Hold the clock button.")]:
    category.kbitem_set.create(title=title, question=f"{title}: how is it done?", answer=answer)
