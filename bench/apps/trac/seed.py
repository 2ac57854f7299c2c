"""Fills the Trac environment named on the command line."""
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Ticket, Version

# Trac leaves signing in to the web server. This plugin stands in for one, and signs in whoever opens /login.
SIGN_IN = """
from trac.core import Component, implements
from trac.web.api import IRequestFilter

class SignIn(Component):
    implements(IRequestFilter)

    def pre_process_request(self, req, handler):
        if req.path_info == "/login":
            req.environ["REMOTE_USER"] = "imke"
        return handler

    def post_process_request(self, req, template, data, metadata):
        return template, data, metadata
"""

TICKETS = [
    ("Dome shutter stalls in frost", "defect", "critical", "Dome", "First light", "tomas", "imke"),
    ("Export the night log as CSV", "enhancement", "minor", "Archive", "Open nights", "priya", "tomas"),
    ("Guider loses faint stars", "defect", "major", "Camera", "First light", "oskar", "priya"),
    ("Add a moon phase calendar", "enhancement", "trivial", "Scheduler", "Open nights", "imke", "oskar"),
    ("Replace the rain sensor", "task", "blocker", "Weather", "First light", "priya", "imke"),
    ("Flat frames have the wrong filter name", "defect", "major", "Camera", "Winter survey", "tomas", "priya"),
    ("Queue ignores twilight", "defect", "major", "Scheduler", "Winter survey", "oskar", "tomas"),
    ("Write the visitor handbook", "task", "minor", "Archive", "Open nights", "imke", "oskar"),
    ("Wind alarm sounds twice", "defect", "minor", "Weather", "First light", "tomas", "imke"),
    ("Back up the plate scans", "task", "major", "Archive", "Winter survey", "priya", "tomas"),
]
COMMENTS = [
    ("priya", "The motor draws twice its usual current."),
    ("oskar", "A heating strip would cost about 80 euros."),
    ("imke", "I will fit one on Thursday."),
]

env = Environment(sys.argv[1])
Path(env.plugins_dir, "sign_in.py").write_text(SIGN_IN)
env.config.set("header_logo", "src", "common/trac_banner.png")
env.config.set("header_logo", "alt", "Kestrel Observatory")
env.config.set("components", "tracopt.ticket.deleter.*", "enabled")
env.config.save()
PermissionSystem(env).grant_permission("imke", "TRAC_ADMIN")

for table in ("component", "milestone", "version"):
    env.db_transaction(f"DELETE FROM {table}")
for name, owner in [("Archive", "tomas"), ("Camera", "priya"), ("Dome", "imke"), ("Scheduler", "oskar"), ("Weather", "imke")]:
    component = Component(env)
    component.name, component.owner = name, owner
    component.insert()
now = datetime.now(timezone.utc)
for name, days, description in [
    ("First light", 20, "The telescope takes its first picture."),
    ("Open nights", 100, "Visitors can book an evening."),
    ("Winter survey", 250, "Forty nights without an operator."),
]:
    milestone = Milestone(env)
    milestone.name, milestone.due, milestone.description = name, now + timedelta(days), description
    milestone.insert()
for name in ("0.9", "1.0"):
    version = Version(env)
    version.name = name
    version.insert()

for number, row in enumerate(TICKETS, 1):
    ticket = Ticket(env)
    ticket.populate(dict(zip(("summary", "type", "priority", "component", "milestone", "reporter", "owner"), row)))
    ticket.populate({"status": "assigned", "version": "0.9", "description": "Seen on three nights in a row."})
    ticket.insert(now - timedelta(days=20 - number))
for day, (author, text) in enumerate(COMMENTS):
    Ticket(env, 1).save_changes(author, text, now - timedelta(days=7 - day))
for number in (9, 10):
    ticket = Ticket(env, number)
    ticket.populate({"status": "closed", "resolution": "fixed"})
    ticket.save_changes("tomas", "Done.", now - timedelta(days=12 - number))
