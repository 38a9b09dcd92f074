"""One set of estimates against another: models, periods, and the gate that rests on them."""
