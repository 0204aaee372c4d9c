"""What a host needs of the machine: a window, input devices and sound."""
