from sqlalchemy import create_engine, text

engine = create_engine("sqlite:///shop.db")


def insert_order(item):
    with engine.begin() as connection:
        return connection.execute(text("insert into orders values (:x)"), {"x": item}).lastrowid
