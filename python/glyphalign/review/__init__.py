"""Showing a result: as a picture, as a static review site, and in a notebook."""
