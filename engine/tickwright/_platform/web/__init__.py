"""A page in a browser, where Python runs on Pyodide."""
