from shop.db.tables import engine
from sqlalchemy import text


def orders_so_far():
    with engine.connect() as connection:
        return connection.scalar(text("select count(*) from orders"))
