"""The harness of a Lean library of finite-sample statistics.

Importing this package starts no process and needs no Lean.
"""
