//! Verifies, grades and snapshots sliding-puzzle solvers.
