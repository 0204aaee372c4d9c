"""The GPU renderer: a frame is lowered to a few batch commands, which OpenGL carries out."""
