"""Markdown tables, a row at a time, because a row may take a minute."""


def print_head(*titles: str, labels: int = 1) -> None:
    """The first `labels` columns hold text, and the others figures."""
    print_row(*titles)
    print("|" + "---|" * labels + "--:|" * (len(titles) - labels))


def print_row(*cells: object) -> None:
    print("|" + "".join(f" {cell} |" if cell != "" else " |" for cell in cells), flush=True)
