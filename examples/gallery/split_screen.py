"""Two players, each with a camera and half of the screen. One has WASD, and one the arrows."""

from tickwright import Camera, Entity, Scene, SimulationEngine

KEYS = [("pos:a", "pos:d", "pos:w", "pos:s"), ("left", "right", "up", "down")]
TREES = [(110, 130), (250, 330), (390, 110), (560, 300), (680, 130)]


class SplitScreen(Scene):
    size, background = (768, 432), "#2b2440"

    def start(self, engine: SimulationEngine) -> None:
        self.players = [Entity(250, 200, "images/hero.png"), Entity(520, 180, "images/slime.png")]
        self.cameras = [Camera(zoom=1.25), Camera(zoom=1.25)]
        for camera, player in zip(self.cameras, self.players, strict=True):
            camera.follow(player, smoothing=0.1)
            camera.bounds = (0, 0, 768, 432)

    def update(self, engine: SimulationEngine) -> None:
        for player, (left, right, up, down) in zip(self.players, KEYS, strict=True):
            player.x += 4 * (engine.keys.held(right) - engine.keys.held(left))
            player.y += 4 * (engine.keys.held(down) - engine.keys.held(up))
        for side, camera in enumerate(self.cameras):
            with engine.view(camera, box=(388 * side, 0, 380, 432)):
                self.draw_world(engine)

    def draw_world(self, engine: SimulationEngine) -> None:
        engine.draw("images/lawn.png", 384, 216)
        for player in self.players:
            player.update(engine)
        for x, y in TREES:
            engine.draw("images/tree.png", x, y)
