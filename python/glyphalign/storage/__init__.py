"""The user's folders: which files are inputs, where their images are, and what an output may replace."""
