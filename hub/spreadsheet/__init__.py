"""Workbooks and CSV as people save them, and the workbooks that the hub hands out."""
