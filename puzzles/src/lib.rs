//! Sliding-puzzle boards with known shortest lengths.
