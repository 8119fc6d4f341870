//! Exact affine-gap alignment.
