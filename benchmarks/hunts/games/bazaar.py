"""A trading game of menus, with a password, a safe and a calendar."""

from functools import partial

from planted import planted

from tickwright import Scene, SimulationEngine, run
from tickwright.widgets import Button, Column, Label, Row

PRICES = {"salt": 4, "wool": 9, "spice": 20}
TOWNS = ("Ash", "Brook", "Cove", "Dale")


class Safe(Scene):
    def start(self, engine: SimulationEngine) -> None:
        self.entered = ""
        rows = [
            Row(*(Button(digit, partial(self.enter, digit)) for digit in digits))
            for digits in ("123", "456", "789")
        ]
        self.objects.append(Column(*rows, Button("Close", engine.pop), width=240))

    def enter(self, digit: str) -> None:
        self.entered += digit
        if len(self.entered) == 6:
            if self.entered == "381947":
                planted("a six-digit code on a keypad")
            self.entered = ""

    def update(self, engine: SimulationEngine) -> None:
        engine.draw_text("*" * len(self.entered), 360, 100)
        super().update(engine)


class Bazaar(Scene):
    def start(self, engine: SimulationEngine) -> None:
        self.gold, self.day, self.town, self.has_cart = 30, 1, 0, False
        self.goods = dict.fromkeys(PRICES, 0)
        self.status = Label("")
        trades = [
            Row(
                Button(f"Buy {name}", partial(self.trade, name, 1)),
                Button(f"Sell {name}", partial(self.trade, name, -1)),
            )
            for name in PRICES
        ]
        others = Row(
            Button("Travel", self.travel),
            Button("Buy a cart", self.buy_cart),
            Button("Whisper", lambda: self.whisper(engine)),
            Button("Safe", lambda: engine.push(Safe())),
        )
        self.objects.append(Column(self.status, *trades, others, width=600))

    def price(self, name: str) -> int:
        return PRICES[name] * (3 + (self.town + len(name)) % 4) // 4

    def trade(self, name: str, count: int) -> None:
        cost = count * self.price(name)
        if cost <= self.gold and self.goods[name] + count >= 0:
            self.gold -= cost
            self.goods[name] += count

    def buy_cart(self) -> None:
        if self.gold >= 150 and not self.has_cart:
            planted("a purchase that must be saved up for")
            self.gold, self.has_cart = self.gold - 150, True

    def travel(self) -> None:
        self.town, self.day = (self.town + 1) % len(TOWNS), self.day + 1

    async def whisper(self, engine: SimulationEngine) -> None:
        word = await engine.ask("The password?")
        if word is not None and word.strip().lower() == "open barley":
            planted("a password that is never shown")

    def update(self, engine: SimulationEngine) -> None:
        goods = ", ".join(f"{count} {name}" for name, count in self.goods.items())
        self.status.text = f"Day {self.day} in {TOWNS[self.town]}: {self.gold} gold, {goods}"
        super().update(engine)


if __name__ == "__main__":
    run(Bazaar)
