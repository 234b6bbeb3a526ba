"""The verification of a checkout, and its tables, plots and blueprint."""
