"""The verification of a checkout, and its tables and plots."""
