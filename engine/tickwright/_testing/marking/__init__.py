"""`tickwright mark`: one file of tests, run against each folder of a class."""
