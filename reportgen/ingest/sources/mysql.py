"""What MySQL and MariaDB need beyond SQLAlchemy's common way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlalchemy import Connection

NAMES = ("mysql", "mariadb")
DECODERS = {"pymysql": "decoders", "mysqldb": "converter"}  # where each driver keeps them, by type
BIT = 16  # that type's number
ENDS_SILENTLY = ("mariadbconnector",)  # when it streams, it takes a failure for the end of the rows
DUPLICATE_COLUMN = "1060"
DAY = 86_400


@contextmanager
def reading(connection: "Connection", statement: str) -> Iterator[None]:
    """Run the statement within this. The connection is closed after it."""
    # Rows may have to wait while another input is read, and the server would give up after a minute.
    connection.exec_driver_sql(f"SET SESSION net_write_timeout = {DAY}")
    connection.exec_driver_sql("START TRANSACTION READ ONLY")
    _require_one_select(connection, statement)
    driver = connection.connection.dbapi_connection
    if decoders := DECODERS.get(connection.dialect.driver):
        setattr(driver, decoders, {BIT: int.from_bytes})  # every other cell stays as the server spelt it
    try:
        yield
    finally:
        if unread := getattr(driver, "_result", None):  # or PyMySQL would read on from the closed socket
            unread.unbuffered_active = False
        connection.invalidate()  # hangs up, since closing a cursor waits for all its rows


def _require_one_select(connection: "Connection", statement: str) -> None:
    """Have the server parse it as a subquery, which runs nothing.

    A read-only transaction lets INTO OUTFILE through, and some drivers send several statements, of which
    one may end that transaction. A subquery can be neither. Run as one, it would lose its order.
    """
    from sqlalchemy import exc, text

    connection.execute(text("SET @reportgen = :sql"), {"sql": f"SELECT 1 FROM (\n{statement}\n) AS q"})
    try:
        connection.exec_driver_sql("PREPARE reportgen FROM @reportgen")
    except exc.DBAPIError as error:
        if not str(error.orig).lstrip("(").startswith(DUPLICATE_COLUMN):  # a fault only in a subquery
            raise
