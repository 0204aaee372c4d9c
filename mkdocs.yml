site_name: Tickwright
theme: readthedocs
exclude_docs: maps/
markdown_extensions:
  - pymdownx.highlight:
      use_pygments: false
  - pymdownx.superfences
hooks: [tools/manual/listings.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [engine]
          options:
            show_source: false
            show_root_heading: true
            show_bases: false
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            filters: ["!^_", "!^(count|index)$"]
nav:
  - index.md
  - tutorial.md
  - gallery.md
  - cheat-sheet.md
  - pygame-zero.md
  - troubleshooting.md
  - notebooks.md
  - Making games: [scenes.md, drawing.md, lighting.md, window.md, input.md, text.md, widgets.md, kit.md, animation.md, sound.md, storage.md]
  - Worlds: [tiled.md, collisions.md, paths.md, physics.md]
  - Testing games: [testing.md, monkey.md, replays.md, marking.md, agents.md, determinism.md]
  - Sharing a game: sharing.md
  - Look-up: [commands.md, from-pygame.md, upgrading.md, showcase.md, formats.md, performance.md, architecture.md, reference.md]
