CREATE TABLE customers (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, email TEXT, town TEXT, credit NUMERIC DEFAULT 50);
CREATE UNIQUE INDEX customers_email ON customers (email);
CREATE TABLE boats (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, seats INTEGER, hourly_rate REAL);
CREATE TABLE rentals (id INTEGER PRIMARY KEY AUTOINCREMENT, customer_id INTEGER REFERENCES customers (id) ON DELETE CASCADE,
  boat_id INTEGER REFERENCES boats (id), day TEXT NOT NULL, hours NUMERIC DEFAULT 2);
CREATE INDEX rentals_day ON rentals (day);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, boat_id INTEGER, fault TEXT);
INSERT INTO customers (name, email, town, credit) VALUES
  ('Hedda Lorne', 'hedda@example.test', 'Aldwick', 120), ('Yusuf Marr', 'yusuf@example.test', 'Brayford', 75),
  ('Pia Castell', 'pia@example.test', 'Coldharbour', 40), ('Anton Reeve', 'anton@example.test', 'Dunmere', 210),
  ('Noor Ashby', 'noor@example.test', 'Elmstead', 95), ('Pia Lindqvist', 'lindqvist@example.test', 'Fernley', 15);
INSERT INTO boats (name, seats, hourly_rate) VALUES ('Dabchick', 2, 9.5), ('Grebe', 4, 14.25), ('Moorhen', 6, 21.75);
INSERT INTO rentals (customer_id, boat_id, day, hours) VALUES
  (1, 2, '2024-05-04', 3), (4, 1, '2024-05-11', 1), (2, 3, '2024-06-01', 5), (1, 1, '2024-06-09', 2), (5, 2, '2024-06-15', 4);
