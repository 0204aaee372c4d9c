"""Starting a game folder, and making an executable of one."""
