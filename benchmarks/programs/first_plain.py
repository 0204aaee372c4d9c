"""The least that any engine on pygame-ce must do to show the same frame."""

import os
import time

os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")

import pygame

window = pygame.Window("", (800, 600))
window.get_surface().fill("navy")
window.get_surface().blit(pygame.image.load("benchmarks/images/ball.png"), (384, 284))
window.flip()
print(time.time(), flush=True)
os._exit(0)
