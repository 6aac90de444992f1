"""Programs that repeat a report: with this library, with statsmodels, and in R."""
