"""The same workloads, written once for each engine. Each function sets up and returns a Step."""
