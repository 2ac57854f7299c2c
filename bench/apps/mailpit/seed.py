"""seed.py ORIGIN: puts a bicycle shop's mail into Mailpit, oldest first."""

import base64
import json
import sys
import time
from urllib.request import Request, urlopen

# Sender, recipient, subject, tag and text.
MAIL = [
    ("Nadia Ferro", "sales", "Quote for twelve cargo bikes", "Sales", "Could you quote for delivery in March?"),
    ("Owen Pike", "workshop", "Squeaking rear brake", "Repairs", "It started after the last service."),
    ("Greta Lund", "accounts", "Refund for order 5512", "Billing", "The helmet was the wrong size."),
    ("Samir Haddad", "workshop", "Wheel truing appointment", "Repairs", "Is Thursday morning free?"),
    ("Lucy Marsh", "sales", "Gift voucher question", "Sales", "Does a voucher expire?"),
    ("Owen Pike", "sales", "Test ride on Saturday", "Sales", "I would like to try the folding model."),
    ("Petra Novak", "jobs", "Application for the mechanic post", "Hiring", "I have six years of experience."),
    ("Bram Visser", "accounts", "Invoice 2041 for tyres", "Billing", "Payment is due in thirty days."),
]
ATTACHMENTS = {"invoice-2041.txt": "40 tyres, 612.00", "delivery-note.csv": "item,count\ntyre,40\n"}

for sender, recipient, subject, tag, text in MAIL:
    message = {
        "From": {"Name": sender, "Email": sender.split()[0].lower() + "@example.test"},
        "To": [{"Email": f"{recipient}@spokes.test"}],
        "Subject": subject,
        "Tags": [tag],
        "Text": text,
        "HTML": f"<p>{text}</p>",
    }
    if subject.startswith("Invoice"):
        message["Cc"] = [{"Email": "owner@spokes.test"}]
        message["Attachments"] = [
            {"Filename": name, "Content": base64.b64encode(content.encode()).decode()}
            for name, content in ATTACHMENTS.items()
        ]
    urlopen(Request(sys.argv[1] + "/api/v1/send", json.dumps(message).encode())).close()
    time.sleep(0.01)  # The inbox is ordered by the millisecond of arrival.
