from shop.db.tables import insert_order


def place_order(item):
    return insert_order(item.strip())
