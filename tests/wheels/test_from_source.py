import subprocess
import tarfile

import pytest
from installation import CHECKOUT, built


@pytest.fixture
def cargo_target():
    """A build folder that keeps other people's crates between installations, and never ours."""
    folder = CHECKOUT / "target/from-source"
    ours = "--package=glyphalign-core", "--package=glyphalign-bindings"
    subprocess.run(["cargo", "clean", "--release", "--target-dir", folder, *ours], cwd=CHECKOUT, check=True)
    return str(folder)


def test_the_sdist_holds_the_licences_and_nothing_built():
    with tarfile.open(built("glyphalign-*.tar.gz")) as archive:
        files = {name.partition("/")[2] for name in archive.getnames()}
    assert {"LICENSE", "THIRD-PARTY-NOTICES.txt", "examples/FONT-LICENSE.txt", "Cargo.lock"} <= files
    assert not [
        file for file in files if file.endswith((".so", ".pyc")) or file.startswith((".venv", "dist/"))
    ]


def test_from_the_sdists(new_installation, cargo_target):
    user = new_installation()
    sdists = built("glyphalign-*.tar.gz"), built("glyphalign_escriptorium-*.tar.gz")
    user.run("pip", "install", "--no-compile", *sdists, CARGO_TARGET_DIR=cargo_target)
    user.assert_aligns_the_example()
    assert_plugins_install(user, built("glyphalign_kraken-*.tar.gz"))


def test_from_a_git_url(new_installation, cargo_target):
    """This installs the last commit, without what is not committed."""
    user = new_installation()
    url = f"git+{CHECKOUT.as_uri()}"
    urls = url, f"{url}#subdirectory=plugins/escriptorium"
    user.run("pip", "install", "--no-compile", *urls, CARGO_TARGET_DIR=cargo_target)
    user.assert_aligns_the_example()
    assert_plugins_install(user, f"{url}#subdirectory=plugins/kraken")


def assert_plugins_install(user, kraken_plugin):
    assert "--transcript" in user.run("glyphalign", "escriptorium", "zip", "--help")
    user.run("pip", "install", "--no-deps", kraken_plugin)
    assert (
        user.run("python", "-c", "from glyphalign_kraken.command import align; print(align.name)")
        == "align\n"
    )
