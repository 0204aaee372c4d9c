"""The simulation: the engine handle, scenes, entities and scripts. It reads no clock."""
