"""The same still scene, as pygame's own tutorial writes a loop."""

import sys
import time
from pathlib import Path

import pygame

pygame.init()
screen, clock = pygame.display.set_mode((800, 600)), pygame.Clock()
ball = pygame.image.load(Path(__file__).parents[1] / "images/ball.png").convert_alpha()
for frame in range(1, 2 + int(sys.argv[1])):
    pygame.event.get()
    screen.fill("navy")
    screen.blit(ball, (384, 284))
    pygame.display.flip()
    clock.tick(60)
    if frame == 1:
        used = time.process_time()
print(time.process_time() - used)
