from flask import Flask
from shop.orders.checkout import place_order

app = Flask(__name__)


@app.post("/orders/<item>")
def order(item):
    return {"id": place_order(item)}
