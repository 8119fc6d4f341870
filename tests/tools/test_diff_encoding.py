"""`diff` on files in a legacy encoding."""

from command_line import invoke, run


def test_both_files_are_read_in_the_encoding_that_is_named(folder):
    (folder / "truth.txt").write_bytes("cæli é".encode("mac_roman"))
    (folder / "ocr.txt").write_bytes("cœli é".encode("mac_roman"))
    assert "--encoding" in run("diff", "truth.txt", "ocr.txt", status=1)
    assert (
        invoke("diff", "truth.txt", "ocr.txt", "--encoding", "mac_roman").stdout == "cæli é\ncœli é\nOXOOOO\n"
    )
