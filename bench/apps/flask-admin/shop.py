"""shop.py DATA PORT: seeds and serves the hire shop. Flask-Admin draws every page."""
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.fileadmin import FileAdmin
from flask_admin.contrib.sqla import ModelView
from flask_admin.theme import Bootstrap4Theme
from flask_sqlalchemy import SQLAlchemy

data, port = Path(sys.argv[1]), int(sys.argv[2])
app = Flask(__name__)
app.config.update(SECRET_KEY="made-up", SQLALCHEMY_DATABASE_URI=f"sqlite:///{data}/shop.db")
db = SQLAlchemy(app)


class Customer(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    first_name = db.Column(db.String(40), nullable=False)
    last_name = db.Column(db.String(40), nullable=False)
    email = db.Column(db.String(80))
    phone = db.Column(db.String(20))
    date_of_birth = db.Column(db.Date)
    newsletter = db.Column(db.Boolean)
    notes = db.Column(db.Text)
    addresses = db.relationship("Address")

    def __str__(self):
        return f"{self.first_name} {self.last_name}"


class Address(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    customer_id = db.Column(db.ForeignKey("customer.id"))
    customer = db.relationship("Customer", back_populates="addresses")
    street = db.Column(db.String(80))
    city = db.Column(db.String(40))
    postcode = db.Column(db.String(10))


class Bicycle(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(40), nullable=False)
    kind = db.Column(db.Enum("city", "cargo", "electric", "tandem"))
    frame_size = db.Column(db.Integer)
    daily_rate = db.Column(db.Numeric(6, 2))
    deposit = db.Column(db.Integer)
    available = db.Column(db.Boolean)

    def __str__(self):
        return self.name


class Rental(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    reference = db.Column(db.String(10), nullable=False)
    customer_id = db.Column(db.ForeignKey("customer.id"))
    customer = db.relationship("Customer")
    bicycle_id = db.Column(db.ForeignKey("bicycle.id"))
    bicycle = db.relationship("Bicycle")
    starts_at = db.Column(db.DateTime)
    return_date = db.Column(db.Date)
    status = db.Column(db.Enum("booked", "out", "returned"))
    helmets = db.Column(db.Integer)
    total = db.Column(db.Numeric(6, 2))
    paid = db.Column(db.Boolean)


class Customers(ModelView):
    can_export = can_view_details = True
    column_exclude_list = ["notes"]
    column_searchable_list = ["last_name", "email"]
    column_filters = ["last_name", "newsletter"]
    inline_models = [Address]


class Bicycles(ModelView):
    edit_modal = create_modal = True
    column_filters = ["kind", "daily_rate", "available"]


class Rentals(ModelView):
    can_view_details = can_set_page_size = True
    page_size = 10
    column_list = ["reference", "customer", "bicycle", "starts_at", "return_date", "status", "helmets", "total", "paid"]
    column_details_list = form_columns = column_list
    column_filters = ["status", "total", "reference"]


def seed():
    names = ["Anouk Verhey", "Bram Okafor", "Celia Marsh", "Dmitri Lund", "Esme Tanaka", "Farid Boulos", "Greta Lund"]
    customers = []
    for index, name in enumerate(names):
        first, last = name.split()
        customers.append(Customer(
            first_name=first, last_name=last, email=f"{first.lower()}@example.test", phone=f"555-01{index}4",
            date_of_birth=date(1971 + 4 * index, 1 + index, 12), newsletter=index % 2 == 0, notes="Prefers a low saddle.",
        ))
    customers[0].addresses = [
        Address(street="4 Lock Lane", city="Eastwick", postcode="EW1 4LL"),
        Address(street="90 Mill Quay", city="Harbury", postcode="HB7 2MQ"),
    ]
    bicycles = [
        Bicycle(name=name, kind=kind, frame_size=size, daily_rate=rate, deposit=deposit, available=name != "Pelican")
        for name, kind, size, rate, deposit in [
            ("Heron", "city", 54, 12.5, 50), ("Pelican", "cargo", 52, 29, 150), ("Swift", "electric", 56, 34, 200),
            ("Wren", "city", 48, 11, 40), ("Magpie", "tandem", 58, 24.5, 120),
        ]
    ]
    db.session.add_all(customers + bicycles)
    for index in range(24):
        start, bicycle = datetime(2025, 6, 1 + index, 9, 30), bicycles[index % 5]
        db.session.add(Rental(
            reference=f"R-{2041 + index}", customer=customers[index % 7], bicycle=bicycle, starts_at=start,
            return_date=start.date() + timedelta(3), status=["returned", "out", "booked"][index % 3],
            helmets=index % 4, total=bicycle.daily_rate * 3, paid=index % 3 != 2,
        ))
    db.session.commit()
    for folder in ("invoices", "route-maps"):
        (data / "files" / folder).mkdir(parents=True)
    for name, size in [("insurance.txt", 410), ("opening-hours.txt", 96), ("price-list.csv", 730)]:
        (data / "files" / name).write_text("x" * size)


with app.app_context():
    db.create_all()
    seed()
admin = Admin(app, name="Towpath Cycles", theme=Bootstrap4Theme(fluid=True))
admin.add_view(Customers(Customer, db, name="Customers"))
admin.add_view(Bicycles(Bicycle, db, name="Bicycles"))
admin.add_view(Rentals(Rental, db, name="Rentals"))
admin.add_view(FileAdmin(data / "files", name="Files", endpoint="files"))
app.run("127.0.0.1", port)
