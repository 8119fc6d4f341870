"""Bytes and pixels on disk and in zips, whatever they mean."""
