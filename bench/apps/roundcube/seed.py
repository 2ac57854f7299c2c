"""seed.py IMAP_PORT DATABASE SCHEMA: writes an orchestra secretary's mail and address book."""
import imaplib
import sqlite3
import sys
from datetime import datetime, timezone
from email.message import EmailMessage
from pathlib import Path

PEOPLE = ["Agnes Roth", "Bela Szabo", "Corinne Vidal", "Dov Mandel", "Elin Strand"]
MAIL = [
    (0, "Rehearsal moved to Tuesday", r"(\Seen)", []),
    (1, "Invoice for piano tuning", r"(\Seen \Flagged)", []),
    (2, "Spring concert programme", r"(\Seen)", ["programme.pdf", "seating.pdf"]),
    (3, "Lost cello bow", "()", []),
    (4, "Coach hire for the tour", "()", []),
    (0, "Hall keys", r"(\Seen \Answered)", []),
]


def address(name):
    return f"{name.split()[0].lower()}@example.test"


with imaplib.IMAP4("127.0.0.1", int(sys.argv[1])) as imap:
    imap.login("thea", "second-violin-4")
    for folder in ("Drafts", "Sent", "Junk", "Trash", "Concerts", "Receipts"):
        imap.create(folder)
        imap.subscribe(folder)
    for index, (sender, subject, flags, files) in enumerate(MAIL):
        message, sent = EmailMessage(), datetime(2025, 2, 10 + index, 9, 15, tzinfo=timezone.utc)
        message["From"] = f"{PEOPLE[sender]} <{address(PEOPLE[sender])}>"
        message["To"], message["Subject"], message["Date"] = "thea@example.test", subject, sent
        message.set_content("Dear Thea,\n\nPlease let me know by Friday.\n")
        for name in files:
            message.add_attachment(b"%PDF-1.4\n", "application", "pdf", filename=name, params={"name": name})
        imap.append("INBOX", flags, sent, message.as_bytes())

with sqlite3.connect(sys.argv[2]) as db:
    db.executescript(Path(sys.argv[3]).read_text())
    db.execute("INSERT INTO users (user_id, username, mail_host) VALUES (1, 'thea', '127.0.0.1')")
    db.execute("INSERT INTO identities (user_id, standard, name, email) VALUES (1, 1, 'Thea Lindqvist', 'thea@example.test')")
    db.executemany("INSERT INTO contactgroups (user_id, name) VALUES (1, ?)", [("Committee",), ("Strings",)])
    for index, name in enumerate(PEOPLE):
        first, last = name.split()
        card = [
            "BEGIN:VCARD", "VERSION:3.0", f"N:{last};{first};;;", f"FN:{name}", f"EMAIL;TYPE=HOME:{address(name)}",
            f"TEL;TYPE=HOME:555-012{index}", f"TEL;TYPE=WORK:555-017{index}", "END:VCARD",
        ]
        db.execute(
            "INSERT INTO contacts (user_id, name, firstname, surname, email, vcard) VALUES (1, ?, ?, ?, ?, ?)",
            (name, first, last, address(name), "\r\n".join(card)),
        )
