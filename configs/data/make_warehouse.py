"""Write the synthetic database of configs/warehouse.yaml: python configs/data/make_warehouse.py

Three weeks of routed tickets. The right team is known two days later. From 27 February the model sends many
billing tickets to the technical team.
"""

import datetime as dt
import random
import sqlite3
from contextlib import closing
from pathlib import Path

FIRST_DAY, LAST_DAY, BREAKS_ON = dt.date(2026, 2, 8), dt.date(2026, 3, 2), dt.date(2026, 2, 27)
TICKETS_A_DAY, LAG_DAYS = 300, 2
TEAMS = ("Billing", "Delivery", "Technical")


def ticket(chance, day):
    answer = team = chance.choice(TEAMS)
    if team == "Billing" and day >= BREAKS_ON and chance.random() < 0.35:
        answer = "Technical"
    elif chance.random() < 0.03:
        answer = chance.choice([other for other in TEAMS if other != team])
    return str(day), answer, team if (LAST_DAY - day).days >= LAG_DAYS else None


def main():
    chance, path = random.Random(1), Path(__file__).parent / "warehouse.sqlite"
    days = [FIRST_DAY + dt.timedelta(n) for n in range((LAST_DAY - FIRST_DAY).days + 1)]
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("create table scored (day text, routed_to text, solved_by text)")
        rows = (ticket(chance, day) for day in days for _ in range(TICKETS_A_DAY))
        db.executemany("insert into scored values (?, ?, ?)", rows)


if __name__ == "__main__":
    main()
