from batch.conftest import book  # noqa: F401
