"""Everything that starts a Lean process: the toolchain, the build, the audit and the export."""
