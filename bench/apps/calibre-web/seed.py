"""Makes a library in the folder that is the argument, and points Calibre-Web's settings at it."""
import sqlite3
import sys

import calibreweb
from sqlalchemy import Float, create_engine

sys.path.insert(0, calibreweb.__path__[0])
from cps.db import Base

folder = sys.argv[1]
library = sqlite3.connect(f"{folder}/metadata.db")
for table in Base.metadata.tables.values():
    table.schema = None
Base.metadata.tables["books"].c.series_index.type = Float()  # as in Calibre itself
Base.metadata.create_all(create_engine(f"sqlite:///{folder}/metadata.db"))


def add(table, **row):
    return library.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]).lastrowid


def link(book, table, column, name, **more):
    known = library.execute(f"SELECT id FROM {table} WHERE name = ?", [name]).fetchone()
    add(f"books_{table}_link", book=book, **{column: known[0] if known else add(table, name=name, **more)})


add("library_id", uuid="reading-club")
for day, (title, author, tag, publisher, series) in enumerate([
    ("Winter Orchard", "Edda Marlowe", "Poetry", "Thistle Press", None),
    ("Salt Road", "Jonas Teller", "Travel", "Harbour Books", "Old Ways"),
    ("Glass Bees at Noon", "Mirela Voss", "Mystery", "Lantern House", None),
    ("Drovers Lane", "Jonas Teller", "History", "Harbour Books", None),
    ("Nine Lighthouses", "Osric Penn", "Essays", "Gannet Editions", None),
], 1):
    when, author_sort = f"2024-03-0{day} 12:00:00", ", ".join(reversed(author.split()))
    book = add("books", title=title, sort=title, author_sort=author_sort, timestamp=when, last_modified=when,
               pubdate=f"201{day}-06-14 12:00:00", series_index=2, path=title, has_cover=0, uuid=f"book-{day}")
    link(book, "authors", "author", author, sort=author_sort, link="")
    link(book, "tags", "tag", tag)
    link(book, "publishers", "publisher", publisher, sort=publisher)
    if series:
        link(book, "series", "series", series, sort=series)
        add("comments", book=book, text="<p>A walk from the coast to the mines.</p>")
    add("data", book=book, format="EPUB", uncompressed_size=day * 204800, name=title)
library.commit()

with sqlite3.connect(f"{folder}/app.db") as settings:
    settings.execute("UPDATE settings SET config_calibre_dir = ?, config_calibre_uuid = 'reading-club', config_random_books = 0", [folder])
    settings.execute("UPDATE user SET sidebar_view = sidebar_view & ~1")  # no random books above the list
    for name, role in [("beatrix", 2), ("caspar", 10), ("delphine", 258)]:
        settings.execute(
            "INSERT INTO user (name, email, role, password, kindle_mail, locale, sidebar_view, default_language, view_settings)"
            " VALUES (?, ?, ?, '', ?, 'en', 1, 'all', '{}')", [name, f"{name}@example.test", role, f"{name}@reader.test"])
